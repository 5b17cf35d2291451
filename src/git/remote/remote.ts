import { mkdtemp, rm } from "node:fs/promises";
import { join } from "node:path";
import { UserError } from "../../model/errors.js";
import type { Environment, GitConfig } from "../process/environment.js";
import { Git } from "../process/git.js";
import { Repository } from "../repository.js";
import { fetchWithRetry, type Sleep } from "./fetch.js";

export interface Remote {
  /** `https://github.com`, or an Enterprise Server's address. */
  serverUrl: string;
  /** `owner/name`. */
  path: string;
  token: string;
  /** Waits before a failed fetch is tried again. */
  sleep: Sleep;
}

export interface PullRefs {
  number: number;
  baseBranch: string;
  head: string;
}

const BASE_REF = "refs/faultline/base";
const HEAD_REF = "refs/faultline/head";

/** The token as git sends it, which a log must hide too. */
export function basicCredentials(token: string): string {
  return Buffer.from(`x-access-token:${token}`).toString("base64");
}

/**
 * Fetches a pull request and its base branch into a private bare repository under `parent`, lends it to `use`
 * and removes it. It has every commit and tree, and gets files as they are read. A checkout is never used:
 * it is usually one commit deep, and a filtered fetch would mark it as partial for good.
 */
export async function withPullRequest<T>(
  remote: Remote,
  pull: PullRefs,
  parent: string,
  use: (repository: Repository, base: string) => Promise<T>,
): Promise<T> {
  const dir = await mkdtemp(join(parent, "faultline-git-"));
  try {
    const env = environmentFor(remote);
    const git = new Git(dir, env);
    await git.run(["init", "--quiet", "--bare"]);
    await git.run(["remote", "add", "origin", `${remote.serverUrl}/${remote.path}`]);
    const base = await fetchRefs(git, remote, pull);
    return await use(await Repository.open(dir, { env }), base);
  } finally {
    await rm(dir, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** Gives the commit at the tip of the base branch. */
async function fetchRefs(git: Git, { sleep }: Remote, pull: PullRefs): Promise<string> {
  const fetch = (head: string) => {
    const refspecs = [`+refs/heads/${pull.baseBranch}:${BASE_REF}`, `+${head}:${HEAD_REF}`];
    // A server without filters warns and sends the files too.
    return fetchWithRetry(git, ["--filter=blob:none", "--end-of-options", "origin", ...refspecs], { sleep });
  };
  const tipOf = async (ref: string) => (await git.run(["rev-parse", ref])).trim();
  const pullRef = `refs/pull/${pull.number}/head`;
  let result = await fetch(pullRef);
  // GitHub creates and moves the pull request's ref a moment before or after its API names the head.
  const outOfStep =
    result.exitCode === 0
      ? (await tipOf(HEAD_REF)) !== pull.head
      : result.stderr.includes(`couldn't find remote ref ${pullRef}`);
  if (outOfStep) result = await fetch(pull.head);
  if (result.exitCode === 0) return tipOf(BASE_REF);
  throw new UserError(
    `Could not fetch the pull request. Check that the job has \`contents: read\`, and run it again. Git said: ${result.stderr}`,
  );
}

/** The token travels in the environment, so that it is in no argument list and no file. */
function environmentFor({ serverUrl, token }: Remote): Environment {
  const header = `http.${serverUrl}/.extraheader`;
  const config: GitConfig = [
    // The empty value drops any header that the machine's own configuration would send beside ours.
    [header, ""],
    [header, `AUTHORIZATION: basic ${basicCredentials(token)}`],
    // A stalled transfer must fail, or the gate would hang with it.
    ["http.lowSpeedLimit", "1"],
    ["http.lowSpeedTime", "300"],
    ["safe.bareRepository", "all"],
  ];
  const entries = config.flatMap(([key, value], index) => [
    [`GIT_CONFIG_KEY_${index}`, key],
    [`GIT_CONFIG_VALUE_${index}`, value],
  ]);
  return { GCM_INTERACTIVE: "Never", GIT_CONFIG_COUNT: String(config.length), ...Object.fromEntries(entries) };
}
