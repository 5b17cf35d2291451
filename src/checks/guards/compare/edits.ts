import type { Comparison } from "../../../diff/comparison.js";
import { type Hunk, hunksOf } from "../../../diff/files/hunks.js";
import type { FilePair } from "../../../diff/symbols/symbol-diff.js";
import { remember } from "../../../model/collections.js";
import type { SourceFile } from "../../../source/source-file.js";
import { lineOf, type Step } from "../read/step.js";

const known = new WeakMap<FilePair, Hunk[]>();

/** The edit that took out the line of a step at the base. */
export function hunkRemoving(step: Step, comparison: Comparison): Hunk | undefined {
  return hunksIn(step.file, comparison).find(({ removed }) => removed.some(({ number }) => number === lineOf(step)));
}

/** Whether the change wrote the line of a step at the head. */
export function isNewlyWritten(step: Step, comparison: Comparison): boolean {
  return hunksIn(step.file, comparison).some(({ added }) => added.some(({ number }) => number === lineOf(step)));
}

function hunksIn(file: SourceFile, { pairs }: Comparison): Hunk[] {
  const pair = pairs.find(({ before, after }) => before === file || after === file);
  return pair
    ? remember(known, pair, () => hunksOf(pair.before?.source.text ?? "", pair.after?.source.text ?? ""))
    : [];
}
