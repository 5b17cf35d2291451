import type { Definition, Facts } from "./facts.js";

/** One family's files in one snapshot. */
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
  /** The same for many files. A list that is kept and passed again gets an index. */
  thoseMentioning(paths: readonly string[], word: string): string[];
  /** What its frontend's `scanDeclarations` finds in it. */
  declarations(path: string): readonly Declaration[];
  /** Parses the file, which is the most costly thing to ask for. */
  facts(path: string): Facts;
}

/** A name that a file may declare. A false one only costs a parse. */
export interface Declaration {
  /** Empty to say only that the namespace exists. */
  name: string;
  /** Dotted, and empty for the global one. */
  namespace: string;
  /** How many type parameters it has, where that tells types apart. */
  arity?: number;
}

/** A file, package or namespace that has members. */
export interface Module {
  /** The same for the same module. */
  id: string;
  /** The files whose top level may define or export `name`. They get parsed, so name few. */
  files(name: string): readonly string[];
  /** When set, only definitions with this `namespace` are members. */
  namespace?: string;
  /** In place of `files`: the types whose instances may have `name` for it, as helpers have a view's methods. */
  types?(name: string): readonly DefinitionSite[];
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
export interface Modules extends Searches, Offering, Doubts, Packaging {
  resolve(specifier: string, from: string): ModuleTarget;
  /** The file that a specifier names, when it is data, a style or the like and so no module. */
  assetAt?(specifier: string, from: string): string | undefined;
  /** Whether an outside module belongs to the package of this name. By default it must start with the name. */
  isInPackage?(specifier: string, name: string): boolean;
}

/** Where to look for what no import leads to. */
interface Searches {
  /** The files in which something may `extend` this type, beside its own. They get parsed, so name few. */
  extenders?(path: string, type: Definition): readonly string[];
  /** The files in which a type may embed this one, and so implement a structural interface with its methods. */
  embedders?(path: string, type: Definition): readonly string[];
  /** Methods that `from` may call on a receiver that has no such member, as C#'s extension methods. */
  extensionMethods?(from: string, name: string): readonly DefinitionSite[];
  /** False when `from` certainly cannot name this definition of `path`. It rules files out where `scanImports` cannot. */
  mayName?(from: string, path: string, definition: Definition): boolean;
}

/** What frameworks and build tools import unasked. */
interface Offering {
  /** All that the project's frameworks offer. It is asked once. */
  offers?(): readonly Offer[];
  /** Whether the build imports into this file whatever it names, from the offers or from a library. */
  autoImportsInto?(path: string): boolean;
  /** The source files that these patterns, written in `from`, match. */
  matching?(patterns: readonly string[], from: string): readonly string[];
}

/** Whether a name that is not found is certainly missing. */
interface Doubts {
  /** Whether the repository declares that this name exists everywhere without an import. */
  isAmbient?(name: string): boolean;
  /** Whether neither the standard library nor a declared dependency can provide this `outside` module. */
  isUndeclared?(specifier: string): boolean;
  /** Whether this `outside` module may be the repository's own after all, under an alias that could not be read. */
  mayBeAlias?(specifier: string, from: string): boolean;
  /** Whether `from` is built against a published release of the package that holds `path`, and not against this copy. */
  usesRelease?(from: string, path: string): boolean;
}

/** What the files are built into. */
interface Packaging {
  /** The folder of the application that holds the file. Its global middleware wraps no route of another. */
  applicationOf?(path: string): string | undefined;
  /** The published package that holds the file, and the modules through which its users import. */
  published?(path: string): { name: string; entries: readonly Module[] } | undefined;
}

export function fileModule(path: string): Module {
  const files = [path];
  return { id: path, files: () => files };
}
