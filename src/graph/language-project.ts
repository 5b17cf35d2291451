import { PRELUDE } from "../languages/expression.js";
import type { Facts } from "../languages/facts.js";
import { emptyFacts } from "../languages/facts.js";
import type { Frontend, Platform } from "../languages/frontend.js";
import type { Declaration, Modules, ModuleTarget, Project } from "../languages/modules.js";
import { remember } from "../model/collections.js";
import type { FileKind } from "../model/report.js";
import type { Entity } from "../source/entity.js";
import { isPrelude } from "../source/prelude.js";
import type { LoadedLanguage } from "../source/source-cache.js";
import type { SourceFile } from "../source/source-file.js";
import { Word } from "../source/word-index.js";
import { filesWithWord } from "../source/word-search.js";
import { Offers } from "./offers.js";
import { kindOfTemplate } from "./templates.js";

const NO_FACTS: Facts = { ...emptyFacts(), open: true };

/** Which files a search looks in. Ignored ones can be imported, but are never searched. */
export type Reach = "production" | "tests" | "all";

const KINDS_IN_REACH: Record<Reach, readonly FileKind[]> = {
  production: ["source", "generated"],
  tests: ["test"],
  all: ["source", "generated", "test"],
};

export interface ProjectFiles {
  /** Sorted by path. */
  sources: readonly SourceFile[];
  templates: readonly SourceFile[];
  /** Source that is not loaded. Imports lead to it all the same. */
  unread?: readonly string[];
  manifests: readonly SourceFile[];
  /** Files of unsupported languages that may call into this one. */
  foreignFiles: readonly SourceFile[];
  has(path: string): boolean;
  kindOf(path: string): FileKind;
}

/** One family's files in one snapshot, all in memory and none parsed until asked for. */
export class LanguageProject implements Project {
  readonly sources: readonly string[];
  readonly manifests: readonly string[];
  readonly templates: readonly string[];
  /** Sources and templates. */
  readonly files: readonly SourceFile[];
  /** Of the languages that it has files in. */
  readonly frontends: readonly Frontend[];
  readonly preludes: readonly SourceFile[];
  readonly platform: Platform;
  readonly modules: Modules;
  readonly offers: Offers;
  private readonly byPath = new Map<string, SourceFile>();
  private readonly words = new Map<string, Word>();
  private readonly byReach = new Map<Reach, SourceFile[]>();
  private readonly mentioning = new Map<string, SourceFile[]>();
  private readonly matching = new Map<string, SourceFile[]>();
  private readonly lists = new WeakMap<readonly string[], SourceFile[]>();
  private readonly targets = new Map<string, Map<string, ModuleTarget>>();

  /** @param languages At least one. */
  constructor(
    languages: readonly LoadedLanguage[],
    private readonly listing: ProjectFiles,
  ) {
    this.frontends = languages.map(({ frontend }) => frontend);
    this.preludes = languages.map(({ prelude }) => prelude);
    this.platform = (this.frontends[0] as Frontend).platform;
    this.files = [...listing.sources, ...listing.templates];
    this.templates = listing.templates.map((file) => file.path);
    this.sources = [...listing.sources.map((file) => file.path), ...(listing.unread ?? [])].sort();
    this.manifests = listing.manifests.map((file) => file.path);
    for (const file of [...this.files, ...listing.manifests]) this.byPath.set(file.path, file);
    this.modules = this.platform.modules(this);
    this.offers = new Offers(this.modules);
  }

  has(path: string): boolean {
    return this.listing.has(path);
  }

  kindOf(path: string): FileKind {
    const kind = this.listing.kindOf(path);
    return this.file(path)?.templateOf ? kindOfTemplate(kind) : kind;
  }

  isTest(path: string): boolean {
    return this.kindOf(path) === "test";
  }

  file(path: string): SourceFile | undefined {
    return this.byPath.get(path);
  }

  /** Also one of a language that is not read. */
  anyFile(path: string): SourceFile | undefined {
    return this.file(path) ?? this.listing.foreignFiles.find((file) => file.path === path);
  }

  text(path: string): string {
    return this.file(path)?.source.text ?? "";
  }

  facts(path: string): Facts {
    return this.file(path)?.facts ?? NO_FACTS;
  }

  declarations(path: string): readonly Declaration[] {
    return this.file(path)?.source.declarations ?? [];
  }

  mentions(path: string, word: string): boolean {
    return this.file(path)?.source.words.has(this.word(word)) ?? false;
  }

  thoseMentioning(paths: readonly string[], word: string): string[] {
    const files = remember(this.lists, paths, () => paths.flatMap((path) => this.file(path) ?? []));
    return filesWithWord(files, this.word(word)).map(({ path }) => path);
  }

  filesIn(reach: Reach): readonly SourceFile[] {
    return remember(this.byReach, reach, () => this.files.filter((file) => this.covers(reach, file)));
  }

  covers(reach: Reach, file: SourceFile): boolean {
    return KINDS_IN_REACH[reach].includes(this.kindOf(file.path));
  }

  filesMentioning(text: string, reach: Reach = "all"): readonly SourceFile[] {
    return remember(this.mentioning, `${reach} ${text}`, () => {
      if (reach === "all") return [...this.filesMentioning(text, "production"), ...this.filesMentioning(text, "tests")];
      return filesWithWord(this.filesIn(reach), this.word(text));
    });
  }

  /** Those of the files that mention the word whose text matches the pattern. */
  filesMatching(word: string, pattern: RegExp, reach: Reach): readonly SourceFile[] {
    const matching = (): SourceFile[] =>
      this.filesMentioning(word, reach).filter(({ source }) => source.matches(pattern));
    return remember(this.matching, `${reach} ${word} ${pattern}`, matching);
  }

  /** It parses every file that may define the name. */
  entitiesNamed(name: string, reach: Reach = "all"): Entity[] {
    const mayDefine = ({ frontend, source }: SourceFile): boolean =>
      source.isParsed || (frontend?.mentions?.defines?.(source.text, name) ?? true);
    return this.filesMentioning(name, reach).flatMap((file) => (mayDefine(file) ? file.entitiesNamed(name) : []));
  }

  /** The files outside tests, in languages that are not read, that hold all of the words. */
  foreignFilesMentioning(words: readonly string[]): SourceFile[] {
    return this.listing.foreignFiles.filter(
      ({ path, source }) =>
        this.kindOf(path) === "unsupported" && words.every((word) => source.words.has(this.word(word))),
    );
  }

  resolveModule(specifier: string, from: SourceFile): ModuleTarget {
    if (specifier === PRELUDE || isPrelude(from)) return "prelude";
    const known = remember(this.targets, from.path, () => new Map<string, ModuleTarget>());
    return remember(known, specifier, () => this.modules.resolve(specifier, from.path));
  }

  private word(text: string): Word {
    return remember(this.words, text, () => new Word(text));
  }
}
