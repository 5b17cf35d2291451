import type { Span } from "../facts.js";
import type { Lexeme } from "./lexer.js";

const OPENER_OF = new Map([
  [")", "("],
  ["]", "["],
  ["}", "{"],
]);

const OPENERS = new Set(OPENER_OF.values());

export interface Nested {
  items: Lexeme[];
  /** Where the brackets do not pair up. */
  unmatched: Span[];
}

export function unmatchedBrackets(lexemes: readonly Lexeme[]): Set<Lexeme> {
  const open: Lexeme[] = [];
  const stray: Lexeme[] = [];
  for (const lexeme of lexemes) {
    if (lexeme.kind !== "mark") continue;
    if (OPENERS.has(lexeme.text)) open.push(lexeme);
    else if (!OPENER_OF.has(lexeme.text)) continue;
    else if (open.at(-1)?.text === OPENER_OF.get(lexeme.text)) open.pop();
    else stray.push(lexeme);
  }
  return new Set([...open, ...stray]);
}

/**
 * Turns each pair of brackets into a group. Where they do not pair up, a `}` at the start of a line is taken to
 * end a declaration, so that the damage stays inside it.
 */
export function nest(lexemes: readonly Lexeme[], text: string): Nested {
  const isSound = unmatchedBrackets(lexemes).size === 0;
  const result: Nested = { items: [], unmatched: [] };
  const open: Lexeme[] = [];
  const closeAll = (end: number): void => {
    const start = open[0]?.start;
    if (start !== undefined) result.unmatched.push({ start, end });
    for (const group of open.splice(0)) group.end = end;
  };
  for (const lexeme of lexemes) {
    const inner = open.at(-1);
    const opener = lexeme.kind === "mark" ? OPENER_OF.get(lexeme.text) : undefined;
    if (opener === undefined) {
      const item: Lexeme = OPENERS.has(lexeme.text) ? { ...lexeme, kind: "group", items: [] } : lexeme;
      (inner ?? result).items.push(item);
      if (item !== lexeme) open.push(item);
    } else if (!isSound && open.length > 1 && opener === "{" && text[lexeme.start - 1] === "\n") closeAll(lexeme.end);
    else if (inner?.text === opener) (open.pop() as Lexeme).end = lexeme.end;
    else result.unmatched.push({ start: (inner ?? result.items.at(-1) ?? lexeme).start, end: lexeme.end });
  }
  closeAll(lexemes.at(-1)?.end ?? 0);
  return result;
}
