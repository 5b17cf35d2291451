import { setTimeout } from "node:timers/promises";
import type { Git, GitResult, RunOptions } from "../process/git.js";

export type Sleep = (milliseconds: number) => Promise<void>;

const ATTEMPTS = 3;

// Trying again cannot change these answers.
const REFUSED =
  /couldn't find remote ref|not our ref|not found|does not appear to be a git repository|could not read Username|error: 40[134]|Authentication|Permission denied/;

/** Runs `git fetch` without tags or submodules, and repeats it after a failure that may pass. Gives the last result. */
export async function fetchWithRetry(
  git: Git,
  args: readonly string[],
  { sleep = setTimeout, ...options }: RunOptions & { sleep?: Sleep },
): Promise<GitResult> {
  for (let attempt = 1; ; attempt++) {
    const result = await git.attempt(["fetch", "--quiet", "--no-tags", "--recurse-submodules=no", ...args], options);
    if (result.exitCode === 0 || attempt === ATTEMPTS || REFUSED.test(result.stderr)) return result;
    await sleep(1000 * attempt);
  }
}
