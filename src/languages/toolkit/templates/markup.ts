import { OUTSIDE } from "../../expression.js";
import type { Facts, Span, Token } from "../../facts.js";
import { emptyFacts } from "../../facts.js";
import { contains } from "../meaning/locals.js";

/** The opening and closing marks of a comment. */
export type CommentMarks = readonly [string, string];

export const HTML_COMMENT: CommentMarks = ["<!--", "-->"];

const PIECE = /[\w$]+|\s+|./gs;
const TAG = /<(\/?)([A-Za-z][\w:.-]*)(?![\w:.-])(?:"[^"]*"|'[^']*'|[^<>"'])*>/g;
// These stand within a line of text, so a space outside them shows.
const INLINE = /^(?:a|abbr|b|cite|code|em|i|kbd|mark|q|s|small|span|strong|sub|sup|time|u)$/;
// The content of an element that shows its spaces as they are written.
const KEEPS_SPACE = /(<(pre|textarea)\b(?:"[^"]*"|'[^']*'|[^<>"'])*>)(.*?)(?:<\/\2|$)/gis;

/** In order. One that is never closed is not a comment. */
export function commentsIn(text: string, [opening, closing]: CommentMarks): Span[] {
  const comments: Span[] = [];
  for (let start = text.indexOf(opening); start >= 0; ) {
    const last = text.indexOf(closing, start + opening.length);
    if (last < 0) break;
    comments.push({ start, end: last + closing.length });
    start = text.indexOf(opening, last + closing.length);
  }
  return comments;
}

/** The text with spaces in place of these spans, which are in order, so that every offset and line holds. */
export function blanked(text: string, spans: readonly Span[]): string {
  let result = "";
  for (const { start, end } of spans) {
    result += text.slice(result.length, start);
    result += text.slice(result.length, end).replace(/[^\n]/g, " ");
  }
  return result + text.slice(result.length);
}

/**
 * Words and marks, from text whose comments are blanked. Indentation and wrapping leave no trace, since a
 * browser shows a run of spaces as one, except where the markup asks it to keep them.
 */
export function markupTokens(text: string, { start, end }: Span, keepsSpace = false): Token[] {
  const part = text.slice(start, end);
  const kept = [...part.matchAll(KEEPS_SPACE)].map(({ 1: tag = "", 3: content = "", index }) => ({
    start: index + tag.length,
    end: index + tag.length + content.length,
  }));
  const edges = tagEdges(part);
  return [...part.matchAll(PIECE)].flatMap(({ 0: piece, index }): Token[] => {
    const offset = start + index;
    if (keepsSpace || piece.trim() !== "" || kept.some((span) => contains(span, index)))
      return [{ text: piece, offset }];
    const beside = [edges.get(index), edges.get(index + piece.length)];
    if (beside.includes("hides")) return [];
    const isWithin = index > 0 && index + piece.length < part.length;
    if (beside.includes("shows") && isWithin) return [{ text: " ", offset }];
    const [before = ">", after = "<"] = [part[index - 1], part[index + piece.length]];
    const isLayout = piece.includes("\n") && (before === ">" || /[<>]/.test(after));
    const ahead = part.slice(index + piece.length, index + piece.length + 2);
    const isPadding = ahead === "/>" || ahead === "}}" || part.startsWith("{{", index - 2);
    return isLayout || isPadding ? [] : [{ text: piece.includes("\n") ? " " : piece, offset }];
  });
}

/** For the offsets at which tags start and end, what becomes of a space there. */
function tagEdges(text: string): Map<number, "shows" | "hides"> {
  const edges = new Map<number, "shows" | "hides">();
  for (const { 0: tag, 1: slash, 2: name = "", index } of text.matchAll(TAG)) {
    const isInline = INLINE.test(name);
    edges.set(index, isInline && !slash ? "shows" : "hides");
    edges.set(index + tag.length, isInline && slash ? "shows" : "hides");
  }
  return edges;
}

export function fileNameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** The facts of a template that is one symbol, named as its file is. */
export function wholeTemplate(text: string, path: string, comments: Span[]): Facts {
  const whole = { name: fileNameOf(path), kind: "variable", start: 0, end: text.length, value: OUTSIDE } as const;
  return { ...emptyFacts(), definitions: [{ ...whole, exported: true, internal: true }], comments };
}
