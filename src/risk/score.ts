import type { Settings } from "../config/settings.js";
import type { Level } from "../model/level.js";
import type { Factor, Points } from "../model/report.js";

/** For each factor, from the top band down: the least count, and its points. */
const BANDS: Record<Factor, readonly (readonly [count: number, points: number])[]> = {
  blastRadius: [
    [21, 40],
    [6, 25],
    [1, 10],
  ],
  decisions: [
    [6, 35],
    [3, 25],
    [1, 15],
  ],
  history: [
    [6, 25],
    [3, 18],
    [1, 10],
  ],
};

/** With more callers than this, the points cannot rise. */
export const ENOUGH_CALLERS = 20;

export function pointsFor(counts: Record<Factor, number>): Points {
  const band = (factor: Factor): number => BANDS[factor].find(([least]) => counts[factor] >= least)?.[1] ?? 0;
  return { blastRadius: band("blastRadius"), decisions: band("decisions"), history: band("history") };
}

export function scoreOf({ blastRadius, decisions, history }: Points): number {
  return blastRadius + decisions + history;
}

export function levelOf(score: number, levels: Settings["levels"]): Level {
  return (["critical", "high", "medium"] as const).find((level) => score >= levels[level]) ?? "low";
}
