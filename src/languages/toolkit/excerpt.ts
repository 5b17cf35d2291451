import { countUpTo } from "../../model/text.js";
import type { Span } from "../facts.js";
import { SyntaxNode } from "./syntax-node.js";

/** A text that is put together for a parser from parts of another. */
export interface Excerpt {
  text: string;
  /** Where one of its offsets lies in the other text. */
  place(offset: number): number;
}

/** @param parts In order. */
export function excerptOf(text: string, parts: readonly Span[] = [{ start: 0, end: text.length }]): Excerpt {
  const starts = [0];
  for (const { start, end } of parts.slice(0, -1)) starts.push((starts.at(-1) as number) + end - start);
  const place = (offset: number): number => {
    const index = countUpTo(starts, offset) - 1;
    const { start, end } = parts[index] as Span;
    return Math.min(start + offset - (starts[index] as number), end);
  };
  return { text: parts.map(({ start, end }) => text.slice(start, end)).join(""), place };
}

/** Puts all from `at` on between an opening and a closing, which take up no room in the other text. */
export function enclose({ text, place }: Excerpt, at: number, opening: string, closing: string): Excerpt {
  return {
    text: text.slice(0, at) + opening + text.slice(at) + closing,
    place: (offset) => place(offset <= at ? offset : Math.max(offset - opening.length, at)),
  };
}

/** Where a span of the excerpt lies in the other text. */
export function placeSpan({ place }: Excerpt, { start, end }: Span): Span {
  return { start: place(start), end: place(end) };
}

/** The node of a comment that the parser was not shown. */
export function commentAt({ start, end }: Span, root: SyntaxNode, text: string): SyntaxNode {
  return new SyntaxNode("comment", undefined, true, start, end, root, text);
}
