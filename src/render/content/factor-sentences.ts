import type { AssessedSymbol, Factor } from "../../model/report.js";
import { capitalised, counted } from "../../model/text.js";
import { evidenceCount, FACTOR_NAMES } from "./wording.js";

const NOUNS: Record<Factor, string> = { blastRadius: "caller", decisions: "governing decision", history: "past issue" };

/** One short sentence for each factor: "15 callers, 2 direct (+25)." */
export function factorSentences(symbol: AssessedSymbol): string[] {
  return (Object.keys(NOUNS) as Factor[]).map((factor) => {
    const count = evidenceCount(symbol, factor);
    const unknown = symbol.unknown.includes(factor);
    if (count === 0 && !unknown && factor === "blastRadius" && symbol.possibleCallers > 0)
      return `${counted(symbol.possibleCallers, "possible caller")}, none certain (+0).`;
    if (count === 0)
      return unknown ? `${capitalised(FACTOR_NAMES[factor])} unknown (+0).` : `No ${NOUNS[factor]}s (+0).`;
    const direct = factor === "blastRadius" ? `, ${symbol.callers.filter(({ hop }) => hop === 1).length} direct` : "";
    return `${unknown ? "At least " : ""}${counted(count, NOUNS[factor])}${direct} (+${symbol.points[factor]}).`;
  });
}
