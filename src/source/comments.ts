import type { Span } from "../languages/facts.js";
import { remember } from "../model/collections.js";
import { lineFinder } from "../model/text.js";
import { guessComments } from "./guessed-comments.js";
import type { SourceText } from "./source-text.js";

const NO_COMMENTS: readonly Span[] = [];

const linesBySpans = new WeakMap<readonly Span[], ReadonlySet<number>>();
const guessedLines = new WeakMap<SourceText, ReadonlySet<number>>();

/** The numbers of all lines that hold only a comment. They are guessed for a file that no parser can read. */
export function commentLines(source: SourceText): ReadonlySet<number> {
  source.parseInFull();
  if (source.problem === undefined) return commentLinesAroundSymbols(source);
  return remember(guessedLines, source, () => linesFilledBy(guessComments(source.text), source.text));
}

/** Like `commentLines`, but it may lack those inside a function, and so never parses a file a second time. */
export function commentLinesAroundSymbols(source: SourceText): ReadonlySet<number> {
  const spans = source.facts.comments ?? NO_COMMENTS;
  return remember(linesBySpans, spans, () => linesFilledBy(spans, source.text));
}

/** The numbers of the lines that hold a part of these comments, which are in order, and no code. */
export function linesFilledBy(comments: readonly Span[], text: string): Set<number> {
  const lineAt = lineFinder(text);
  const lines = new Set<number>();
  let withoutComments = "";
  for (const comment of comments) {
    const { start, end } = withJsxBraces(comment, text);
    for (let line = lineAt(start), last = lineAt(end - 1); line <= last; line++) lines.add(line);
    withoutComments += text.slice(withoutComments.length, start) + text.slice(start, end).replace(/[^\n]/g, " ");
  }
  withoutComments += text.slice(withoutComments.length);
  for (const [index, code] of withoutComments.split("\n").entries()) {
    if (code.trim() !== "") lines.delete(index + 1);
  }
  return lines;
}

/** Between JSX tags, a comment needs a pair of braces around it. */
function withJsxBraces({ start, end }: Span, text: string): Span {
  return text[start - 1] === "{" && text[end] === "}" ? { start: start - 1, end: end + 1 } : { start, end };
}
