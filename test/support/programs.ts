import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe } from "vitest";

/** The path of the first of these programs that is on the PATH. */
export function findProgram(...names: string[]) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/**
 * A `describe` for tests that need a program other than Node and git, under any of these names.
 * Without it they are skipped with a message, except in CI, where they run and fail.
 */
export function describeWithProgram(...names: string[]) {
  return (title: string, suite: () => void) => {
    const skipped = !findProgram(...names) && !process.env.CI;
    if (skipped) process.stderr.write(`Skipping "${title}": ${names[0]} is not on the PATH.\n`);
    describe.skipIf(skipped)(title, suite);
  };
}
