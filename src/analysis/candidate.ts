import type { ChangedSymbol } from "../model/report.js";
import type { MeasuredSymbol } from "./assessor.js";
import type { BlastRadius } from "./blast-radius.js";

/** A changed symbol before it is scored. */
export interface Candidate
  extends Omit<MeasuredSymbol, "blastRadius">,
    Pick<ChangedSymbol, "change" | "previousId" | "signatureChanged" | "changedLines" | "brokenCallers"> {
  /** Layout, or a rename or move that every reference followed. It earns no points. */
  harmless: boolean;
  /** The costly part, put off so that git can read history meanwhile. */
  measure(): BlastRadius;
}
