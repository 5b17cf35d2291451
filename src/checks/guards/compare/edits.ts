import type { Comparison } from "../../../diff/comparison.js";
import { type Hunk, hunksOf } from "../../../diff/files/hunks.js";
import type { FilePair } from "../../../diff/symbols/symbol-diff.js";
import { remember } from "../../../model/collections.js";
import type { Entity } from "../../../source/entity.js";
import type { SourceFile } from "../../../source/source-file.js";
import { codeOf, variablesIn } from "../read/code.js";
import { lineOf, type Step } from "../read/step.js";

const RECORD_ID = /[a-z](?:Id|ID|_id|Uuid|UUID|_uuid)$/;
const CALLER_ID = /user|session|auth|current/i;

const known = new WeakMap<FilePair, Hunk[]>();

/** The edit that took out the line of a step at the base. */
export function hunkRemoving(step: Step, comparison: Comparison): Hunk | undefined {
  return hunksIn(step.file, comparison).find(({ removed }) => removed.some(({ number }) => number === lineOf(step)));
}

/** Whether the change wrote the line of a step at the head. */
export function isNewlyWritten(step: Step, comparison: Comparison): boolean {
  return hunksIn(step.file, comparison).some(({ added }) => added.some(({ number }) => number === lineOf(step)));
}

/** Whether the change took a line that names the guard out of this file, as when a filter is no longer skipped. */
export function isNoLongerSkipped({ name }: Step, file: SourceFile, comparison: Comparison): boolean {
  const skips = (text: string): boolean => /skip|without/i.test(text) && text.split(/[^\w!?]+/).includes(name);
  return hunksIn(file, comparison).some(({ removed }) => removed.some(({ text }) => skips(text)));
}

/**
 * Whether the code no longer deals with the record that the guard asked about: it used `teamId` after
 * `canViewTeam(user, teamId)`, and now names no `teamId`.
 */
export function wentWithItsRecord({ name, arguments: given, file, end, owner }: Step, now: Entity): boolean {
  if (!owner) return false;
  const guarded = variablesIn(codeOf(file).between({ start: end, end: owner.definition.end }));
  const remaining = codeOf(now.file).between(now.definition);
  const records = variablesIn(`${name} ${given}`).filter((it) => RECORD_ID.test(it) && !CALLER_ID.test(it));
  return records.length > 0 && records.every((id) => guarded.includes(id) && !remaining.includes(id));
}

function hunksIn(file: SourceFile, { pairs }: Comparison): Hunk[] {
  const pair = pairs.find(({ before, after }) => before === file || after === file);
  return pair
    ? remember(known, pair, () => hunksOf(pair.before?.source.text ?? "", pair.after?.source.text ?? ""))
    : [];
}
