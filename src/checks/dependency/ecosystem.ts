import type { Language } from "../../languages/language.js";
import { escapeRegExp } from "../../model/text.js";

/** A package as one manifest declares it. */
export interface Declared {
  name: string;
  /** As written, and empty when something else decides it. */
  version: string;
  /** The URL or repository that it comes from, when that is no registry. */
  source?: string | undefined;
  /** False for what only development, tests or other packages need. */
  production: boolean;
  /** It only sets the version for other manifests, which say what the package is needed for. */
  onlyPins?: boolean;
  line: number;
}

/** A package as a lock file pins it. */
export interface Pinned extends Pick<Declared, "name" | "version"> {
  /** Those that it defines, where the lock file says so. */
  namespaces?: string[];
}

export type Variables = ReadonlyMap<string, string>;

/** How code imports a package. */
export interface ImportRule {
  /** Every file that imports it holds this word, unless it has a `likelyLine`. */
  word: string;
  /** Matches the specifier of an import, where the language's imports name packages. */
  specifier?: RegExp | undefined;
  /** Otherwise, matches a line of code. */
  line?: RegExp;
  /** Failing that, matches a line that probably uses it. */
  likelyLine?: RegExp;
  /** Even a line that matches may mean something else. */
  isGuess?: boolean;
  /** Matches a file that is prepared to do without it. */
  optional?: RegExp;
  /** Matches the path of the project's own code under the same name. */
  replacement?: RegExp;
}

/** One family of package managers. Its readers throw `Unreadable` or a `SyntaxError`. */
export interface Ecosystem {
  readManifest(text: string, path: string, variables: Variables): Declared[];
  /** The versions that a file names for itself and the manifests below it. */
  readVariables?(text: string, path: string): [string, string][];
  readLock?(text: string, path: string): Pinned[];
  /** The same for the names under which one package can be declared. */
  idOf?(name: string): string;
  imports?: {
    language: Language;
    /** @param locked What the changed lock files list, before and after. */
    ruleFor(name: string, locked: readonly Pinned[]): ImportRule;
    /** Code may import what another dependency brings along, and no lock file says what that is. */
    transitive?: boolean;
  };
  /** A package whose version numbers promise nothing. */
  isRolling?(name: string): boolean;
}

/** For parsers that keep no positions: the first line, from a heading on, on which the name stands as a whole word. */
export function lineNaming(text: string, name: string, heading = ""): number {
  const start = Math.max(0, text.indexOf(heading));
  const at = text.slice(start).search(new RegExp(`(?<![\\w./-])${escapeRegExp(name)}(?![\\w/-])`));
  return text.slice(0, start + Math.max(0, at)).split("\n").length;
}

/** The entries of a table in parsed JSON or TOML, at a path of keys. */
export function entriesAt(value: unknown, ...keys: string[]): [string, unknown][] {
  const found = valueAt(value, ...keys);
  return typeof found === "object" && found !== null ? Object.entries(found) : [];
}

export function textAt(value: unknown, ...keys: string[]): string | undefined {
  const found = valueAt(value, ...keys);
  return typeof found === "string" ? found : undefined;
}

function valueAt(value: unknown, ...keys: string[]): unknown {
  return keys.reduce(
    (inner, key) => (typeof inner === "object" && inner !== null ? Reflect.get(inner, key) : undefined),
    value,
  );
}
