import type { Settings } from "../../config/settings.js";
import type { Snapshot } from "../../git/snapshot.js";
import { compareText } from "../../model/collections.js";
import type { ChangedFile, ChangedRecord, Notice } from "../../model/report.js";
import { findRecordFiles, type RecordFile } from "../records/discovery.js";
import { type DecisionRecord, isInForce } from "../records/record.js";
import { type RecordCache, readRecordFiles } from "../records/record-files.js";
import { applySupersession } from "../records/supersession.js";
import { weakening } from "./weakening.js";

export interface ChangeSides {
  mergeBase: Snapshot;
  head: Snapshot;
  files: readonly ChangedFile[];
}

/** A decision in force that the change takes force away from. */
export interface Weakened {
  path: string;
  /** The changed file that does it. */
  file: string;
  /** Whether it loses all of its force. */
  retired: boolean;
  /** Words that follow its name: "is deleted". */
  how: string;
}

export interface RecordReview {
  records: ChangedRecord[];
  weakened: Weakened[];
  notices: Notice[];
}

/** The records at the tip of the base branch. */
export interface Standing {
  /** As each states itself. */
  written: readonly DecisionRecord[];
  /** With configured scopes and supersession applied, by path. */
  resolved: ReadonlyMap<string, DecisionRecord>;
}

interface Edit {
  before?: DecisionRecord;
  after?: DecisionRecord;
}

/** Lists the records that a change touches, and those that it takes force away from. */
export async function reviewRecordChanges(
  sides: ChangeSides,
  standing: Standing,
  settings: Settings["decisions"],
  cache: RecordCache,
): Promise<RecordReview> {
  const { mergeBase, head } = sides;
  const [earlier, later] = await Promise.all([findRecordFiles(mergeBase, settings), findRecordFiles(head, settings)]);
  const before = await readRecordFiles(mergeBase, differing(mergeBase, earlier.files, head, later.files), cache);
  const after = await readRecordFiles(head, differing(head, later.files, mergeBase, earlier.files), cache);
  const edits = pairUp(before.records, after.records, sides.files);
  const notices = after.problems
    .filter(({ code }) => code === "unreadable-record")
    .map(({ code, message, file }) => ({ code, message, file }));
  if (edits.length === 0) return { records: [], weakened: [], notices };

  const records = edits.map(({ before, after }): ChangedRecord => {
    const { path, title } = (after ?? before) as DecisionRecord;
    const owners = standing.resolved.get(before?.path ?? path)?.owners ?? [];
    return { path, title, change: before ? (after ? "edited" : "deleted") : "added", owners };
  });
  return {
    records: records.sort((a, b) => compareText(a.path, b.path)),
    weakened: weakenedBy(edits, sides, standing),
    notices,
  };
}

/** The record files of one side that the other side does not have in the same form. */
function differing(side: Snapshot, files: RecordFile[], other: Snapshot, otherFiles: RecordFile[]): RecordFile[] {
  const others = new Set(otherFiles.map(({ path }) => path));
  return files.filter(({ path }) => !others.has(path) || side.files.get(path) !== other.files.get(path));
}

function pairUp(before: DecisionRecord[], after: DecisionRecord[], files: readonly ChangedFile[]): Edit[] {
  const formerFile = new Map(files.map(({ path, previousPath }) => [path, previousPath ?? path]));
  const unpaired = new Map(before.map((record) => [record.path, record]));
  const edits = after.flatMap((record): Edit[] => {
    const formerPath = (formerFile.get(record.file) ?? record.file) + record.path.slice(record.file.length);
    const former = unpaired.get(formerPath);
    unpaired.delete(formerPath);
    // The other entries of a Decision Guardian file change with it only in their line numbers.
    const isSame = former?.source === "guardian" && withoutLines(former) === withoutLines(record);
    return isSame ? [] : [{ before: former, after: record }];
  });
  return [...edits, ...[...unpaired.values()].map((record) => ({ before: record }))];
}

function withoutLines(record: DecisionRecord): string {
  return JSON.stringify(record, (key, value) => (key === "line" ? undefined : value));
}

function weakenedBy(edits: Edit[], sides: ChangeSides, standing: Standing): Weakened[] {
  const merged = afterMerging(edits, standing.written);
  const editOf = new Map(edits.flatMap((edit) => (edit.before ? [[edit.before.path, edit] as const] : [])));
  return [...standing.resolved.values()].flatMap((record): Weakened[] => {
    if (!isInForce(record.status) || record.source === "knowledge") return [];
    const { before, after } = editOf.get(record.path) ?? {};
    const outcome = merged.get(after?.path ?? record.path);
    const lose = (how: string, file = outcome?.file ?? record.file, retired = true): Weakened[] => [
      { path: record.path, file, retired, how },
    ];
    if (!outcome) return lose("is deleted");
    if (outcome.successor)
      return lose(`is superseded by \`${outcome.successor}\``, after?.file ?? merged.get(outcome.successor)?.file);
    if (!isInForce(outcome.status)) return lose(`is no longer in force: it becomes ${outcome.status}`);
    const loss = before && after && weakening(before, after, sides);
    return loss ? lose(loss, outcome.file, false) : [];
  });
}

/** The base branch's records as they will be. A status that the change leaves alone stays as the base branch has it. */
function afterMerging(edits: Edit[], written: readonly DecisionRecord[]): Map<string, DecisionRecord> {
  const records = new Map(written.map((record) => [record.path, record]));
  const kept = edits.flatMap(({ before, after }) => {
    const status = before && before.status === after?.status ? records.get(before.path)?.status : undefined;
    return after ? [{ ...after, status: status ?? after.status }] : [];
  });
  for (const { before } of edits) if (before) records.delete(before.path);
  for (const record of kept) records.set(record.path, record);
  return new Map(applySupersession([...records.values()]).records.map((record) => [record.path, record]));
}
