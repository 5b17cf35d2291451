// The one guess at comments, for text that no parser reads: a language without a frontend, a line of a patch,
// or a header that decides whether its file is parsed. Everything else asks comments.ts.
import type { Span } from "../languages/facts.js";

// `*total = 1`, `--count`, `#include` and `#[test]` are code.
const COMMENT_LINE = /^\s*(?:\/\/|\{?\/\*|<!--|#(?![a-z[]|!\[)|\*+\/|(?:\*+|--+|;;+)(?:\s|$)|;\s)/;
const OPENS_BLOCK = /^\s*\/\*(?!.*\*\/)/;

/** Whether the line starts as a comment does in some common language. */
export function looksLikeComment(line: string): boolean {
  return COMMENT_LINE.test(line);
}

/** Whole lines, and block comments that start a line. */
export function guessComments(text: string): Span[] {
  const comments: Span[] = [];
  const lastClose = text.lastIndexOf("*/");
  for (let start = 0; start < text.length; ) {
    let end = text.indexOf("\n", start) + 1 || text.length;
    const line = text.slice(start, end);
    if (end <= lastClose && OPENS_BLOCK.test(line)) end = text.indexOf("*/", end) + "*/".length;
    if (looksLikeComment(line)) comments.push({ start, end });
    start = end;
  }
  return comments;
}
