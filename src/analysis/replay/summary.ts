import type { Settings } from "../../config/settings.js";
import { compareText, groupBy } from "../../model/collections.js";
import { isAtLeast, LEVELS, type Level } from "../../model/level.js";
import type { Outcomes, Predictor, ReplayedChange, ReplaySummary, Share } from "../../model/replay.js";
import type { Notice } from "../../model/report.js";
import { mean, proportion, rocAuc, rounded } from "../../risk/statistics.js";

const LIST_LENGTH = 10;
const SENIOR_REVIEW_SHARE = 0.1;

/** A replayed change, with what its report said that only the summary needs. */
export interface Replayed {
  change: ReplayedChange;
  /** Old enough to have been fixed. */
  mature: boolean;
  decisions: { path: string; title: string }[];
  riskySymbols: { id: string; score: number }[];
}

const PREDICTORS: Record<Predictor, (change: ReplayedChange) => number> = {
  score: ({ score }) => score,
  blastRadius: ({ points }) => points.blastRadius,
  decisions: ({ points }) => points.decisions,
  history: ({ points }) => points.history,
  linesChanged: ({ linesChanged }) => linesChanged,
  sourceLinesChanged: ({ sourceLinesChanged }) => sourceLinesChanged,
};

export function summarise(replayed: readonly Replayed[], settings: Settings, notices: Notice[]): ReplaySummary {
  const changes = replayed.map(({ change }) => change);
  const shareOf = (test: (change: ReplayedChange) => boolean): Share => {
    const count = changes.filter(test).length;
    return { count, share: rounded(count / changes.length) };
  };
  return {
    changes: changes.length,
    levels: byLevel((level) => shareOf((change) => change.level === level)),
    blocked: shareOf(({ level }) => level !== "low" && settings.approvals[level].count > 0),
    adrReviewNeeded: shareOf(({ adrReviewNeeded }) => adrReviewNeeded),
    decisions: mostFrequent(
      replayed.flatMap(({ decisions }) => decisions),
      ({ path }) => path,
    ).map(([path, same]) => ({ path, title: same[0]?.title ?? path, changes: same.length })),
    months: [...groupBy(changes, ({ date }) => date.slice(0, 7))]
      .sort(([a], [b]) => compareText(a, b))
      .map(([month, inMonth]) => ({
        month,
        changes: inMonth.length,
        meanScore: rounded(mean(inMonth.map(({ score }) => score)), 1),
        levels: byLevel((level) => inMonth.filter((change) => change.level === level).length),
      })),
    riskySymbols: mostFrequent(
      replayed.flatMap(({ riskySymbols }) => riskySymbols),
      ({ id }) => id,
    )
      .map(([id, same]) => ({ id, changes: same.length, highestScore: Math.max(...same.map(({ score }) => score)) }))
      .filter((symbol) => symbol.changes > 1),
    outcomes: outcomesOf(replayed),
    suggestion: suggestLevels(changes, settings.levels),
    notices,
  };
}

function byLevel<T>(value: (level: Level) => T): Record<Level, T> {
  return Object.fromEntries(LEVELS.map((level) => [level, value(level)])) as Record<Level, T>;
}

function mostFrequent<T>(items: readonly T[], keyOf: (item: T) => string): [string, T[]][] {
  return [...groupBy(items, keyOf)]
    .sort(([a, as], [b, bs]) => bs.length - as.length || compareText(a, b))
    .slice(0, LIST_LENGTH);
}

/** A recent change is left out even when it has been fixed, since keeping only those would inflate every rate. */
function outcomesOf(replayed: readonly Replayed[]): Outcomes {
  const withSource = replayed.filter(({ change }) => change.sourceFilesChanged > 0);
  const sample = withSource.filter(({ mature }) => mature).map(({ change }) => change);
  const fixed = sample.filter(({ fixedLater }) => fixedLater);
  const unfixed = sample.filter(({ fixedLater }) => !fixedLater);
  const aucs = Object.entries(PREDICTORS).map(([name, predictor]) => [
    name,
    rocAuc(fixed.map(predictor), unfixed.map(predictor)),
  ]);
  return {
    sample: sample.length,
    fixed: fixed.length,
    tooRecent: withSource.length - sample.length,
    withoutSource: replayed.length - withSource.length,
    byLevel: byLevel((level) => {
      const [changes = 0, hits = 0] = [sample, fixed].map(
        (some) => some.filter((change) => change.level === level).length,
      );
      return { changes, fixed: hits, rate: proportion(hits, changes) };
    }),
    auc: Object.fromEntries(aucs) as Outcomes["auc"],
  };
}

/** Scores come in steps, so many thresholds tie; the one nearest to today's wins. Escalations count at any threshold. */
function suggestLevels(changes: readonly ReplayedChange[], current: Settings["levels"]): ReplaySummary["suggestion"] {
  const shareAt = (high: number): number =>
    changes.filter(({ score, escalatedTo }) => score >= high || isAtLeast(escalatedTo, "high")).length / changes.length;
  const miss = (high: number): number => Math.abs(shareAt(high) - SENIOR_REVIEW_SHARE);
  const thresholds = [
    current.high,
    ...Array.from({ length: 18 }, (_, step) => 10 + 5 * step),
    ...changes.map(({ score }) => score),
  ];
  const [high = current.high] = [...new Set(thresholds)]
    .filter((threshold) => threshold > 1 && threshold < 100)
    .sort((a, b) => miss(a) - miss(b) || Math.abs(a - current.high) - Math.abs(b - current.high) || a - b);
  const medium = current.medium < high ? current.medium : Math.floor(high / 2);
  const critical = current.critical > high ? current.critical : Math.ceil((high + 100) / 2);
  return { levels: { medium, high, critical }, share: rounded(shareAt(high)) };
}
