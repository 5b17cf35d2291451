import type { ChangedSymbol } from "../model/report.js";
import type { BlastRadius } from "./blast-radius.js";
import type { Findings } from "./evidence.js";

/** A changed symbol before it is scored. */
export interface Candidate
  extends Omit<Findings, "blastRadius">,
    Pick<ChangedSymbol, "change" | "previousId" | "signatureChanged" | "changedLines" | "brokenCallers"> {
  /** The costly part, put off so that git can read history meanwhile. */
  measure(): BlastRadius;
}

/** A complete rename or move changes no behaviour, and neither does layout. */
export function isHarmless({ change, brokenCallers }: Pick<Candidate, "change" | "brokenCallers">): boolean {
  return change === "cosmetic" || ((change === "renamed" || change === "moved") && brokenCallers.length === 0);
}
