import type { Change } from "../../diff/change.js";
import type { Finding } from "../../model/finding.js";
import { isAtLeast, type Level } from "../../model/level.js";
import type { ChangedSymbol, Report } from "../../model/report.js";
import { decodeText } from "../../model/text.js";
import { editedFiles } from "./edited-files.js";

/** A pull request at one commit. */
export interface Revision {
  change: Change;
  report: Report;
}

/** How a pull request differs from what someone reviewed. What came from the base branch is left out. */
export interface Difference {
  files: string[];
  /** Those in `files` that the pull request now changes, no longer changes or changes otherwise. Riskiest first. */
  symbols: ChangedSymbol[];
  /** New, or at a higher level. */
  newFindings: Finding[];
  goneFindings: Finding[];
  levels: { before: Level; now: Level };
}

export async function differenceOf(earlier: Revision, current: Revision, scratch: string): Promise<Difference> {
  const files = await editedFiles(earlier.change, current.change, scratch);
  const levelsBefore = new Map(earlier.report.findings.map(({ key, level }) => [key, level]));
  const keysNow = new Set(current.report.findings.map(({ key }) => key));
  const isNew = ({ key, level }: Finding) => {
    const before = levelsBefore.get(key);
    return before === undefined || !isAtLeast(before, level);
  };
  return {
    files,
    symbols: await editedSymbols(earlier, current, new Set(files)),
    newFindings: current.report.findings.filter(isNew),
    goneFindings: earlier.report.findings.filter(({ key }) => !keysNow.has(key)),
    levels: { before: earlier.report.level, now: current.report.level },
  };
}

export function levelRose({ levels }: Difference): boolean {
  return !isAtLeast(levels.before, levels.now);
}

/** Whether the change is the same, and no riskier on its new base. */
export function isAsApproved(difference: Difference): boolean {
  const hasNewHighFinding = difference.newFindings.some(({ level }) => isAtLeast(level, "high"));
  return difference.files.length === 0 && !levelRose(difference) && !hasNewHighFinding;
}

async function editedSymbols(earlier: Revision, current: Revision, files: Set<string>): Promise<ChangedSymbol[]> {
  const [before, now] = await Promise.all([symbolTexts(earlier, files), symbolTexts(current, files)]);
  const byId = new Map([...earlier.report.symbols, ...current.report.symbols].map((symbol) => [symbol.id, symbol]));
  return [...byId.values()].filter(({ id }) => before.get(id) !== now.get(id)).sort((a, b) => b.score - a.score);
}

/** The text of each changed symbol in `files`, by id. A removed one has the empty text. */
async function symbolTexts({ change, report }: Revision, files: Set<string>): Promise<Map<string, string>> {
  // A file's top level spans its other symbols, so it would differ whenever they do.
  const symbols = report.symbols.filter(({ file, kind }) => files.has(file) && kind !== "module" && kind !== "file");
  const contents = await change.head.read([...new Set(symbols.map(({ file }) => file))]);
  const lines = new Map<string, string[]>();
  for (const [path, bytes] of contents) if (Buffer.isBuffer(bytes)) lines.set(path, decodeText(bytes).split("\n"));
  const textOf = ({ change: kind, file, startLine, endLine }: ChangedSymbol) =>
    kind === "removed" ? "" : (lines.get(file) ?? []).slice(startLine - 1, endLine).join("\n");
  return new Map(symbols.map((symbol) => [symbol.id, textOf(symbol)]));
}
