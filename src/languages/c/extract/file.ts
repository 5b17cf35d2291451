import { type Expr, member, moduleOf, OUTSIDE, UNKNOWN } from "../../expression.js";
import type { Definition, Facts } from "../../facts.js";
import type { Lexeme } from "../syntax/lexer.js";

/** One file while it is being read. */
export interface File {
  facts: Facts;
  text: string;
  isHeader: boolean;
  /** What the tokens must say beside a lexeme's own text, by its offset. Undefined drops the lexeme. */
  notes: Map<number, string | undefined>;
  /** Where each local is named, its declaration first. The key is what its scope holds for it. */
  locals: Map<Expr, Lexeme[]>;
}

/**
 * The specifiers beside those of `#include`. `linked` is all that the file's includes and the linker give it, `tags`
 * the names after `struct`, `union` and `enum`, and `tested` the macros that an `#if` asks about, which need not exist.
 */
export type View = "linked" | "tags" | "tested";

/** The value of a binding for a name that a file declares and does not define. */
export const PROTOTYPE = OUTSIDE;

/** The value of a binding for a name that a macro at the top level is handed, and may define. */
export const MADE_BY_MACRO = UNKNOWN;

/** Every definition has it, so that a file which includes this one can find even the `static` ones. */
export const FILE_SCOPE = "";

export function memberOf(view: View, name: string): Expr {
  return member(moduleOf(view), name);
}

/** Other files see all that a header defines. Of a `.c` file, they see what has external linkage, and the types behind their handles. */
export function define(file: File, name: Lexeme, definition: Omit<Definition, "name">, isExternal = false): void {
  file.facts.definitions.push({
    name: name.text,
    namespace: FILE_SCOPE,
    exported: isExternal || file.isHeader,
    variant: name.branch?.label,
    conditional: name.branch !== undefined,
    ...definition,
  });
}
