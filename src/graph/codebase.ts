import type { Snapshot } from "../git/snapshot.js";
import type { Family, Language } from "../languages/language.js";
import { extensionOf, familiesOf, familyAt, familyOf, LANGUAGES, languageOf } from "../languages/registry.js";
import type { FileKind } from "../model/report.js";
import type { FileKinds } from "../source/file-kinds.js";
import type { SourceCache } from "../source/source-cache.js";
import type { SourceFile } from "../source/source-file.js";
import { LanguageProject } from "./language-project.js";
import { textFilesAmong } from "./mentions/text-files.js";
import { hiddenProduction } from "./production/hidden-production.js";
import { UseSearch } from "./search/use-search.js";
import { kindOfTemplate, templatesAmong } from "./templates.js";

/** The files at these paths of a snapshot, through the cache. */
export async function loadFiles(
  sources: SourceCache,
  snapshot: Snapshot,
  paths: readonly string[],
): Promise<SourceFile[]> {
  const templates = await templatesAmong(snapshot, paths);
  const entries = paths.map((path) => ({
    path,
    blob: snapshot.files.get(path) as string,
    templateOf: templates.get(path),
  }));
  return sources.load(entries, async (wanted) => {
    const contents = await snapshot.read(wanted.map(({ path }) => path));
    return wanted.map(({ path }) => contents.get(path));
  });
}

/** The kinds, knowing which files of these languages are production code although their paths say otherwise. */
export async function withProductionUse(
  kinds: FileKinds,
  snapshot: Snapshot,
  sources: SourceCache,
  languages: readonly Language[],
): Promise<FileKinds> {
  const unknown = familiesOf(languages.filter((language) => !kinds.use.languages.has(language)));
  if (unknown.length === 0) return kinds;
  const load = (paths: readonly string[]): Promise<SourceFile[]> => loadFiles(sources, snapshot, paths);
  const found = unknown.map((family) => hiddenProduction({ snapshot, kinds, family, sources, load }));
  return kinds.with((await Promise.all(found)).flat(), unknown.flat());
}

export interface Selection {
  /** Each brings its family. Calls never cross from one family to another, so a change needs only its own. */
  languages?: readonly Language[];
  /** Files to leave unread. */
  without?: ReadonlySet<string> | undefined;
}

/** The source of one snapshot, in memory, so that everything after opening it is synchronous. */
export class Codebase {
  private texts: Promise<SourceFile[]> | undefined;

  private constructor(
    private readonly byFamily: ReadonlyMap<Family | undefined, UseSearch>,
    private readonly kinds: FileKinds,
    private readonly readTexts: () => Promise<SourceFile[]>,
  ) {}

  static async open(
    snapshot: Snapshot,
    sources: SourceCache,
    kindsByPath: FileKinds,
    selection: Selection = {},
  ): Promise<Codebase> {
    const { languages = LANGUAGES, without } = selection;
    const kinds = await withProductionUse(kindsByPath, snapshot, sources, languages);
    const paths = languages.length > 0 ? [...snapshot.files.keys()].filter((path) => !without?.has(path)) : [];
    const pick = (wanted: (path: string) => boolean): string[] =>
      paths.filter((path) => wanted(path) && kinds.isRead(path)).sort();
    const openFamily = async (family: Family): Promise<[Family, UseSearch][]> => {
      const candidates = await templatesAmong(snapshot, paths, family);
      // A template may end as the language's source does.
      const own = pick((path) => familyAt(path) === family && !candidates.has(path));
      const templates = [...candidates.keys()].filter((path) => kinds.isRead(path)).sort();
      if (own.length + templates.length === 0) return [];
      const manifests = pick((path) => family.some(({ isManifest }) => isManifest(path)));
      const callers = family.flatMap(({ calledFrom = [] }) => calledFrom);
      const foreignFiles = pick((path) => callers.includes(extensionOf(path)) && !languageOf(path));
      const files = await loadFiles(sources, snapshot, [...own, ...templates, ...manifests, ...foreignFiles]);
      const code = {
        sources: files.splice(0, own.length),
        templates: files.splice(0, templates.length).filter(({ templateOf }) => familyOf(templateOf) === family),
      };
      const loaded = await sources.languagesIn(family, [...code.sources, ...code.templates]);
      if (loaded.length === 0) return [];
      const project = new LanguageProject(loaded, {
        ...code,
        manifests: files.splice(0, manifests.length),
        foreignFiles: files,
        has: (path) => snapshot.files.has(path),
        kindOf: (path) => kinds.of(path),
      });
      return [[family, new UseSearch(project)]];
    };
    const isProduction = (path: string): boolean => kindOfTemplate(kinds.of(path)) === "source";
    const readTexts = (): Promise<SourceFile[]> =>
      loadFiles(sources, snapshot, textFilesAmong([...snapshot.files.keys()]).filter(isProduction));
    return new Codebase(new Map((await Promise.all(familiesOf(languages).map(openFamily))).flat()), kinds, readTexts);
  }

  /** The templates and configuration files outside tests. They are read when first asked for. */
  textFiles(): Promise<readonly SourceFile[]> {
    this.texts ??= this.readTexts();
    return this.texts;
  }

  get searches(): UseSearch[] {
    return [...this.byFamily.values()];
  }

  kindOf(path: string): FileKind {
    return this.languageSearch(path)?.project.kindOf(path) ?? this.kinds.of(path);
  }

  file(path: string): SourceFile | undefined {
    return this.languageSearch(path)?.project.file(path);
  }

  /** Undefined when the codebase has no file of the path's family. */
  languageSearch(path: string): UseSearch | undefined {
    return this.byFamily.get(familyAt(path)) ?? this.searches.find(({ project }) => project.file(path)?.templateOf);
  }

  /** The search for the family of a file of any snapshot, if this one has files of that family. */
  searchLike(file: SourceFile): UseSearch | undefined {
    return this.byFamily.get(familyOf(file.language));
  }

  /** The search for the family of a file of this codebase. */
  searchFor(file: SourceFile): UseSearch {
    const search = this.searchLike(file);
    if (!search) throw new Error(`The language of ${file.path} was not loaded`);
    return search;
  }
}
