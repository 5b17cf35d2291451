import type { Line } from "../../diff/files/hunks.js";
import type { Contents } from "../../git/snapshot.js";
import { tally } from "../../model/collections.js";
import { decodeText, sharedEnds } from "../../model/text.js";
import { commentLines, linesFilledBy } from "../../source/comments.js";
import { guessComments } from "../../source/guessed-comments.js";
import type { SourceFile } from "../../source/source-file.js";

/** The lines of a changed file that are neither blank nor comments, with their spacing evened out. */
export function codeLinesOf(file: SourceFile | undefined): Line[] {
  return file ? withoutComments(file.source.text, commentLines(file.source)) : [];
}

/** The same for an old version, which is not worth a parse. */
export function oldCodeLinesOf(contents: Contents | undefined): Line[] {
  return guessedCodeLines(textOf(contents));
}

/** Both versions of an old edit, without the lines that both start and end with. */
export function editedParts(before: Contents | undefined, after: Contents | undefined): [string, string] {
  const [old, now] = [textOf(before), textOf(after)];
  const [head, tail] = sharedLines(old, now);
  return [old.slice(head, old.length - tail), now.slice(head, now.length - tail)];
}

/** The lines that are neither blank nor, by their looks, comments. */
export function guessedCodeLines(text: string): Line[] {
  return withoutComments(text, linesFilledBy(guessComments(text), text));
}

function textOf(contents: Contents | undefined): string {
  return Buffer.isBuffer(contents) ? decodeText(contents) : "";
}

/** How much both texts start and end with alike, in whole lines that cut no block comment. */
function sharedLines(old: string, now: string): [head: number, tail: number] {
  let [head, tail] = sharedEnds(old, now);
  const lineStart = (offset: number): number => (offset > 0 ? old.lastIndexOf("\n", offset - 1) + 1 : 0);
  head = lineStart(head);
  const opening = old.indexOf("/*", old.slice(0, head).lastIndexOf("*/") + 1);
  if (opening >= 0 && opening < head) head = lineStart(opening);
  const closing = Math.max(old.length - tail, old.indexOf("*/", old.length - tail));
  return [head, old.length - (old.indexOf("\n", closing) + 1 || old.length)];
}

/** The lines of `now` that `old` does not have as often, wherever they stand. So a line that moved is not among them. */
export function linesGained(old: readonly Line[], now: readonly Line[]): Line[] {
  const unmatched = tally(old.map(({ text }) => text));
  return now.filter(({ text }) => {
    const left = unmatched.get(text) ?? 0;
    unmatched.set(text, left - 1);
    return left <= 0;
  });
}

function withoutComments(text: string, comments: ReadonlySet<number>): Line[] {
  return text
    .split("\n")
    .map((line, index) => ({ number: index + 1, text: line.trim().replace(/\s+/g, " ") }))
    .filter((line) => line.text !== "" && !comments.has(line.number));
}
