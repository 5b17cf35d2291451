import type { LineRange } from "../../model/report.js";
import { type FileLines, isCommentOrAnnotation } from "./comments.js";

// Bounds every search here, so that a file full of citations costs no more than its length.
const MAX_LINES = 30;
const LINES_BELOW_COMMENT = 3;

const OPENS_BODY = /:(?:\s+#.*)?$/;
const DOCSTRING = /^[ru]?("""|''')/i;

/** The last line that describes a symbol as a whole: that of its docstring, or else the first after its annotations. */
export function descriptionEnd(file: FileLines, { start, end }: LineRange): number {
  const { lines, comments } = file;
  const at = (number: number): string => lines[number - 1] ?? "";
  const find = (from: number, fits: (line: number) => boolean): number | undefined => {
    for (let number = from; number <= Math.min(end, from + MAX_LINES); number++) if (fits(number)) return number;
    return undefined;
  };
  const declaration = find(start, (line) => !isCommentOrAnnotation(file, line)) ?? start;
  const opening = find(declaration, (line) => OPENS_BODY.test(at(line))) ?? end;
  const first = find(opening + 1, (line) => at(line) !== "" && !comments.has(line)) ?? 0;
  const [opener, quotes] = DOCSTRING.exec(at(first)) ?? [];
  if (!opener || !quotes) return declaration;
  let last = first;
  while (last < end && !at(last).includes(quotes, last === first ? opener.length : 0)) last++;
  return last;
}

/** What a citation among statements speaks of: its comment, the next few lines, and all of the statement that they open. */
export function passageAround({ lines, comments }: FileLines, line: number): LineRange {
  const { start, end } = commentAround(comments, line);
  const first = comments.has(line) ? end + 1 : line;
  let last = first;
  for (let open = 0; last < first + MAX_LINES; last++) {
    const text = lines[last - 1] ?? "";
    open += text.split(/[([{]/).length - text.split(/[)\]}]/).length;
    if (open <= 0) break;
  }
  return { start, end: Math.max(last, end + LINES_BELOW_COMMENT) };
}

/** Where symbols are not known, a citation may stand above a whole function. */
export function passageBelow({ comments }: FileLines, line: number): LineRange {
  const { start, end } = commentAround(comments, line);
  return { start, end: end + MAX_LINES };
}

/** The comment that `line` is in, or only that line when it holds code. */
function commentAround(comments: ReadonlySet<number>, line: number): LineRange {
  const range = { start: line, end: line };
  if (!comments.has(line)) return range;
  while (comments.has(range.start - 1) && line - range.start + 1 < MAX_LINES) range.start--;
  while (comments.has(range.end + 1) && range.end - line + 1 < MAX_LINES) range.end++;
  return range;
}
