import type { FileDiff } from "../../diff/files/file-diff.js";
import { countUpTo } from "../../model/text.js";
import { HollowFile } from "../../source/hollow-file.js";
import type { SourceFile } from "../../source/source-file.js";
import { SUITE_HEADING } from "./conventions.js";

export type Sides = Pick<FileDiff, "before" | "after">;

/** Both versions without the insides of the tests that no hunk comes near, or else whole. */
export function editedTestsOf(diff: FileDiff): Sides {
  const { before, after, hunks } = diff;
  if (!before || !after || before.path !== after.path) return diff;
  const [oldLines, newLines]: [number[][], number[][]] = [[], []];
  let shift = 0;
  for (const { line, removed, added } of hunks) {
    oldLines.push(linesAround(line - shift, removed.length));
    newLines.push(linesAround(line, added.length));
    shift += added.length - removed.length;
  }
  const old = hollowAround(before, oldLines.flat());
  const now = old && hollowAround(after, newLines.flat());
  return now ? { before: old, after: now } : diff;
}

/** With a line on either side, so that an insertion touches the same tests in both versions. */
function linesAround(first: number, count: number): number[] {
  return Array.from({ length: count + 2 }, (_, index) => first - 1 + index);
}

function hollowAround(file: SourceFile, lines: number[]): SourceFile | undefined {
  const { source } = file;
  lines.sort((a, b) => a - b);
  const hollow = HollowFile.of(file, ({ headingStart, start, end }) => {
    const isEdited = countUpTo(lines, source.lineAt(end)) > countUpTo(lines, source.lineAt(headingStart) - 1);
    if (!isEdited) return "empty";
    return SUITE_HEADING.test(source.text.slice(headingStart, start)) ? "enter" : "keep";
  });
  return hollow?.file;
}
