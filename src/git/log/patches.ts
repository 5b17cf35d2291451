import { type Git, GitFailure } from "../process/git.js";
import type { CommitPair } from "./commits.js";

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

/**
 * The patches of each pair, in the order given.
 * @param essential The paths to make do with when git cannot compare all of a pair's files, as when a
 *   clone lacks a large binary.
 */
export async function* readPatches(
  git: Git,
  pairs: readonly CommitPair[],
  essential: (pair: CommitPair) => readonly string[],
): AsyncGenerator<Patch[]> {
  const read = async (batch: readonly CommitPair[], paths: readonly string[] = []): Promise<Patch[][]> => {
    const input = batch.map(({ commit, parent }) => `${commit} ${parent}\n`).join("");
    return parsePatches(await git.run([...COMMAND, ...NO_PROGRAMS, "--", ...paths], { input }));
  };
  const readPatiently = (batch: readonly CommitPair[]): Promise<Patch[][]> =>
    read(batch).catch(async (error) => {
      if (!(error instanceof GitFailure)) throw error;
      if (batch.length > 1)
        return (
          await Promise.all([batch.slice(0, batch.length >> 1), batch.slice(batch.length >> 1)].map(readPatiently))
        ).flat();
      const paths = batch.flatMap(essential);
      return paths.length > 0 ? read(batch, paths) : [[]];
    });
  for (let start = 0; start < pairs.length; start += PAIRS_PER_BATCH) {
    yield* await readPatiently(pairs.slice(start, start + PAIRS_PER_BATCH));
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
