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

export function replayHeadline({ summary }: Replay): string {
  return `The gate would have held ${summary.blocked.count} of ${counted(summary.changes, "change")} (${percent(summary.blocked.share)})`;
}

export function describePeriod({ changes, summary: { adrReviewNeeded } }: Replay): string {
  const [from, to] = [changes.at(-1), changes[0]].map((change) => change?.date.slice(0, 10));
  return `From ${from} to ${to}. ADR review would have been asked for on ${adrReviewNeeded.count} (${percent(adrReviewNeeded.share)}).`;
}

export function describeSample({ sample, fixed, tooRecent, withoutSource }: Outcomes): string {
  const leftOut = `${withoutSource} without source code and ${tooRecent} from the last ${DAYS_TO_BE_FIXED} days`;
  return `A later fix repaired lines of ${fixed} of ${counted(sample, "change")}. Left out: ${leftOut}.`;
}

export function describeSuggestion({ suggestion }: ReplaySummary): string {
  return `These thresholds come closest to sending 10% of changes to senior review; they send ${percent(suggestion.share)}. Paste them into .github/faultline.yml:`;
}

export function suggestedConfiguration({ suggestion: { levels } }: ReplaySummary): string {
  return `levels: { medium: ${levels.medium}, high: ${levels.high}, critical: ${levels.critical} }`;
}
