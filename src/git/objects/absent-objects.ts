import { remember } from "../../model/collections.js";
import { UserError } from "../../model/errors.js";
import type { Git } from "../process/git.js";
import { readGitSettings } from "../process/git-settings.js";
import { fetchWithRetry } from "../remote/fetch.js";

const lines = (ids: readonly string[]): string => `${ids.join("\n")}\n`;

/** Fetches in turn, so that no object is asked for twice. All that is wanted in the meantime comes in the next fetch. */
class FetchQueue {
  private readonly wanted = new Set<string>();
  private next: Promise<void> | undefined;
  private last: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly git: Git,
    private readonly findAbsent: (git: Git, wanted: readonly string[]) => Promise<string[]>,
  ) {}

  expect(ids: readonly string[]): void {
    for (const id of ids) this.wanted.add(id);
  }

  async fetch(ids: readonly string[]): Promise<void> {
    if (ids.length === 0) return;
    const remote = (await readGitSettings(this.git)).promisor;
    if (remote === undefined) return this.wanted.clear();
    this.expect(ids);
    this.next ??= this.last.then(() => this.fetchWanted(remote));
    this.last = Promise.allSettled([this.next]);
    await this.next;
  }

  private async fetchWanted(remote: string): Promise<void> {
    const wanted = [...this.wanted];
    this.wanted.clear();
    this.next = undefined;
    await fetchObjects(this.git, remote, await this.findAbsent(this.git, wanted));
  }
}

const blobQueues = new WeakMap<Git, FetchQueue>();
const treeQueues = new WeakMap<Git, FetchQueue>();

const blobQueue = (git: Git): FetchQueue => remember(blobQueues, git, () => new FetchQueue(git, absentBlobs));
const treeQueue = (git: Git): FetchQueue => remember(treeQueues, git, () => new FetchQueue(git, absentTrees));

/** In a partial clone, gets those of the blobs that are absent in one fetch. Git would fetch them one by one. */
export function fetchBlobs(git: Git, ids: readonly string[]): Promise<void> {
  return blobQueue(git).fetch(ids);
}

/** The same for the trees of these commits. A tree comes with every tree below it, and with no blob. */
export function fetchTrees(git: Git, commits: readonly string[]): Promise<void> {
  return treeQueue(git).fetch(commits);
}

/** Has these blobs come along with the next that are wanted, so that reading them later costs no round trip. */
export function expectBlobs(git: Git, ids: readonly string[]): void {
  blobQueue(git).expect(ids);
}

/** The same for the trees of these commits. */
export function expectTrees(git: Git, commits: readonly string[]): void {
  treeQueue(git).expect(commits);
}

async function absentBlobs(git: Git, ids: readonly string[]): Promise<string[]> {
  // `--missing` is the one way to ask what is present that no version of git answers by fetching.
  const listed = await git.run(
    ["rev-list", "--objects", "--no-object-names", "--missing=allow-any", "--ignore-missing", "--stdin"],
    { input: lines(ids) },
  );
  const present = new Set(listed.split("\n"));
  return ids.filter((id) => !present.has(id));
}

async function absentTrees(git: Git, commits: readonly string[]): Promise<string[]> {
  const listed = await git.run(
    ["rev-list", "--objects", "--no-object-names", "--no-walk", "--filter=tree:1", "--missing=print", "--stdin"],
    { input: lines(commits) },
  );
  return listed.match(/(?<=^\?)\w+/gm) ?? [];
}

async function fetchObjects(git: Git, remote: string, ids: readonly string[]): Promise<void> {
  if (ids.length === 0) return;
  const { exitCode, stderr } = await fetchWithRetry(
    git,
    ["--no-write-fetch-head", "--filter=blob:none", "--stdin", "--end-of-options", remote],
    { input: lines(ids), config: [["fetch.negotiationAlgorithm", "noop"]] },
  );
  if (exitCode !== 0) {
    throw new UserError(
      `This partial clone lacks files that could not be fetched from "${remote}". Check that it can be reached, or use a full clone. Git said: ${stderr}`,
    );
  }
}
