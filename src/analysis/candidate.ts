import type { ChangedSymbol, Factor } from "../model/report.js";
import type { Subject } from "../model/subject.js";
import type { CodeSymbol } from "../model/symbol.js";
import type { BlastRadius } from "./blast-radius.js";

/** A changed symbol before it is scored. */
export interface Candidate
  extends Pick<ChangedSymbol, "change" | "previousId" | "signatureChanged" | "changedLines" | "brokenCallers"> {
  symbol: CodeSymbol;
  /** At the merge base, where its history starts. */
  previous: CodeSymbol | undefined;
  /** Absent for a file that is not source. */
  subject: Subject | undefined;
  unknown: Factor[];
  /** The costly part, put off so that git can read history meanwhile. */
  measure(): BlastRadius;
}

/** A complete rename or move changes no behaviour, and neither does layout. */
export function isHarmless({ change, brokenCallers }: Pick<Candidate, "change" | "brokenCallers">): boolean {
  return change === "cosmetic" || ((change === "renamed" || change === "moved") && brokenCallers.length === 0);
}
