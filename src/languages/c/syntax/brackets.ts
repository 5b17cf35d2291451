import type { Span } from "../../facts.js";
import { isIdentifier } from "./keywords.js";
import { isGroup, type Lexeme } from "./lexer.js";

const OPENER_OF = new Map([
  [")", "("],
  ["]", "["],
  ["}", "{"],
]);

const OPENERS = new Set(OPENER_OF.values());

const MAX_REOPENED_ITEMS = 2000;

// A file with more stray brackets than this is not C, and mending each would take long.
const MAX_STRAY_BRACKETS = 200;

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
  const strays = unmatchedBrackets(lexemes).size;
  if (strays > MAX_STRAY_BRACKETS) throw new SyntaxError("its brackets do not pair up");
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
    } else if (strays > 0 && open.length > 1 && opener === "{" && text[lexeme.start - 1] === "\n") closeAll(lexeme.end);
    else if (inner?.text === opener) (open.pop() as Lexeme).end = lexeme.end;
    else if (inner || !reopenFunction(result.items, lexeme))
      result.unmatched.push({ start: (inner ?? result.items.at(-1) ?? lexeme).start, end: lexeme.end });
  }
  closeAll(lexemes.at(-1)?.end ?? 0);
  return result;
}

/** Branches of separate `#if`s can close a function early. Its remaining statements, up to a stray `}`, go back in. */
function reopenFunction(items: Lexeme[], stray: Lexeme): boolean {
  const recent = items.slice(-MAX_REOPENED_ITEMS);
  const at = recent.findLastIndex(
    (item, position) => isGroup(item, "{") && isGroup(recent[position - 1], "(") && isIdentifier(recent[position - 2]),
  );
  const [body, rest] = [recent[at], recent.slice(at + 1)];
  if (!body || stray.text !== "}" || !rest.some(({ text }) => /^(?:if|for|while|goto|return)$/.test(text)))
    return false;
  items.length -= rest.length;
  body.items = body.items.concat(rest);
  body.end = stray.end;
  return true;
}
