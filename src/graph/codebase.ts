import type { Snapshot } from "../git/snapshot.js";
import type { Language } from "../languages/language.js";
import { extensionOf, LANGUAGES, languageOf } from "../languages/registry.js";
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
  const unknown = languages.filter((language) => !kinds.use.languages.has(language));
  if (unknown.length === 0) return kinds;
  const load = (paths: readonly string[]): Promise<SourceFile[]> => loadFiles(sources, snapshot, paths);
  const found = unknown.map((language) => hiddenProduction({ snapshot, kinds, language, sources, load }));
  return kinds.with((await Promise.all(found)).flat(), unknown);
}

export interface Selection {
  /** Calls never cross from one language to another, so a change needs only its own. */
  languages?: readonly Language[];
  /** Files to leave unread. */
  without?: ReadonlySet<string> | undefined;
}

/** The source of one snapshot, in memory, so that everything after opening it is synchronous. */
export class Codebase {
  private texts: Promise<SourceFile[]> | undefined;

  private constructor(
    private readonly byLanguage: ReadonlyMap<Language | undefined, UseSearch>,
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
    const openLanguage = async (language: Language): Promise<[Language, UseSearch][]> => {
      const own = pick((path) => languageOf(path) === language);
      const candidates = [...(await templatesAmong(snapshot, paths, [language])).keys()];
      const templates = candidates.filter((path) => kinds.isRead(path)).sort();
      if (own.length + templates.length === 0) return [];
      const manifests = pick((path) => language.isManifest(path));
      const foreignFiles = pick((path) => language.calledFrom?.includes(extensionOf(path)) ?? false);
      const files = await loadFiles(sources, snapshot, [...own, ...templates, ...manifests, ...foreignFiles]);
      const project = new LanguageProject(await sources.language(language), {
        sources: files.splice(0, own.length),
        templates: files.splice(0, templates.length).filter(({ templateOf }) => templateOf === language),
        manifests: files.splice(0, manifests.length),
        foreignFiles: files,
        has: (path) => snapshot.files.has(path),
        kindOf: (path) => kinds.of(path),
      });
      return [[language, new UseSearch(project)]];
    };
    const isProduction = (path: string): boolean => kindOfTemplate(kinds.of(path)) === "source";
    const readTexts = (): Promise<SourceFile[]> =>
      loadFiles(sources, snapshot, textFilesAmong([...snapshot.files.keys()]).filter(isProduction));
    return new Codebase(new Map((await Promise.all(languages.map(openLanguage))).flat()), kinds, readTexts);
  }

  /** The templates and configuration files outside tests. They are read when first asked for. */
  textFiles(): Promise<readonly SourceFile[]> {
    this.texts ??= this.readTexts();
    return this.texts;
  }

  get searches(): UseSearch[] {
    return [...this.byLanguage.values()];
  }

  kindOf(path: string): FileKind {
    return this.languageSearch(path)?.project.kindOf(path) ?? this.kinds.of(path);
  }

  file(path: string): SourceFile | undefined {
    return this.languageSearch(path)?.project.file(path);
  }

  /** Undefined when the codebase has no file of the path's language. */
  languageSearch(path: string): UseSearch | undefined {
    return this.byLanguage.get(languageOf(path)) ?? this.searches.find(({ project }) => project.file(path)?.templateOf);
  }

  /** The search for the language of a file of any snapshot, if this one has files of that language. */
  searchLike(file: SourceFile): UseSearch | undefined {
    return this.byLanguage.get(file.language);
  }

  /** The search for the language of a file of this codebase. */
  searchFor(file: SourceFile): UseSearch {
    const search = this.searchLike(file);
    if (!search) throw new Error(`The language of ${file.path} was not loaded`);
    return search;
  }
}
