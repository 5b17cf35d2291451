import type { Definition, Parameter } from "./facts.js";

/** A reference that resolves to nothing, or to something that it does not fit. */
export interface FailingSite {
  path: string;
  /** Of the whole file. */
  text: string;
  offset: number;
  name: string;
  /** Where the symbol around it starts. */
  symbolStart: number;
  /** It reads a member without calling it. */
  readsMember: boolean;
}

/** An edit by which a name may come from somewhere that is not read. */
export interface Supplier {
  /** The paths to look in. Without it, the file that uses the name and those that stopped naming it. */
  files?: RegExp;
  /** Only the file that uses the name. */
  inUser?: boolean;
  /** A line that the file gained. Without it any edit counts. */
  line?: RegExp;
  /** `package`: a module that now looks like a library. `file`: all of a file that is gone. `name`: any name outside a type. */
  supplies: "package" | "file" | "name" | "member";
}

/** A file that is not source, and that the code needs in order to build or start. */
export interface LoadedFile {
  /** As written, from the folder of the file that loads it. */
  specifier: string;
  offset: number;
}

/** Something about a symbol that forbids some of its uses. */
export interface Restriction {
  /** Follows the symbol's name: "is now final". */
  news: string;
  /**
   * Matches the header of a symbol that is so restricted, for all but the types that are related to its own.
   * Without it, a method that is `internal` is restricted, and the form of a call alone decides.
   */
  header?: RegExp;
  /** Sticky. Matches at the name of a forbidden use. */
  use: RegExp;
}

/** What it takes, in one language, to be certain that a reference fails. Whatever is left out is never certain. */
export interface BreakRules {
  /** The guard under which the reference stands, in words that follow "it stands": "under `#ifdef`". */
  guardOf?(site: FailingSite): string | undefined;
  suppliers?: readonly Supplier[];
  /** Matches source that adds the name to a type or module from outside its definition. */
  attaches?(name: string): RegExp;
  /** Names may be written in any capitals, so `attaches` is also tried on files that lack the word. */
  ignoresCase?: boolean;
  /** Whether the namespace is the platform's or a dependency's, so that a definition in it only stands in for theirs. */
  isLibraryNamespace?(namespace: string, manifests: string): boolean;
  /** Whether this top-level definition may only add to a library's class of its name, which stays when it goes. */
  mayReopen?(definition: Definition, path: string, header: string): boolean;
  /** Whether a lost method with this code overrode nothing. A call of it then may break, even where a library could answer. */
  isOriginal?(method: string): boolean;
  /** A class's body is code, and what it names, such as a mixin, may be within reach only for that reason. */
  bodyConnects?: boolean;
  /** Which newly written references fail when nothing is found for them. */
  closed?: {
    /** An import of a module, or of a name in it. `manifests` is the text of the build's files. */
    imports?(manifests: string): boolean;
    /** A call by a bare name. */
    bareCalls?(text: string, name: string): boolean;
    /** A member of a value. Those of a type itself always count. */
    instances?(text: string): boolean;
  };
  /** Whether members can be added while the code runs, and no compiler objects to a wrong one. */
  isDynamic?(path: string): boolean;
  /** Matches the text of a type alias whose parameter a call may leave out. */
  omissibleAlias?: RegExp;
  /** Matches the header of a class that is an enum by way of a library's base class. */
  enumHeader?: RegExp;
  /** Matches the text of a class that may take arguments without a constructor, as a decorated one may. */
  hiddenConstructor?: RegExp;
  /** When a class that lacks an abstract member fails. */
  demands?: "declared" | "constructed";
  /** Whether a method's parameters let it implement one with the others. */
  standsFor?(given: readonly Parameter[], asked: readonly Parameter[]): boolean;
  restrictions?: readonly Restriction[];
  /** A class has no bases but those that it names, so it loses the members of one that it drops. */
  namesAllBases?: boolean;
  /** Matches the header of a class that may lack abstract members although it does not say `abstract`. */
  abstractHeader?: RegExp;
  /** Matches the header of a method that must have a counterpart in a base. */
  overrideMark?: RegExp;
  /** Matches the header of a class that has a base class, and not only interfaces. */
  superclassMark?: RegExp;
  /** The word that marks an override, where a method without it overrides nothing. */
  overrideWord?: string;
  /** Whether other files can import a module's own imports, although it never meant to offer them. */
  leaksImports?(path: string): boolean;
  /** The keyword by which a source file takes another into the build, as in `mod name;`. */
  moduleKeyword?: string;
  loadedFiles?(text: string): LoadedFile[];
}
