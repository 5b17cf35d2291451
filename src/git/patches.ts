import type { Git } from "./git.js";
import type { CommitPair } from "./log.js";

export interface Hunk {
  /** How many lines of the old file come before it. */
  offset: number;
  deleted: string[];
  added: number;
}

/** The difference between two blobs. The id of a side that does not exist is all zeros. */
export interface Patch {
  before: string;
  after: string;
  hunks: Hunk[];
}

// Bounds the text that is held at once.
const PAIRS_PER_BATCH = 50;

const COMMAND = ["diff-tree", "--stdin", "--always", "-r", "-p", "-M", "--unified=0", "--full-index", "--no-color"];
const NO_PROGRAMS = ["--no-ext-diff", "--no-textconv"];

/** The patches of each pair, in the order given. */
export async function* readPatches(git: Git, pairs: readonly CommitPair[]): AsyncGenerator<Patch[]> {
  for (let start = 0; start < pairs.length; start += PAIRS_PER_BATCH) {
    const input = pairs.slice(start, start + PAIRS_PER_BATCH).map(({ commit, parent }) => `${commit} ${parent}\n`);
    yield* parsePatches(await git.run([...COMMAND, ...NO_PROGRAMS], { input: input.join("") }));
  }
}

/** Every line of a file starts with `+` or `-` here, so none can pass for a header. Paths are never needed. */
export function parsePatches(output: string): Patch[][] {
  const commits: Patch[][] = [];
  let hunk: Hunk | undefined;
  for (const line of output.split("\n")) {
    if (line.startsWith("-")) hunk?.deleted.push(line.slice(1));
    if (/^[-+\\]/.test(line)) continue;
    hunk = undefined;
    const [, before, after] = /^index (\w+)\.\.(\w+)/.exec(line) ?? [];
    const [, first, count = "1", added = "1"] = /^@@ -(\d+)(?:,(\d+))? \+\d+(?:,(\d+))? @@/.exec(line) ?? [];
    if (/^[0-9a-f]{40,}$/.test(line)) commits.push([]);
    else if (before && after) commits.at(-1)?.push({ before, after, hunks: [] });
    else if (first) {
      hunk = { offset: Number(first) - (count === "0" ? 0 : 1), deleted: [], added: Number(added) };
      commits.at(-1)?.at(-1)?.hunks.push(hunk);
    }
  }
  return commits;
}
