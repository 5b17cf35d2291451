import type { Span } from "../../facts.js";

/** One arm of an `#if`. */
export interface Branch {
  /** `(defined(_WIN32))`, `(!NDEBUG)`. */
  label: string;
}

export interface Lexeme extends Span {
  /** A `group` is a pair of brackets, with the opening one as its text. A `directive` has its name as its text. */
  kind: "name" | "number" | "string" | "mark" | "directive" | "group";
  text: string;
  /** What a group or a directive holds. */
  items: Lexeme[];
  /** The innermost `#if` around it, an include guard aside. */
  branch: Branch | undefined;
}

const NO_ITEMS: Lexeme[] = [];

// A quote that is never closed ends with its line, as in `#error don't` or in prose under `#if 0`.
const LEXEME = new RegExp(
  [
    /(\n)/,
    /(\/\/(?:[^\n\\]+|\\\n?)*|\/\*)/,
    /((?:u8|[uUL])?(?:"(?:[^"\\\n]+|\\[\s\S])*"?|'(?:[^'\\\n]+|\\[\s\S])*'?))/,
    /([A-Za-z_$\u00c0-\uffff][\w$\u00c0-\uffff]*)/,
    /(\.?\d(?:[eEpP][+-]|[\w.]|'(?=\w))*)/,
    /\\[ \t]*\n|(\.\.\.|<<=?|>>=?|->|\+\+|--|&&|\|\||##|::|[-+*/%&|^!=<>]=|\S)/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);

const CONFLICT = /^<{7} [^\n]*\n/gm;

/** The file's tokens, without comments, each directive as one. `damage` is what no compiler would accept. */
export function lex(text: string): { lexemes: Lexeme[]; comments: Span[]; damage: Span[] } {
  const lexemes: Lexeme[] = [];
  const comments: Span[] = [];
  const damage = [...text.matchAll(CONFLICT)].slice(0, 1).map(({ index }) => ({ start: index, end: text.length }));
  let directive: Lexeme | undefined;
  let atLineStart = true;
  LEXEME.lastIndex = 0;
  for (let match = LEXEME.exec(text); match; match = LEXEME.exec(text)) {
    const { 0: found, 1: newline, 2: comment, index: start } = match;
    if (newline) [directive, atLineStart] = [undefined, true];
    else if (comment === "/*") {
      const close = text.indexOf("*/", start + 2);
      if (close < 0) return { lexemes, comments, damage: [...damage, { start, end: text.length }] };
      LEXEME.lastIndex = close + 2;
    } else if (match[3] ?? match[4] ?? match[5] ?? match[6]) {
      const kind = match[4] ? "name" : match[6] ? "mark" : match[5] ? "number" : "string";
      const lexeme: Lexeme = { kind, text: found, start, end: LEXEME.lastIndex, items: NO_ITEMS, branch: undefined };
      if (directive) extend(directive, lexeme);
      else if (atLineStart && found === "#") {
        directive = { ...lexeme, kind: "directive", items: [] };
        lexemes.push(directive);
      } else lexemes.push(lexeme);
      atLineStart = false;
    }
    if (comment) comments.push({ start, end: LEXEME.lastIndex });
  }
  return { lexemes, comments, damage };
}

function extend(directive: Lexeme, lexeme: Lexeme): void {
  if (directive.text === "#") directive.text = `#${lexeme.text}`;
  else directive.items.push(lexeme);
  directive.end = lexeme.end;
}

export function isGroup(item: Lexeme | undefined, opener: "(" | "[" | "{"): boolean {
  return item?.kind === "group" && item.text === opener;
}

/** The runs between each `separator`. */
export function splitAt(items: readonly Lexeme[], separator: string): Lexeme[][] {
  const runs: Lexeme[][] = items.length > 0 ? [[]] : [];
  for (const item of items) {
    if (item.text === separator) runs.push([]);
    else runs.at(-1)?.push(item);
  }
  return runs;
}
