import type { LineRange } from "../../model/report.js";
import type { SymbolVersion } from "../../model/subject.js";

const ANNOTATION = /^(?:@|#!?\[|\[\w|#(?:region|endregion|nullable|ifn?def)\b)/;
const FILE_OPENING = /^(package|import|from|using|use|namespace|#include|#pragma|["']use \w+["'])(?!\w)|^$/;
// "See …", "Implements …", a tag, a label with its colon, or a line of a few words.
const LABELLED = /^[\s/*#!;"'-]*(?:@|[Ss]ee\b|Implements\b|[A-Z][\w -]{0,20}(?::|\.?$))/;
const MAX_LINE_LENGTH = 2000;
const MAX_LINES_OF_REMARK = 3;

/** A file as the functions here take it. */
export interface FileLines {
  /** Trimmed, and cut to bound the work on minified code. */
  lines: string[];
  /** The numbers of those that hold only a comment. */
  comments: ReadonlySet<number>;
}

export function fileLinesOf(version: SymbolVersion): FileLines {
  return { lines: trimmedLines(version.text), comments: version.commentLines() };
}

export function trimmedLines(text: string): string[] {
  return text.split("\n").map((line) => line.slice(0, MAX_LINE_LENGTH).trim());
}

export function isCommentOrAnnotation({ lines, comments }: FileLines, line: number): boolean {
  return comments.has(line) || ANNOTATION.test(lines[line - 1] ?? "");
}

/** A symbol's own lines, after those of the comments and annotations that stand directly above it. */
export function withCommentAbove({ symbol, ownLines }: SymbolVersion, file: FileLines): LineRange[] {
  let start = symbol.startLine;
  while (isCommentOrAnnotation(file, start - 1)) start--;
  return [{ start, end: symbol.startLine - 1 }, ...ownLines];
}

/** Comments and docstrings before the first declaration, without the one that belongs to it. */
export function headerEnd(file: FileLines): number {
  let end = 0;
  let quotes: string | undefined;
  for (const [index, line] of file.lines.entries()) {
    if (!quotes && isCommentOrAnnotation(file, index + 1)) continue;
    const opener = quotes ? undefined : /^("""|''')/.exec(line)?.[0];
    quotes ??= opener;
    if (quotes && !line.includes(quotes, opener?.length)) continue;
    if (!quotes && !FILE_OPENING.test(line)) break;
    quotes = undefined;
    end = index + 1;
  }
  return end;
}

/** Whether a line of a header points somewhere or is in a short paragraph, and so is not buried in prose. */
export function standsOut(lines: string[], line: number): boolean {
  const isProse = (text = ""): boolean => /\p{L}/u.test(text) && !FILE_OPENING.test(text);
  let first = line;
  let last = line;
  while (last - first < MAX_LINES_OF_REMARK && isProse(lines[first - 2])) first--;
  while (last - first < MAX_LINES_OF_REMARK && isProse(lines[last])) last++;
  return last - first < MAX_LINES_OF_REMARK || LABELLED.test(lines[line - 1] ?? "");
}
