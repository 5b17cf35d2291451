interface Span {
  start: number;
  end: number;
}

/** What a symbol's meaning depends on besides its own tokens. It is read along with them. */
export interface Structure {
  /** Each lists, in the order of the text, steps that take effect one after the other. */
  sequences?: Step[][];
  conditions?: Condition[];
  writes?: Write[];
  /** Where the name stands of each declaration with a decorator, annotation or attribute that may read it. */
  annotated?: number[];
  /** Imports that only a type checker sees. */
  typeImports?: Span[];
  /** Where a type is read as the code runs, so that its import has to be a real one. */
  evaluatedTypes?: Span[];
  /** Imports that are there for what loading them does, as far as the text shows. */
  effectImports?: string[];
  /** Where the bindings stand that make a file part of the build, as `mod` does. */
  inclusions?: number[];
  /** The imports that are meant for other files, where the others are seen from outside too. */
  reexports?: Span[];
  /** Names that a condition asks about, and that need not exist. */
  tested?: { name: string; offset: number }[];
}

/**
 * - `acts`: may change what other steps see, as a call does.
 * - `reads`: changes nothing, but its value depends on what ran before.
 * - `imports`: loads a module for its names.
 * - `prepares`: changes what later imports do, as `#define` does.
 * - `defines`: depends only on the names that it uses.
 * - `covers`: applies to everything on one side of it, as a spread or `#pragma pack` does.
 */
export type Effect = "acts" | "reads" | "imports" | "prepares" | "defines" | "covers";

/** A statement or member whose place among its neighbours may matter. */
export interface Step extends Span {
  effect: Effect;
  /** Identifies a step that leaves no tokens, such as an import. */
  key?: string | undefined;
  /** The names that it evaluates on the spot. All of its tokens, when absent. */
  uses?: readonly string[] | undefined;
  /** The names that exist only after it. Those of the definitions and imports in it, when absent. */
  binds?: readonly string[] | undefined;
}

/** Code that exists or runs only when the test holds: under an `#if`, a build tag or a top-level `if`. */
export interface Condition extends Span {
  test: readonly { text: string; offset: number }[];
}

/** Code that runs as the program loads, and changes the values that are named in `targets`. */
export interface Write extends Span {
  targets: Span[];
}

/** How a language and its frameworks find code by its name or place, where no reference shows it. */
export interface Conventions {
  /** Names that a runtime or a library looks for, even when the repository also uses them. */
  names?: RegExp;
  /** Matches code that turns the name into a string. The name stands in it as `§`. */
  spellsName?: RegExp;
  /** Matches code that gives the name of the class or top-level function that it stands in. */
  spellsOwnName?: RegExp;
  /** A base class sees each subclass as it is defined, and may register it. */
  basesSeeSubclasses?: boolean;
  /** Bases from libraries that call nothing by name, or whose demands the compiler checks. */
  plainBases?: RegExp;
  /** Whether a member that is not private has its name written out when its object is serialised. */
  serialises?(member: { name: string; isCallable: boolean; parameters: number | undefined }): boolean;
  /** What a file's path tells a build tool or framework, or "". Its code may move only where that stays the same. */
  placeOf?(path: string): string;
  /** Files whose exported names a framework reads. */
  readsNamesIn?: RegExp;
  /** Matches a line whose value depends on the folder that it stands in. */
  ownPlace?: RegExp;
  /** The files of a folder share their names, so a move between them changes no reference. */
  folderIsPackage?: boolean;
  /** A decorator sees the module that a function is defined in, and may name the function after it. */
  decoratorsSeeModule?: boolean;
  /** Of two routes that fit a request, the first one answers. */
  routesInOrder?: boolean;
  /** Libraries share one set of names, so a name means the same whichever import brings it. */
  oneNamespace?: boolean;
  /** Libraries' modules whose names are also global, so that importing one changes nothing. */
  globalModules?: readonly string[];
  /** Where any import can be imported in turn: the files whose unused imports are meant for others. */
  reexportsIn?: RegExp;
  /** No compiler stops code from using as a value what it imports as a type. */
  typeImportsUnchecked?: boolean;
  /** Words by which code reads an enum member's position, where members have no number of their own. */
  positionReaders?: readonly string[];
}
