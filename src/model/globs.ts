import picomatch from "picomatch";
import { UserError } from "./errors.js";
import { withinTimeLimit } from "./time-limit.js";

// Matching takes a power of the path's length: four wildcards in one name, or seven in all. A repeated group is worse.
const MAY_BACKTRACK = /(?:\*[^*/]+){3}\*|(?:\*[^*]+){6}\*|[*+]\(/;

/** Matches repository paths against globs. A pattern that names a folder covers everything under it. */
export function globMatcher(patterns: readonly string[]): (path: string) => boolean {
  const globs = patterns
    .map((pattern) =>
      pattern
        .trim()
        .replace(/^\.?\//, "")
        .replace(/\/+$/, ""),
    )
    .filter((pattern) => pattern !== "");
  if (globs.length === 0) return () => false;
  const folders = globs.filter((glob) => !glob.endsWith("*")).map((glob) => `${glob}/**`);
  const matches = picomatch([...globs, ...folders], { dot: true, nonegate: true, flags: "s" });
  const slow = globs.find((glob) => MAY_BACKTRACK.test(glob));
  if (slow === undefined) return (path) => matches(path);
  return (path) => {
    const isMatch = withinTimeLimit(() => matches(path));
    if (isMatch !== undefined) return isMatch;
    throw new UserError(`The glob "${slow}" takes too long to match "${path}". Write it with fewer wildcards.`);
  };
}

/** A path as a glob, such as one with a route's `[id]` or `(group)`. */
export function literalGlob(path: string): string {
  return path.replace(/[[\](){}]/g, "\\$&");
}
