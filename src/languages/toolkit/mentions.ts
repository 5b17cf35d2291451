import { isWholeWord } from "../../model/text.js";
import type { Mentions } from "../frontend.js";

// More of a line than this tells nothing, and would make the search of a long one quadratic.
const REACH = 200;

/** Whether the text holds the whole word at a place that counts, judged by the rest of its line. */
export function hasMention(text: string, word: string, counts: (before: string, after: string) => boolean): boolean {
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
    const end = at + word.length;
    if (!isWholeWord(text, at, end)) continue;
    const before = text.slice(Math.max(0, at - REACH), at);
    const lineStart = before.lastIndexOf("\n") + 1;
    // Without the start of its line, it has to count.
    if (lineStart === 0 && at > REACH) return true;
    if (counts(before.slice(lineStart), text.slice(end, end + REACH).split("\n", 1)[0] as string)) return true;
  }
  return false;
}

/** @param idle Matches the line of a mention that refers to nothing, with `§` in the place of the word. */
export function mentionsExcept(idle: RegExp): Mentions {
  const counts = (before: string, after: string): boolean => !idle.test(`${before}§${after}`);
  return { refers: (text, word, sought) => sought === "indirect" || hasMention(text, word, counts) };
}
