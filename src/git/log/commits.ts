import { fetchTrees } from "../objects/absent-objects.js";
import { isRegularFile } from "../objects/listing.js";
import { batches } from "../process/batches.js";
import type { Git } from "../process/git.js";

export interface Commit {
  id: string;
  parents: string[];
  /** When it was committed, in seconds. */
  time: number;
  /** When it was written, which a cherry-pick keeps. */
  authorTime: number;
  message: string;
}

/** The blob ids of a regular file on both sides of a commit. A side on which it does not exist is absent. */
export interface FileEdit {
  path: string;
  before: string | undefined;
  after: string | undefined;
}

export interface CommitPair {
  commit: string;
  parent: string;
}

// Below this, starting another process costs more than it saves.
const PAIRS_PER_PROCESS = 2000;

/** `tip` and its ancestors back to a time in seconds, by id. It reads no trees and no blobs. */
export async function readCommits(git: Git, tip: string, since: number): Promise<Map<string, Commit>> {
  const limit = since > 0 ? [`--max-age=${Math.floor(since)}`] : [];
  return listCommits(git, tip, limit);
}

/** `tip` and its first parents, newest first. */
export async function readFirstParents(git: Git, tip: string, count: number): Promise<Commit[]> {
  return [...(await listCommits(git, tip, ["--first-parent", `--max-count=${count}`])).values()];
}

/** Those of `tip` and its first parents whose message matches an extended regular expression, in any letter case. */
export async function readFirstParentsSaying(git: Git, tip: string, pattern: string): Promise<Commit[]> {
  const filter = ["--first-parent", "--extended-regexp", "--regexp-ignore-case", `--grep=${pattern}`];
  return [...(await listCommits(git, tip, filter)).values()];
}

/** `Name <address>` by commit id. */
export async function readAuthors(git: Git, ids: readonly string[]): Promise<Map<string, string>> {
  const input = ids.map((id) => `${id}\n`).join("");
  const output = await git.run(["rev-list", "--no-walk", "--stdin", "--format=%an <%ae>"], { input });
  return new Map([...output.matchAll(/^commit (\w+)\n(.*)/gm)].map(([, id = "", author = ""]) => [id, author]));
}

async function listCommits(git: Git, tip: string, limit: readonly string[]): Promise<Map<string, Commit>> {
  const format = ["--encoding=UTF-8", "--format=%x00%H %ct %at %P%x00%B%x00"];
  return parseCommits(await git.run(["rev-list", ...limit, ...format, "--end-of-options", tip, "--"]));
}

export function parseCommits(output: string): Map<string, Commit> {
  const fields = output.split("\0");
  const commits = new Map<string, Commit>();
  for (let at = 1; at + 1 < fields.length; at += 3) {
    const [id = "", time, authorTime, ...parents] = (fields[at] as string).split(" ");
    const message = fields[at + 1] as string;
    commits.set(id, {
      id,
      parents: parents.filter(Boolean),
      time: Number(time),
      authorTime: Number(authorTime),
      message,
    });
  }
  return commits;
}

/** The files that differ within each pair, in the order given. It reads trees and no blobs. */
export async function readFileEdits(git: Git, pairs: readonly CommitPair[]): Promise<FileEdit[][]> {
  await fetchTrees(
    git,
    pairs.flatMap(({ commit, parent }) => [commit, parent]),
  );
  const command = ["diff-tree", "--stdin", "--always", "-r", "-z", "--raw", "--no-abbrev", "--no-renames"];
  const outputs = await Promise.all(
    batches(pairs, PAIRS_PER_PROCESS).map((batch) =>
      git.run(command, { input: batch.map(({ commit, parent }) => `${commit} ${parent}\n`).join("") }),
    ),
  );
  return outputs.flatMap(parseFileEdits);
}

/** Each commit's id is followed by two fields for each file: `:MODE MODE ID ID STATUS`, and the path. */
export function parseFileEdits(output: string): FileEdit[][] {
  const fields = output.split("\0");
  const commits: FileEdit[][] = [];
  for (let at = 0; at < fields.length - 1; at++) {
    const field = fields[at] as string;
    if (!field.startsWith(":")) {
      commits.push([]);
      continue;
    }
    const [oldMode = "", newMode = "", oldId, newId] = field.slice(1).split(" ");
    const path = fields[++at] as string;
    const before = isRegularFile(oldMode) ? oldId : undefined;
    const after = isRegularFile(newMode) ? newId : undefined;
    if (before !== after) commits.at(-1)?.push({ path, before, after });
  }
  return commits;
}
