import type { Estimate } from "../model/replay.js";
import { countUpTo } from "../model/text.js";

const Z_95 = 1.96;

export function rounded(value: number, digits = 3): number {
  return Number(value.toFixed(digits));
}

export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

function estimate(value: number, centre: number, margin: number): Estimate {
  return {
    value: rounded(value),
    low: rounded(Math.max(0, centre - margin)),
    high: rounded(Math.min(1, centre + margin)),
  };
}

/** With Wilson's interval, which holds for small samples and for rates near 0. */
export function proportion(hits: number, total: number): Estimate | null {
  if (total === 0) return null;
  const rate = hits / total;
  const spread = Z_95 ** 2 / total;
  const margin = Math.sqrt(spread * rate * (1 - rate) + spread ** 2 / 4);
  return estimate(rate, (rate + spread / 2) / (1 + spread), margin / (1 + spread));
}

/** The chance that a positive outranks a negative, a tie counting half, with DeLong's interval. Values are whole numbers. */
export function rocAuc(positives: readonly number[], negatives: readonly number[]): Estimate | null {
  if (positives.length < 2 || negatives.length < 2) return null;
  const placements = (values: readonly number[], among: readonly number[]): number[] => {
    const sorted = among.toSorted((a, b) => a - b);
    return values.map((value) => (countUpTo(sorted, value - 1) + countUpTo(sorted, value)) / 2 / sorted.length);
  };
  const varianceOfMean = (values: number[]): number => {
    const centre = mean(values);
    return mean(values.map((value) => (value - centre) ** 2)) / (values.length - 1);
  };
  const ahead = placements(positives, negatives);
  const error = Math.sqrt(varianceOfMean(ahead) + varianceOfMean(placements(negatives, positives)));
  return estimate(mean(ahead), mean(ahead), Z_95 * error);
}
