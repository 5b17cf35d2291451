import type { LineRange } from "../../model/report.js";
import { isComment, isCommentOrAnnotation } from "./comments.js";

// Bounds every search here, so that a file full of citations costs no more than its length.
const MAX_LINES = 30;
const LINES_BELOW_COMMENT = 3;

const OPENS_BODY = /:(?:\s+#.*)?$/;
const DOCSTRING = /^[ru]?("""|''')/i;

/** The last line that describes a symbol as a whole: that of its docstring, or else the first after its annotations. */
export function descriptionEnd(lines: string[], { start, end }: LineRange): number {
  const at = (number: number): string => lines[number - 1] ?? "";
  const find = (from: number, fits: (line: string) => boolean): number | undefined => {
    for (let number = from; number <= Math.min(end, from + MAX_LINES); number++) if (fits(at(number))) return number;
    return undefined;
  };
  const declaration = find(start, (line) => !isCommentOrAnnotation(line)) ?? start;
  const opening = find(declaration, (line) => OPENS_BODY.test(line)) ?? end;
  const first = find(opening + 1, (line) => line !== "" && !isComment(line)) ?? 0;
  const [opener, quotes] = DOCSTRING.exec(at(first)) ?? [];
  if (!opener || !quotes) return declaration;
  let last = first;
  while (last < end && !at(last).includes(quotes, last === first ? opener.length : 0)) last++;
  return last;
}

/** What a citation among statements speaks of: its comment, the next few lines, and all of the statement that they open. */
export function passageAround(lines: string[], line: number): LineRange {
  const { start, end } = commentAround(lines, line);
  const first = isComment(lines[line - 1] ?? "") || end > line ? end + 1 : line;
  let last = first;
  for (let open = 0; last < first + MAX_LINES; last++) {
    const text = lines[last - 1] ?? "";
    open += text.split(/[([{]/).length - text.split(/[)\]}]/).length;
    if (open <= 0) break;
  }
  return { start, end: Math.max(last, end + LINES_BELOW_COMMENT) };
}

/** Where symbols are not known, a citation may stand above a whole function. */
export function passageBelow(lines: string[], line: number): LineRange {
  const { start, end } = commentAround(lines, line);
  return { start, end: end + MAX_LINES };
}

/** The comment that `line` is in, or only that line when it holds code. */
function commentAround(lines: string[], line: number): LineRange {
  const above = lines.slice(Math.max(0, line - MAX_LINES), line).reverse();
  const below = lines.slice(line - 1, line - 1 + MAX_LINES);
  const opened = above.findIndex((text, up) => text.includes("/*") || (up > 0 && text.includes("*/")));
  if (/^\{?\/\*(?!.*\*\/)/.test(above[opened] ?? "")) {
    const closed = below.findIndex((text) => text.includes("*/"));
    return { start: line - opened, end: line + Math.max(0, closed) };
  }
  const run = (texts: string[]): number => Math.max(0, [...texts, ""].findIndex((text) => !isComment(text)) - 1);
  return { start: line - run(above), end: line + run(below) };
}
