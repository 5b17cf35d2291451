import type { ControlFlow } from "./control-flow.js";
import type { Facts } from "./facts.js";
import type { Conventions } from "./meaning.js";
import type { Declaration, Modules, Project } from "./modules.js";
import type { Outline } from "./outline.js";
import type { Framework } from "./routing.js";
import type { Serialisation } from "./serialisation.js";

/** The part of a language that is loaded on demand. It speaks for that language's files alone. */
export interface Frontend extends Reader, Scans, Vocabulary {
  conventions?: Conventions;
  /** The web frameworks whose routes it reads. */
  frameworks?: readonly Framework[];
  /** Without it, a type's public fields go by their own names. */
  serialisation?: Serialisation;
  /** The same object for all the languages of a family. */
  platform: Platform;
}

/** What is found by parsing. */
export interface Reader {
  /**
   * May depend on the path's extension or dialect only. Throws a `SyntaxError` when nothing can be made of the
   * text, and lists what it skipped in `unparsed` otherwise. With `tokens`, it may also be asked for the
   * `controlFlow`, which saves a second parse where it is given.
   */
  extract(text: string, path: string, options: { tokens: boolean; controlFlow?: boolean }): Facts;
  /** The same for one of the language's `templates`. It may depend on the whole path. */
  extractTemplate?: Reader["extract"];
  /** Asked only of text that `extract` could read. Without it, migrations in this language cannot be read. */
  outline?(text: string, path: string): Outline;
  /** Asked only of text that `extract` could read. Without it, no guard is seen inside a handler. */
  controlFlow?(text: string, path: string): ControlFlow;
}

/** What is found without parsing, to choose the few files that are parsed. Too much is fine. */
interface Scans {
  /**
   * Every specifier that the text may import. For languages in which a file reaches only what it imports:
   * it rules out files before they are parsed, and finds the users of a default export. Each module that
   * it leads to must list its files whatever the name.
   */
  scanImports?(text: string): string[];
  /** Every name that the text may declare. For languages in which a path does not tell. */
  scanDeclarations?(text: string): Declaration[];
  /**
   * Matches every text that may export a name which it does not hold, as `export *` does. Any other
   * file is asked for a name without being parsed, unless it mentions it.
   */
  unseenExports?: RegExp;
  /**
   * A file gets hold of a type only by naming it, or by naming something whose declaration leads to it, and a
   * type implements only what it names. The search for a member then leaves other files unparsed.
   */
  declaresTypes?: boolean;
  mentions?: Mentions;
}

/** What a word is searched for as. An `indirect` one only stands near a use, as a type's name does for its operator. */
export type Sought = "method" | "template" | "type" | "indirect" | "other";

/** Tells by the text alone what a file that holds a word may do with it. Asked of templates too. */
export interface Mentions {
  /** Whether a reference may come of it. */
  refers(text: string, word: string, sought: Sought, path: string): boolean;
  /** Whether a definition may bear it. */
  defines?(text: string, name: string): boolean;
}

/** The names that no file of the repository writes down. */
interface Vocabulary {
  /**
   * Declarations of the built-in containers, written in the language itself, so that their elements and
   * callbacks get types. Nothing in it is a symbol. A member written `__item` is the made-up `<item>`.
   * Types of one name in a family's preludes are one type, with the members of all.
   */
  prelude: string;
  /** Names that exist without an import, so that dropping a definition of one breaks no caller. */
  globals: ReadonlySet<string>;
  /** Members that every object has, so that dropping an override of one breaks no caller. */
  universalMembers?: ReadonlySet<string>;
  /** Matches the names of the functions that a sign or a loop may call without naming them. */
  operators?: RegExp;
  /** A second word by which files may name a symbol, as `[Cached]` names `CachedAttribute`. References bear the full name. */
  shortName?(name: string): string | undefined;
  /** Words by which files may reach a symbol without its name, as `perform_later` runs `perform`. References bear the name. */
  spellings?(name: string): readonly string[];
  /** A file in one of the language's `calledFrom` that means this member also holds one of these. By default its type's name. */
  ownerWords?(owner: string, member: string): readonly string[];
  /** Other words by which a template may name a member, as `dueDate` names `getDueDate`. */
  templateNames?(name: string): string[];
}

/** What a family's languages share: how a name leads from one file to another. Importing it must load no parser. */
export interface Platform extends Semantics {
  modules(project: Project): Modules;
  /** How a framework delivers a message to the methods that `handle` its type. */
  messages?: {
    /** The methods that send their first argument. */
    senders: readonly string[];
    /** Every file with a handler holds one of these. */
    handlerWords: readonly string[];
  };
}

/** The rules in which languages differ, for the one resolver. Each stands by itself. */
interface Semantics {
  /** Members are looked up only when the code runs, so a base class can use those of its subclasses. */
  duckTyped?: boolean;
  /** A module may export a value without a name. In other languages `default` is a name like any other. */
  defaultExports?: boolean;
  /** Methods of one name are chosen by their arguments, across the bases. */
  overloads?: boolean;
  /** A type, a field and a method may share a name, and the use tells which is meant. */
  separateNames?: boolean;
  /** A class does not answer to the methods of its instances, nor an instance to those of its class. */
  separateStatics?: boolean;
  /** A type has no static methods but those that it and its bases declare, unlike one that is itself an object. */
  closedStatics?: boolean;
  /** A file that uses a top-level definition writes out its namespace: as its own, in an import, or before the name. */
  writtenNamespaces?: boolean;
  /** A static method is never called on a value. */
  staticsNeedType?: boolean;
  /**
   * Which constructors a call of a class may run: only its `own`, or also an `inherited` one. Left out where
   * such a call may do without any, as a conversion does.
   */
  constructors?: "own" | "inherited";
}
