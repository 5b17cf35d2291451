import type { Span } from "../../facts.js";

const IN_CODE = /\/\/[^\r\n]*|\/\*|\$*"(?:"")?|'(?:\\.\w{0,4}|[^'\n])'|`[^`\n]*`|[{}]/g;
const IN_COMMENT = /\/\*|\*\//g;

/** Blanks the comments and the text of strings, at the same length. The code of each `${...}` stays. */
export function maskLiterals(text: string): { masked: string; comments: Span[] } {
  const parts: string[] = [];
  const comments: Span[] = [];
  /** For each open brace, the opening of the string that it interrupts. */
  const braces: (string | undefined)[] = [];
  let copied = 0;
  const blank = (start: number, end: number): number => {
    parts.push(text.slice(copied, start), text.slice(start, end).replace(/[^\n]/g, " "));
    copied = end;
    return end;
  };
  const readString = (from: number, opening: string): number => {
    const template = `\\\${${Math.max(1, opening.indexOf('"'))}}\\{`;
    const pattern = new RegExp(opening.endsWith('"""') ? `${template}|"""(?!")|$` : `${template}|\\\\.|["\\n]|$`, "g");
    pattern.lastIndex = from;
    let end = pattern.exec(text) as RegExpExecArray;
    while (end[0].startsWith("\\")) end = pattern.exec(text) as RegExpExecArray;
    if (end[0].endsWith("{")) braces.push(opening);
    blank(from, end[0].endsWith("{") ? pattern.lastIndex - 2 : end.index);
    return pattern.lastIndex;
  };
  for (let match = IN_CODE.exec(text); match; match = IN_CODE.exec(text)) {
    const { 0: token, index: start } = match;
    const opening = token === "}" ? braces.pop() : /^[$"]/.test(token) ? token : undefined;
    if (token === "{") braces.push(undefined);
    if (token.startsWith("$")) blank(start, start + token.indexOf('"'));
    if (opening) IN_CODE.lastIndex = readString(IN_CODE.lastIndex, opening);
    if (!token.startsWith("/")) continue;
    IN_CODE.lastIndex = blank(start, token === "/*" ? commentEnd(text, start) : IN_CODE.lastIndex);
    comments.push({ start, end: copied });
  }
  return { masked: parts.join("") + text.slice(copied), comments };
}

/** Comments nest. One that is never closed is left for the parser to stumble over. */
function commentEnd(text: string, start: number): number {
  IN_COMMENT.lastIndex = start;
  for (let depth = 0, match = IN_COMMENT.exec(text); match; match = IN_COMMENT.exec(text)) {
    depth += match[0] === "/*" ? 1 : -1;
    if (depth === 0) return IN_COMMENT.lastIndex;
  }
  return start + 1;
}
