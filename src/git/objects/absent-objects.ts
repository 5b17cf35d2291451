import { UserError } from "../../model/errors.js";
import type { Git } from "../process/git.js";
import { readGitSettings } from "../process/git-settings.js";
import { fetchWithRetry } from "../remote/fetch.js";

type Queues = WeakMap<Git, Promise<void>>;

const blobFetches: Queues = new WeakMap();
const treeFetches: Queues = new WeakMap();

const lines = (ids: readonly string[]): string => `${ids.join("\n")}\n`;

/** In a partial clone, gets those of the blobs that are absent in one fetch. Git would fetch them one by one. */
export function fetchBlobs(git: Git, ids: readonly string[]): Promise<void> {
  return fetchInTurn(git, blobFetches, ids, async () => {
    // `--missing` is the one way to ask what is present that no version of git answers by fetching.
    const listed = await git.run(
      ["rev-list", "--objects", "--no-object-names", "--missing=allow-any", "--ignore-missing", "--stdin"],
      { input: lines(ids) },
    );
    const present = new Set(listed.split("\n"));
    return ids.filter((id) => !present.has(id));
  });
}

/** The same for the trees of these commits. A tree comes with every tree below it, and with no blob. */
export function fetchTrees(git: Git, commits: readonly string[]): Promise<void> {
  return fetchInTurn(git, treeFetches, commits, async () => {
    const listed = await git.run(
      ["rev-list", "--objects", "--no-object-names", "--no-walk", "--filter=tree:1", "--missing=print", "--stdin"],
      { input: lines([...new Set(commits)]) },
    );
    return listed.match(/(?<=^\?)\w+/gm) ?? [];
  });
}

/** In turn, so that two batches never ask for the same object. */
async function fetchInTurn(
  git: Git,
  queues: Queues,
  wanted: readonly string[],
  findAbsent: () => Promise<string[]>,
): Promise<void> {
  if (wanted.length === 0) return;
  const remote = (await readGitSettings(git)).promisor;
  if (remote === undefined) return;
  const fetch = async (): Promise<void> => fetchObjects(git, remote, await findAbsent());
  const turn = (queues.get(git) ?? Promise.resolve()).then(fetch, fetch);
  queues.set(git, turn);
  await turn;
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
