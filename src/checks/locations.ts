import type { Change } from "../diff/change.js";
import type { Location } from "../model/finding.js";
import type { ChangedSymbol } from "../model/report.js";

/** A changed file, at the merge base when the head no longer has it. */
export function fileLocation(file: string, { head }: Pick<Change, "head">): Location {
  return head.files.has(file) ? { file } : { file, at: "mergeBase" };
}

/** A changed symbol's first changed line, or where it stood before it was removed. */
export function symbolLocation({ file, kind, change, changedLines, startLine }: ChangedSymbol): Location {
  const line = kind === "file" ? {} : { line: changedLines?.start ?? startLine };
  return { file, ...line, ...(change === "removed" && { at: "mergeBase" }) };
}
