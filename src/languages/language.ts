import type { BreakRules } from "./break-rules.js";
import type { ControlFlow } from "./control-flow.js";
import type { Definition, Facts } from "./facts.js";
import type { Conventions } from "./meaning.js";
import type { Outline } from "./outline.js";
import type { Framework } from "./routing.js";

/** What is known of a language before any of its code is loaded. Files of one language can call each other. */
export interface Language {
  name: string;
  /** Lower case, with the dot. */
  extensions: readonly string[];
  /** Extensions of unsupported languages that call this one directly, as Kotlin calls Java. */
  calledFrom?: readonly string[];
  /** By the language's own conventions. Folders such as `test/` count in every language. */
  isTest(path: string): boolean;
  /** How a file whose path says test or vendored turns out to be production code. */
  production?: ProductionRules;
  /** Files that its module resolution reads, such as `go.mod`. */
  isManifest(path: string): boolean;
  /** The part of a manifest that decides where imports lead, as text to compare. Its frontend has `scanImports`. */
  resolutionSettings?(manifest: string): Promise<string>;
  templates?: TemplateFiles;
  breakRules?: BreakRules;
  load(): Promise<Frontend>;
}

/** Files of another kind that a framework runs as part of the program, such as views or SQL mappers. */
export interface TemplateFiles {
  /** Whether it is one, in a project that uses the framework. */
  holds(path: string, has: (path: string) => boolean): boolean;
  /** Matches the manifest of such a project. Its folder is the project. */
  dependency?: RegExp;
  /** Whether paths alone show that the file is in such a project. */
  isEvident?(path: string, has: (path: string) => boolean): boolean;
}

/**
 * Besides these, what production code imports is production code wherever there is a `scanImports`. The project that
 * they get holds the text of production code and manifests only, and its `isTest` is true of vendored paths too.
 */
export interface ProductionRules {
  /** Whether the build or a framework takes the file into the product. Undefined when only its use can tell. */
  ships?(path: string, project: Project): boolean | undefined;
  /** The files that a production file brings into the product, found without parsing. */
  bringsIn?(from: string, project: Project, modules: Modules): readonly string[];
  /**
   * For languages in which a file can be used without an import that names it: the words that all its users hold.
   * Its definitions are then searched for in those files.
   */
  wordsOfUsers?(path: string, text: string): string[];
}

export interface Frontend {
  /**
   * May depend on the path's extension only. Throws a `SyntaxError` when nothing can be made of the
   * text, and lists what it skipped in `unparsed` otherwise.
   */
  extract(text: string, path: string, options: { tokens: boolean }): Facts;
  /** The same for one of the language's `templates`. It may depend on the whole path. */
  extractTemplate?: Frontend["extract"];
  /** How a framework delivers a message to the methods that `handle` its type. */
  messages?: {
    /** The methods that send their first argument. */
    senders: readonly string[];
    /** Every file with a handler holds one of these. */
    handlerWords: readonly string[];
  };
  /** Asked only of text that `extract` could read. Without it, migrations in this language cannot be read. */
  outline?(text: string, path: string): Outline;
  /** Asked only of text that `extract` could read. Without it, no guard is seen inside a handler. */
  controlFlow?(text: string, path: string): ControlFlow;
  /**
   * Declarations of the built-in containers, written in the language itself, so that their elements
   * and callbacks get types. Nothing in it is a symbol.
   */
  prelude: string;
  /** Names that exist without an import, so that dropping a definition of one breaks no caller. */
  globals: ReadonlySet<string>;
  /** Members are looked up only when the code runs, so a base class can use those of its subclasses. */
  duckTyped?: boolean;
  /** A module may export a value without a name. In other languages `default` is a name like any other. */
  defaultExports?: boolean;
  /** Members that every object has, so that dropping an override of one breaks no caller. */
  universalMembers?: ReadonlySet<string>;
  /** Methods are looked up apart from fields, and chosen by their arguments across the bases. */
  overloads?: boolean;
  /** A second word by which files may name a symbol, as `[Cached]` names `CachedAttribute`. References bear the full name. */
  shortName?(name: string): string | undefined;
  /** Other words by which a template may name a member, as `dueDate` names `getDueDate`. */
  templateNames?(name: string): string[];
  conventions?: Conventions;
  modules(project: Project): Modules;
  /** The web frameworks whose routes it reads. */
  frameworks?: readonly Framework[];
  /**
   * Every specifier that the text may import, found without parsing; too many is fine. For languages in
   * which a file reaches only what it imports: it rules out files before they are parsed, and finds
   * the users of a default export. Each module that it leads to must list its files whatever the name.
   */
  scanImports?(text: string): string[];
  /**
   * Matches every text that may export a name which it does not hold, as `export *` does. Any other
   * file is asked for a name without being parsed, unless it mentions it.
   */
  unseenExports?: RegExp;
}

