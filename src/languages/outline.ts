import type { Span } from "./facts.js";

/**
 * What a file does, in the same shape for every language: its calls in order, with their literal arguments.
 * It is for code that is really a declaration, such as a migration. Comments leave nothing in it.
 */
export type Outline =
  /** A string. A part that is no string is interpolated. */
  | ({ kind: "text"; parts: (string | Outline)[] } & Span)
  /** A dotted name, or a keyword or number. Every language's are spelled `true`, `false` and `null`. */
  | { kind: "name"; name: string }
  | { kind: "list"; items: Outline[] }
  | { kind: "record"; fields: Map<string, Outline> }
  | OutlineCall
  /** A function, closure or block. One with a name is the value of a `binding`. */
  | ({ kind: "function"; parameters: string[]; body: Outline[] } & Span)
  /** A variable, field or function gets its value. */
  | { kind: "binding"; name: string; value: Outline }
  | { kind: "loop"; variables: string[]; over: Outline; body: Outline[] }
  /** Any other syntax, such as a class or a condition, with what it holds. */
  | { kind: "group"; items: Outline[] };

/** Constructing is a call of the class. It starts where its last name stands. */
export interface OutlineCall extends Span {
  kind: "call";
  name: string;
  receiver?: Outline | undefined;
  positional: Outline[];
  named: Map<string, Outline>;
}

export const NOTHING: Outline = { kind: "group", items: [] };

const ESCAPED: Readonly<Record<string, string>> = { n: "\n", r: "\n", t: "\t", "\n": " " };

/** The characters that a string's backslash escapes stand for. Numeric ones lose only their backslash. */
export function unescaped(text: string): string {
  return text.replace(/\\([\s\S])/g, (_, character: string) => ESCAPED[character] ?? character);
}

/** `a.b` is a name when `a` is one. On anything else, the member is left out. */
export function memberOutline(owner: Outline, member: string): Outline {
  return owner.kind === "name" ? { kind: "name", name: `${owner.name}.${member}` } : owner;
}
