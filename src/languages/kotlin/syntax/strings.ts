import type { Draft, ShapeRule } from "../../toolkit/reshape.js";

const NAME_TEMPLATE = /\\[\s\S]|\$([\p{L}_][\p{L}\p{N}_]*)/gu;

const leaf = (type: string, start: number, end: number): Draft => ({ type, named: true, start, end, children: [] });

/** Gives a string its opening, and then its `string_content` and the expressions of its templates, in order. */
export const splitString: ShapeRule = (draft, text) => {
  const quotes = draft.type === "string_literal" ? 1 : 3;
  let at = draft.start + quotes;
  while (text[draft.start - 1] === "$") draft.start--;
  const parts: Draft[] = [{ ...leaf(text.slice(draft.start, at), draft.start, at), named: false }];
  const add = (start: number, end: number, code: Draft[]): void => {
    parts.push(...(start > at ? [leaf("string_content", at, start)] : []), ...code);
    at = end;
  };
  const closing = leaf("", draft.end - quotes, draft.end);
  for (const { start, end, children } of [...draft.children.filter(({ type }) => type === "interpolation"), closing]) {
    const [from, piece] = [at, text.slice(at, start)];
    // A raw string has no escapes, and in `$$"..."` a single dollar sign is only text.
    const plain = text.startsWith("$$", draft.start) ? "" : quotes === 3 ? piece.replaceAll("\\", " ") : piece;
    for (const { 0: whole, 1: name, index } of plain.matchAll(NAME_TEMPLATE)) {
      const [first, last] = [from + index, from + index + whole.length];
      if (name) add(first, last, [leaf(name === "this" ? "this_expression" : "identifier", first + 1, last)]);
    }
    add(start, end, children.slice(1, -1));
  }
  return { ...draft, children: parts };
};
