import { setTimeout } from "node:timers/promises";
import type { Git, GitResult, RunOptions } from "../process/git.js";

export type Sleep = (milliseconds: number) => Promise<void>;

const ATTEMPTS = 3;

// A fetch reports its progress about once a second, so this long without a word is a server that does not answer.
const SILENCE_MS = 30_000;
const SILENT_ATTEMPTS = 2;
// Fetches that were queued behind one that gave up would each wait as long again.
const REST_MS = 60_000;

const PROGRESS = /^(remote: )?([A-Z]\w+ (objects|deltas|connectivity)|Total \d)|^From |^ [*+ ] /;

const gaveUpAt = new WeakMap<Git, number>();

const SILENT: GitResult = {
  exitCode: -1,
  stdout: Buffer.alloc(0),
  stderr: `The server sent nothing for ${SILENCE_MS / 1000} seconds.`,
  timedOut: true,
};

// Trying again cannot change these answers.
const REFUSED =
  /couldn't find remote ref|not our ref|not found|does not appear to be a git repository|could not read Username|error: 40[134]|Authentication|Permission denied/;

/** Runs `git fetch` without tags or submodules, and repeats it after a failure that may pass. Gives the last result. */
export async function fetchWithRetry(
  git: Git,
  args: readonly string[],
  { sleep = setTimeout, ...options }: RunOptions & { sleep?: Sleep },
): Promise<GitResult> {
  if (Date.now() - (gaveUpAt.get(git) ?? 0) < REST_MS) return SILENT;
  const command = ["fetch", "--progress", "--no-tags", "--recurse-submodules=no", ...args];
  for (let attempt = 1; ; attempt++) {
    const result = await git.attempt(command, { ...options, silenceMs: SILENCE_MS });
    if (result.timedOut && attempt >= SILENT_ATTEMPTS) {
      gaveUpAt.set(git, Date.now());
      return SILENT;
    }
    const stderr = withoutProgress(result.stderr);
    if (result.exitCode === 0 || attempt === ATTEMPTS || REFUSED.test(stderr)) return { ...result, stderr };
    await sleep(1000 * attempt);
  }
}

function withoutProgress(stderr: string): string {
  const lines = stderr.split(/[\r\n]+/);
  return lines.filter((line) => !PROGRESS.test(line)).join("\n");
}
