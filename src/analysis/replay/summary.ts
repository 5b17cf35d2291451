import type { Settings } from "../../config/settings.js";
import { compareText, groupBy, sumOf } from "../../model/collections.js";
import { LEVELS, type Level } from "../../model/level.js";
import type { Outcomes, Predictor, ReplayedChange, ReplaySummary, Share } from "../../model/replay.js";
import type { Notice } from "../../model/report.js";
import { mean, proportion, rocAuc, rounded } from "../../risk/statistics.js";
import type { Replayed } from "./replayed-change.js";
import { suggestLevels } from "./thresholds.js";

const LIST_LENGTH = 10;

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
  const reverted = changes.filter(({ revertedLater }) => revertedLater);
  const shareOf = (test: (change: ReplayedChange) => boolean): Share => {
    const count = changes.filter(test).length;
    return { count, share: rounded(count / changes.length) };
  };
  return {
    changes: changes.length,
    levels: byLevel((level) => shareOf((change) => change.level === level)),
    blocked: shareOf(({ held }) => held),
    checks: countByCheck(changes),
    reverted: { count: reverted.length, held: reverted.filter(({ held }) => held).length },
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

/** The checks that held most changes first. */
function countByCheck(changes: readonly ReplayedChange[]): ReplaySummary["checks"] {
  const found = changes.flatMap((change) => change.findings.map((finding) => ({ change, ...finding })));
  const changesOf = (some: typeof found): number => new Set(some.map(({ change }) => change)).size;
  return [...groupBy(found, ({ check }) => check)]
    .map(([check, own]) => ({
      check,
      findings: sumOf(own, ({ count }) => count),
      changes: changesOf(own),
      held: changesOf(own.filter(({ change, level }) => change.held && level === change.level)),
    }))
    .sort((a, b) => b.held - a.held || b.changes - a.changes || compareText(a.check, b.check));
}
