import type { Facts, Token } from "../../facts.js";

/**
 * Adds the comments that tools read to the tokens. One that stands above a definition belongs to it.
 * @param directive Global. What it matches in a comment is compared, apart from white space.
 */
export function withDirectives(tokens: Token[], text: string, facts: Facts, directive: RegExp): Token[] {
  const { comments = [], definitions } = facts;
  const found = comments.flatMap(({ start, end }, position): Token[] => {
    const words = text.slice(start, end).match(directive)?.join(" ");
    if (words === undefined) return [];
    let next = nextCode(text, end);
    for (let at = position + 1; comments[at]?.start === next; at++) next = nextCode(text, comments[at]?.end ?? next);
    const leadsLine = text.slice(text.lastIndexOf("\n", start) + 1, start).trim() === "";
    const isAbove = leadsLine && definitions.some((definition) => definition.start === next);
    const normal = words.replace(/^\s*\*+/gm, " ").replace(/\s+/g, " ");
    return [{ text: `//${normal.trim()}`, offset: isAbove ? next : start }];
  });
  return withTokens(tokens, found);
}

/** Puts each of `more` before the first token at or past its offset. The tokens keep their own order. */
export function withTokens(tokens: Token[], more: readonly Token[]): Token[] {
  if (more.length === 0) return tokens;
  const waiting = more.toSorted((a, b) => a.offset - b.offset).reverse();
  const merged: Token[] = [];
  for (const token of tokens) {
    while ((waiting.at(-1)?.offset ?? Infinity) <= token.offset) merged.push(waiting.pop() as Token);
    merged.push(token);
  }
  return merged.concat(waiting.reverse());
}

function nextCode(text: string, from: number): number {
  const blank = /\s*/y;
  blank.lastIndex = from;
  return from + (blank.exec(text)?.[0].length ?? 0);
}
