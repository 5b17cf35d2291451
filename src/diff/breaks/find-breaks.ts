import { compareText, groupBy } from "../../model/collections.js";
import type { BrokenCaller } from "../../model/report.js";
import type { FileKinds } from "../../source/file-kinds.js";
import type { SourceCache } from "../../source/source-cache.js";
import type { Change } from "../change.js";
import type { Comparison } from "../comparison.js";
import type { LostExport } from "../imports/export-edits.js";
import type { Suspect } from "../imports/import-edits.js";
import type { SymbolChange } from "../symbols/symbol-diff.js";
import { BreakList } from "./break-list.js";
import { findUnmetContracts } from "./contracts/declared-contracts.js";
import { findLostConformance } from "./contracts/structural-contracts.js";
import { findLoadsOfDeletedFiles } from "./deleted-files.js";
import { type WeighedBreak, weighBreaks } from "./doubts/doubts.js";
import { readSurroundings } from "./doubts/unread-files.js";
import { findLostNames } from "./lost-names.js";
import { findForbiddenUses } from "./restrictions.js";
import { findUnfitCalls } from "./signatures.js";
import { findMissingFiles } from "./written/missing-files.js";
import { findWrittenBreaks } from "./written/written-references.js";

/** The names that files stop importing or exporting. */
interface LostNames {
  exports: readonly LostExport[];
  imports: readonly Suspect[];
}

export interface Breakage {
  /** In the order of their files and lines. Those without a `doubt` are certain. */
  all: readonly WeighedBreak[];
  /** The changed symbols that are to blame, with their certain breaks, which may be none. */
  callers: ReadonlyMap<SymbolChange, readonly BrokenCaller[]>;
  /** Changes for the files that had none of their own, so that what they break has a place in the report. */
  blamedFiles: readonly SymbolChange[];
}

/** Finds what fails at the head because of the change, and then weighs how certain each failure is. */
export async function findBreaks(
  change: Change,
  kinds: FileKinds,
  sources: SourceCache,
  comparison: Comparison,
  lost: LostNames,
): Promise<Breakage> {
  const list = new BreakList(comparison);
  for (const found of comparison.changes) findUnfitCalls(list, found);
  for (const found of comparison.changes) findForbiddenUses(list, found);
  findLostNames(list, lost.exports, lost.imports);
  findUnmetContracts(list);
  findLostConformance(list);
  findWrittenBreaks(list);
  for (const load of await findLoadsOfDeletedFiles(change, kinds, sources)) {
    if (!list.has(load.file, load.offset)) list.add(load);
  }
  findMissingFiles(list, change.head);
  const found = list.all;
  const all = found.length > 0 ? weighBreaks(comparison, await readSurroundings(change, kinds, sources), found) : [];
  all.sort((a, b) => compareText(a.file.path, b.file.path) || a.offset - b.offset);
  const callers = new Map<SymbolChange, BrokenCaller[]>();
  for (const [blame, breaks] of groupBy(all, ({ blame }) => blame)) {
    if (typeof blame !== "string") callers.set(blame, certainCallers(breaks));
  }
  const isKnown = ({ before, after }: SymbolChange): boolean =>
    [before, after].some((symbol) => symbol && comparison.changeOf(symbol));
  return { all, callers, blamedFiles: [...callers.keys()].filter((blame) => !isKnown(blame)) };
}

export function certainCallers(breaks: readonly WeighedBreak[]): BrokenCaller[] {
  return breaks
    .filter(({ doubt }) => doubt === undefined)
    .map(({ file, offset, reason }) => ({ file: file.path, line: file.source.lineAt(offset), reason }));
}

/** The changed file that a break is due to. */
export function blamedPath({ blame }: WeighedBreak): string {
  return typeof blame === "string" ? blame : ((blame.after ?? blame.before)?.file.path ?? "");
}
