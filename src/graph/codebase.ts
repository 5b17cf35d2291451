import type { Snapshot } from "../git/snapshot.js";
import type { Language } from "../languages/language.js";
import { extensionOf, LANGUAGES, languageOf } from "../languages/registry.js";
import type { SourceCache } from "../languages/source-cache.js";
import type { SourceFile } from "../languages/source-file.js";
import { remember } from "../model/collections.js";
import type { FileKind } from "../model/report.js";
import { type FileKinds, isForeign } from "./file-kinds.js";
import { LanguageProject } from "./language-project.js";
import { UseSearch } from "./use-search.js";

/** The files at these paths of a snapshot, through the cache. */
export function loadFiles(sources: SourceCache, snapshot: Snapshot, paths: readonly string[]): Promise<SourceFile[]> {
  const entries = paths.map((path) => ({ path, blob: snapshot.files.get(path) as string }));
  return sources.load(entries, async (wanted) => {
    const contents = await snapshot.read(wanted.map(({ path }) => path));
    return wanted.map(({ path }) => contents.get(path));
  });
}

/** The source of one snapshot, in memory, so that everything after opening it is synchronous. */
export class Codebase {
  private readonly byLanguage = new Map<Language | undefined, UseSearch>();
  private readonly fileKinds = new Map<string, FileKind>();

  private constructor(private readonly kinds: FileKinds) {}

  /** @param languages Only these are read; calls never cross from one language to another. */
  static async open(
    snapshot: Snapshot,
    sources: SourceCache,
    kinds: FileKinds,
    languages: readonly Language[] = LANGUAGES,
  ): Promise<Codebase> {
    const codebase = new Codebase(kinds);
    const paths = languages.length > 0 ? [...snapshot.files.keys()].filter((path) => !isForeign(path)).sort() : [];
    const openLanguage = async (language: Language): Promise<UseSearch | undefined> => {
      const own = paths.filter((path) => languageOf(path) === language);
      if (own.length === 0) return undefined;
      const manifests = paths.filter((path) => language.isManifest(path));
      const strangers = language.calledFrom
        ? paths.filter((path) => language.calledFrom?.includes(extensionOf(path)))
        : [];
      const files = await loadFiles(sources, snapshot, [...own, ...manifests, ...strangers]);
      return new UseSearch(
        new LanguageProject(await sources.language(language), {
          sources: files.slice(0, own.length),
          manifests: files.slice(own.length, own.length + manifests.length),
          strangers: files.slice(own.length + manifests.length),
          has: (path) => snapshot.files.has(path),
          kindOf: (path) => codebase.kindOf(path),
        }),
      );
    };
    const searches = await Promise.all(languages.map(openLanguage));
    searches.forEach((search, position) => void (search && codebase.byLanguage.set(languages[position], search)));
    return codebase;
  }

  get searches(): UseSearch[] {
    return [...this.byLanguage.values()];
  }

  kindOf(path: string): FileKind {
    return remember(this.fileKinds, path, () => this.kinds.of(path));
  }

  /** Whether its symbols count as callers. */
  isProduction(file: SourceFile): boolean {
    const kind = this.kindOf(file.path);
    return kind === "source" || kind === "generated";
  }

  file(path: string): SourceFile | undefined {
    return this.languageSearch(path)?.project.file(path);
  }

  /** Undefined when the codebase has no file of the path's language. */
  languageSearch(path: string): UseSearch | undefined {
    return this.byLanguage.get(languageOf(path));
  }

  /** The search for the language of a file of this codebase. */
  searchFor(file: SourceFile): UseSearch {
    const search = this.languageSearch(file.path);
    if (!search) throw new Error(`The language of ${file.path} was not loaded`);
    return search;
  }
}
