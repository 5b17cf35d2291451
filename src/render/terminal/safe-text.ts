import { stripVTControlCharacters } from "node:util";
import { eastAsianWidth } from "get-east-asian-width";
import { oneLine } from "../content/phrase.js";

/** Untrusted text as one line that cannot move the cursor, change colour or set the window's title. */
export function safeText(text: string): string {
  return oneLine(stripVTControlCharacters(text));
}

/** The columns that text takes up: none for colour codes and combining marks, two for a CJK character. */
export function displayWidth(text: string): number {
  let width = 0;
  for (const character of stripVTControlCharacters(text)) {
    if (!/[\p{Mn}\p{Me}\p{Cf}]/u.test(character)) width += eastAsianWidth(character.codePointAt(0) as number);
  }
  return width;
}

/** Shortens uncoloured text to `width` columns, keeping its end. */
export function fitEnd(text: string, width: number): string {
  if (displayWidth(text) <= width) return text;
  let kept = "";
  for (const character of [...text].reverse()) {
    if (displayWidth(character + kept) >= width) break;
    kept = character + kept;
  }
  return `…${kept}`;
}

/** Breaks at spaces. A route, or a long word such as a path, stays whole so that it can be copied. */
export function wrap(text: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(/ (?!\/)/)) {
    const last = lines.at(-1);
    if (last !== undefined && displayWidth(`${last} ${word}`) <= width) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(word);
  }
  return lines;
}
