import {
  DAYS_TO_BE_FIXED,
  type Estimate,
  type Outcomes,
  type Predictor,
  type Replay,
  type ReplaySummary,
} from "../../model/replay.js";
import { counted } from "../../model/text.js";

export const PREDICTOR_NAMES: Record<Predictor, string> = {
  score: "Score",
  blastRadius: "Callers",
  decisions: "Decisions",
  history: "Past fixes",
  linesChanged: "Lines changed",
  sourceLinesChanged: "Source lines changed",
};

export const AUC_MEANING =
  "The AUC is the chance that a change which was fixed later ranks above one which was not: 0.5 is a coin toss. Ranges are 95% confidence intervals.";

export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

export function describeRate(rate: Estimate | null): string {
  return rate ? `${percent(rate.value)} (${percent(rate.low)} to ${percent(rate.high)})` : "no changes";
}

export function describeAuc(auc: Estimate | null): string {
  return auc ? `${auc.value.toFixed(2)} (${auc.low.toFixed(2)} to ${auc.high.toFixed(2)})` : "too few changes";
}

/** Whether the sample lets any predictor be measured. */
export function hasPredictions({ auc }: Outcomes): boolean {
  return Object.values(auc).some(Boolean);
}

export function replayHeadline({ summary }: Replay): string {
  return `The gate would have held ${summary.blocked.count} of ${counted(summary.changes, "change")} (${percent(summary.blocked.share)})`;
}

export function describePeriod({ changes, summary: { adrReviewNeeded } }: Replay): string {
  const [from, to] = [changes.at(-1), changes[0]].map((change) => change?.date.slice(0, 10));
  if (adrReviewNeeded.count === 0) return `From ${from} to ${to}.`;
  return `From ${from} to ${to}. ADR review would have been asked for on ${adrReviewNeeded.count} (${percent(adrReviewNeeded.share)}).`;
}

export function describeSample({ sample, fixed, tooRecent, withoutSource }: Outcomes): string {
  const leftOut = `${withoutSource} without source code and ${tooRecent} from the last ${DAYS_TO_BE_FIXED} days`;
  return `A later fix repaired lines of ${fixed} of ${counted(sample, "change")}. Left out: ${leftOut}.`;
}

export function describeReverts({ reverted: { count, held }, blocked }: ReplaySummary): string {
  if (count === 0) return "None of these changes was reverted later.";
  const chance = `It holds ${percent(blocked.share)} of all changes.`;
  return `Of ${counted(count, "change")} reverted later, the gate would have held ${held}. ${chance}`;
}

export function describeSuggestion({ suggestion: { basis, share } }: ReplaySummary): string {
  if (basis === "too-few-changes") return "These are too few changes to suggest thresholds. Replay at least 50.";
  if (basis === "none-better") {
    return `Today's thresholds send ${percent(share)} of changes to senior review. These changes give no ground for others.`;
  }
  return `These thresholds come closest to sending 10% of changes to senior review; they send ${percent(share)}. Paste them into .github/faultline.yml:`;
}

/** Undefined when there is nothing to change. */
export function suggestedConfiguration({ suggestion: { levels, basis } }: ReplaySummary): string | undefined {
  if (basis !== "nearer") return undefined;
  return `levels: { medium: ${levels.medium}, high: ${levels.high}, critical: ${levels.critical} }`;
}
