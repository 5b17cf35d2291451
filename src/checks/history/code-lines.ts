import type { Line } from "../../diff/files/hunks.js";
import type { Contents } from "../../git/snapshot.js";
import { tally } from "../../model/collections.js";
import { decodeText } from "../../model/text.js";
import { commentLines, linesFilledBy } from "../../source/comments.js";
import { guessComments } from "../../source/guessed-comments.js";
import type { SourceFile } from "../../source/source-file.js";

/** The lines of a changed file that are neither blank nor comments, with their spacing evened out. */
export function codeLinesOf(file: SourceFile | undefined): Line[] {
  return file ? withoutComments(file.source.text, commentLines(file.source)) : [];
}

/** The same for an old version, which is not worth a parse. */
export function oldCodeLinesOf(contents: Contents | undefined): Line[] {
  const text = Buffer.isBuffer(contents) ? decodeText(contents) : "";
  return withoutComments(text, linesFilledBy(guessComments(text), text));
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
