import type { LineRange } from "../../model/report.js";
import type { SymbolVersion } from "../../model/subject.js";

const COMMENT = /^(?:\/\/|\{?\/\*|\*|#(?!\[|\s*(?:include|define|if|endif|pragma)\b)|--|;|<!--)/;
const ANNOTATION = /^(?:@|#\[|\[\w)/;
const FILE_OPENING = /^(package|import|from|using|use|namespace|#include|#pragma|["']use \w+["'])(?!\w)|^$/;
// "See …", "Implements …", a tag, a label with its colon, or a line of a few words.
const LABELLED = /^[\s/*#!;"'-]*(?:@|[Ss]ee\b|Implements\b|[A-Z][\w -]{0,20}(?::|\.?$))/;
const MAX_LINE_LENGTH = 2000;
const MAX_LINES_OF_REMARK = 3;

/** A file as the functions here take it. The cut bounds the work on minified code. */
export function trimmedLines(text: string): string[] {
  return text.split("\n").map((line) => line.slice(0, MAX_LINE_LENGTH).trim());
}

export function isComment(line: string): boolean {
  return COMMENT.test(line);
}

export function isCommentOrAnnotation(line: string): boolean {
  return isComment(line) || ANNOTATION.test(line);
}

/** A symbol's own lines, after those of the comments and annotations that stand directly above it. */
export function withCommentAbove({ symbol, ownLines }: SymbolVersion, lines: string[]): LineRange[] {
  return [{ start: commentStart(lines, symbol.startLine), end: symbol.startLine - 1 }, ...ownLines];
}

function commentStart(lines: string[], line: number): number {
  let start = line;
  let inBlock = false;
  for (; start > 1; start--) {
    const above = lines[start - 2] ?? "";
    if (/^[^/]*\*\/$/.test(above)) inBlock = true;
    else if (!inBlock && !isCommentOrAnnotation(above)) break;
    if (above.includes("/*")) inBlock = false;
  }
  return start;
}

/** Comments and docstrings before the first declaration, without the one that belongs to it. */
export function headerEnd(lines: string[]): number {
  let end = 0;
  let closer: string | undefined;
  for (const [index, line] of lines.entries()) {
    const opener = closer ? undefined : /^(\/\*|"""|''')/.exec(line)?.[0];
    if (opener) closer = opener === "/*" ? "*/" : opener;
    if (closer) {
      if (!line.includes(closer, opener?.length)) continue;
      if (closer !== "*/") end = index + 1;
      closer = undefined;
    } else if (FILE_OPENING.test(line)) end = index + 1;
    else if (!isCommentOrAnnotation(line)) break;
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
