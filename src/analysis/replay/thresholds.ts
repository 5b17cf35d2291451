import type { Settings } from "../../config/settings.js";
import { isAtLeast } from "../../model/level.js";
import type { ReplayedChange, ReplaySummary } from "../../model/replay.js";
import { proportion, rounded } from "../../risk/statistics.js";

const SENIOR_REVIEW_SHARE = 0.1;
const LEAST_CHANGES = 50;

/**
 * Today's thresholds stay unless the changes show that they miss a tenth, beyond chance, and others come nearer.
 * Findings count at any threshold.
 */
export function suggestLevels(
  changes: readonly ReplayedChange[],
  current: Settings["levels"],
): ReplaySummary["suggestion"] {
  const sentAt = (high: number): number =>
    changes.filter(({ score, escalatedTo }) => score >= high || isAtLeast(escalatedTo, "high")).length;
  const shareAt = (high: number): number => sentAt(high) / Math.max(1, changes.length);
  const keep = (basis: ReplaySummary["suggestion"]["basis"]) => ({
    levels: current,
    share: rounded(shareAt(current.high)),
    basis,
  });
  const today = proportion(sentAt(current.high), changes.length);
  if (!today || changes.length < LEAST_CHANGES) return keep("too-few-changes");
  if (today.low <= SENIOR_REVIEW_SHARE && SENIOR_REVIEW_SHARE <= today.high) return keep("none-better");

  // Scores come in steps, so many thresholds tie. The one nearest to today's wins.
  const miss = (high: number): number => Math.abs(shareAt(high) - SENIOR_REVIEW_SHARE);
  const steps = Array.from({ length: 18 }, (_, step) => 10 + 5 * step);
  const [high = current.high] = [...new Set([current.high, ...steps, ...changes.map(({ score }) => score)])]
    .filter((threshold) => threshold > 1 && threshold < 100)
    .sort((a, b) => miss(a) - miss(b) || Math.abs(a - current.high) - Math.abs(b - current.high) || a - b);
  if (high === current.high) return keep("none-better");
  const medium = current.medium < high ? current.medium : Math.floor(high / 2);
  const critical = current.critical > high ? current.critical : Math.ceil((high + 100) / 2);
  return { levels: { medium, high, critical }, share: rounded(shareAt(high)), basis: "nearer" };
}
