import { expect, test } from "vitest";
import { DEFAULT_SETTINGS } from "../../src/config/settings.js";
import { levelOf, pointsFor } from "../../src/risk/score.js";

test.each([
  [0, 0, 0, 0],
  [1, 10, 15, 10],
  [2, 10, 15, 10],
  [3, 10, 25, 18],
  [5, 10, 25, 18],
  [6, 25, 35, 25],
  [20, 25, 35, 25],
  [21, 40, 35, 25],
])(
  "a count of %i earns %i for callers, %i for decisions and %i for past issues",
  (count, blastRadius, decisions, history) => {
    expect(pointsFor({ blastRadius: count, decisions: count, history: count })).toEqual({
      blastRadius,
      decisions,
      history,
    });
  },
);

test("each level starts at its threshold", () => {
  const levels = [0, 19, 20, 44, 45, 69, 70, 100].map((score) => levelOf(score, DEFAULT_SETTINGS.levels));
  expect(levels).toEqual(["low", "low", "medium", "medium", "high", "high", "critical", "critical"]);
});
