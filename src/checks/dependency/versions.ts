export type Step = "major" | "unstable" | "down" | "small";

// Calendar versions, such as those of time zone data, promise nothing about compatibility.
const LEAST_YEAR = 1000;

/** Goes by the least version that each side allows. */
export function stepBetween(from: string, to: string): Step {
  const [old, now] = [from, to].map(numbersIn);
  if (!old || !now) return "small";
  const place = old.findIndex((number, position) => position < now.length && number !== now[position]);
  if (place < 0) return "small";
  // A wider range, such as `>=1.0` after `==1.4`, still takes the newest.
  if ((now[place] as number) < (old[place] as number)) return /^>|\|\|/.test(to) ? "small" : "down";
  if (place === 0) return (old[0] as number) < LEAST_YEAR ? "major" : "small";
  return place === 1 && old[0] === 0 ? "unstable" : "small";
}

function numbersIn(range: string): number[] | undefined {
  const lowerBounds = range.replace(/(?:<=?|!=)\s*[\w.*]+/g, "");
  return /(?<![\w.${-])v?(\d+(?:\.\d+)*)(?![\d]*[a-f]\w{5})/.exec(lowerBounds)?.[1]?.split(".").map(Number);
}

/** Without the signs that only pin it. */
export function shortVersion(range: string): string {
  return range.replace(/^(?:==?|[\^~]|v(?=\d))/, "");
}
