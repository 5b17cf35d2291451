import picomatch from "picomatch";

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
  return (path) => matches(path);
}

/** A path as a glob, such as one with a route's `[id]` or `(group)`. */
export function literalGlob(path: string): string {
  return path.replace(/[[\](){}]/g, "\\$&");
}