/** One language's files in one snapshot. */
export interface Project {
  /** Source files, sorted. */
  readonly sources: readonly string[];
  readonly manifests: readonly string[];
  readonly templates: readonly string[];
  /** Whether the snapshot has a file of any kind at this path. */
  has(path: string): boolean;
  isTest(path: string): boolean;
  /** Of a source, template or manifest; empty when it cannot be read. */
  text(path: string): string;
  /** Whether the text holds the whole word. Far cheaper than `text`. */
  mentions(path: string, word: string): boolean;
  /** Parses the file, which is the most costly thing to ask for. */
  facts(path: string): Facts;
}

/** A file, package or namespace that has members. */
export interface Module {
  /** The same for the same module. */
  id: string;
  /** The files whose top level may define or export `name`. They get parsed, so name few. */
  files(name: string): readonly string[];
  /** When set, only definitions with this `namespace` are members. */
  namespace?: string;
  /** The module nested in it under `name`, tried when no file has that name. */
  child?(name: string): Module | undefined;
}

/**
 * `outside`: another project's. `prelude`: the standard library, looked up in the prelude by its last name.
 * `missing`: it can only be this repository's, and there is no such thing.
 */
export type ModuleTarget = Module | "outside" | "prelude" | "missing";

export interface DefinitionSite {
  path: string;
  index: number;
}

/** A name under which a framework lets other files use a definition without importing it. */
export interface Offer {
  /** As references bear it. */
  name: string;
  /** Every file that uses it holds one of these. */
  words: readonly string[];
  path: string;
  /** What the file exports it as, or else calls it. */
  target: string;
  /** The folder whose files see it. */
  scope: string;
}

/** Finds modules as the language's toolchain does. Answers must not depend on the order of the questions. */
export interface Modules {
  resolve(specifier: string, from: string): ModuleTarget;
  /** The file that a specifier names, when it is data, a style or the like and so no module. */
  assetAt?(specifier: string, from: string): string | undefined;
  /** The files in which something may `extend` this type, beside its own. They get parsed, so name few. */
  extenders?(path: string, type: Definition): readonly string[];
  /** The files in which a type may embed this one, and so implement a structural interface with its methods. */
  embedders?(path: string, type: Definition): readonly string[];
  /** False when `from` certainly cannot name this definition of `path`. It rules files out where `scanImports` cannot. */
  mayName?(from: string, path: string, definition: Definition): boolean;
  /** All that the project's frameworks offer. It is asked once. */
  offers?(): readonly Offer[];
  /** Whether the build imports into this file whatever it names, from the offers or from a library. */
  autoImportsInto?(path: string): boolean;
  /** The source files that these patterns, written in `from`, match. */
  matching?(patterns: readonly string[], from: string): readonly string[];
  /** Whether the repository declares that this name exists everywhere without an import. */
  isAmbient?(name: string): boolean;
  /** Whether neither the standard library nor a declared dependency can provide this `outside` module. */
  isUndeclared?(specifier: string): boolean;
  /** Whether this `outside` module may be the repository's own after all, under an alias that could not be read. */
  mayBeAlias?(specifier: string, from: string): boolean;
  /** Whether `from` is built against a published release of the package that holds `path`, and not against this copy. */
  usesRelease?(from: string, path: string): boolean;
  /** Methods that `from` may call on a receiver that has no such member, as C#'s extension methods. */
  extensionMethods?(from: string, name: string): readonly DefinitionSite[];
  /** The folder of the application that holds the file. Its global middleware wraps no route of another. */
  applicationOf?(path: string): string | undefined;
  /** The published package that holds the file, and the modules through which its users import. */
  published?(path: string): { name: string; entries: readonly Module[] } | undefined;
}

export function fileModule(path: string): Module {
  const files = [path];
  return { id: path, files: () => files };
}
