import { changedFiles } from "../../../git/changed-files.js";
import type { Snapshot } from "../../../git/snapshot.js";
import { loadFiles } from "../../../graph/codebase.js";
import { languageOf } from "../../../languages/registry.js";
import type { ChangedFile } from "../../../model/report.js";
import type { SourceFile } from "../../../source/source-file.js";
import type { Change } from "../../change.js";
import { type CodeDiff, diffCode } from "../../diff-code.js";
import { classifyFiles } from "../../files/classify-files.js";
import { hunksOf } from "../../files/hunks.js";
import type { WeighedBreak } from "../doubts/doubts.js";
import { blamedPath } from "../find-breaks.js";
import { filesLeanedOn } from "./leaned-on.js";
import { type MergedSnapshot, mergedSnapshot } from "./merged-snapshot.js";

/** A line that works on its own branch, and fails once the branches are merged. */
export interface MergeBreak extends WeighedBreak {
  /** The branch that has the failing line. The other one has the cause. */
  side: "base" | "head";
  /** Where that branch has it. */
  path: string;
  line: number;
}

/**
 * Applies each branch's edits to the other branch, and asks the usual question: what does that break?
 * @param diff Of the change by itself.
 */
export async function findMergeBreaks(change: Change, diff: CodeDiff): Promise<MergeBreak[]> {
  const landed = await changedFiles(change.mergeBase, change.base);
  const deletesFiles = change.files.some(isGone);
  const isRead = ({ path }: ChangedFile): boolean => diff.comparison.head.languageSearch(path) !== undefined;
  const mayMeet = (file: ChangedFile): boolean =>
    isRead(file) || (languageOf(file.path) ? deletesFiles : isGone(file) && diff.comparison.pairs.length > 0);
  if (!landed.some(mayMeet)) return [];
  const merged = await mergedSnapshot(change, landed);
  const merge = { change, diff, merged, landed };
  return [...(await brokenOnBase(merge)), ...(await brokenOnHead(merge))].filter(
    (found) => !merged.conflicts.has(found.file.path) && !merged.conflicts.has(blamedPath(found)),
  );
}

interface Merge {
  change: Change;
  diff: CodeDiff;
  merged: MergedSnapshot;
  landed: readonly ChangedFile[];
}

/** The base branch has gained a use of what the change removes or reshapes. */
async function brokenOnBase(merge: Merge): Promise<MergeBreak[]> {
  const { change, diff, merged, landed } = merge;
  const identity = (found: WeighedBreak): string => `${found.file.path} ${lineText(found)}`;
  const known = new Set(diff.breaks.map(identity));
  const edits = (await changedFiles(change.base, merged)).filter(({ path }) => !merged.conflicts.has(path));
  const breaks = (await breaksOf(merge, change.base, edits)).filter((found) => !known.has(identity(found)));
  const isLanded = new Set(landed.map(({ path }) => path));
  return (await locate(merge, breaks, "base", edits)).filter(({ path }) => isLanded.has(path));
}

/** The base branch has removed or reshaped what the change starts to use. */
async function brokenOnHead(merge: Merge): Promise<MergeBreak[]> {
  const { change, diff, merged } = merge;
  const edits = (await changedFiles(change.head, merged)).filter(({ path }) => !merged.conflicts.has(path));
  const leanedOn = filesLeanedOn(diff, edits);
  if (!edits.some((file) => leanedOn.has(file) || (isGone(file) && !languageOf(file.path)))) return [];
  // What is not source costs nothing to keep, and may show where a name went.
  const relevant = edits.filter((file) => leanedOn.has(file) || !languageOf(file.path));
  const located = await locate(merge, await breaksOf(merge, change.head, relevant), "head", edits);
  const touched = await diff.read(change.files.filter(({ path }) => located.some((found) => found.path === path)));
  const isWritten = ({ path, line, reference }: MergeBreak): boolean =>
    touched.some(({ file, hunks }) => {
      // A class fails as a whole, wherever it was edited.
      const hasLine = hunks.some(({ added }) => !reference || added.some(({ number }) => number === line));
      return file.path === path && hasLine;
    });
  return located.filter(isWritten);
}

async function breaksOf(
  { change, diff, merged }: Merge,
  from: Snapshot,
  files: ChangedFile[],
): Promise<WeighedBreak[]> {
  const mergeBase = { ...from, commit: from.commit ?? "" };
  const step: Change = { ...change, base: mergeBase, mergeBase, head: merged, files };
  const { breaks } = await diffCode(step, await classifyFiles(step, diff.sources), diff.sources);
  return [...breaks];
}

/** Finds each line of the merged text on one branch, and drops those that came from the other. */
async function locate(
  { change, diff }: Merge,
  breaks: readonly WeighedBreak[],
  side: MergeBreak["side"],
  edits: readonly ChangedFile[],
): Promise<MergeBreak[]> {
  const pathOf = ({ file }: WeighedBreak): string =>
    edits.find(({ path }) => path === file.path)?.previousPath ?? file.path;
  const paths = [...new Set(breaks.map(pathOf))].filter((path) => change[side].files.has(path));
  const files = await loadFiles(diff.sources, change[side], paths);
  return breaks.flatMap((found) => {
    const own = files.find(({ path }) => path === pathOf(found));
    const line = own && lineBefore(own, found);
    return own && line ? [{ ...found, side, path: own.path, line }] : [];
  });
}

function lineBefore(own: SourceFile, { file, offset }: WeighedBreak): number | undefined {
  const line = file.source.lineAt(offset);
  const earlier =
    own.source === file.source ? [] : hunksOf(own.source.text, file.source.text).filter((hunk) => hunk.line <= line);
  if (earlier.some(({ added }) => added.some(({ number }) => number === line))) return undefined;
  return earlier.reduce((shifted, { added, removed }) => shifted - added.length + removed.length, line);
}

function lineText({ file, offset }: WeighedBreak): string {
  return file.source.text.split("\n")[file.source.lineAt(offset) - 1] ?? "";
}

function isGone({ status }: ChangedFile): boolean {
  return status === "removed" || status === "renamed";
}
