import { mkdtemp, rm } from "node:fs/promises";
import { join } from "node:path";
import { UserError } from "../model/errors.js";
import type { Environment, GitConfig } from "./environment.js";
import { Git } from "./git.js";
import { Repository } from "./repository.js";

export interface Remote {
  /** `https://github.com`, or an Enterprise Server's address. */
  serverUrl: string;
  /** `owner/name`. */
  path: string;
  token: string;
  /** Waits before a failed fetch is tried again. */
  sleep(milliseconds: number): Promise<void>;
}

export interface PullRefs {
  number: number;
  baseBranch: string;
  head: string;
}

const FETCH_ATTEMPTS = 3;
const BASE_REF = "refs/faultline/base";
const HEAD_REF = "refs/faultline/head";

// Trying again cannot change these answers.
const REFUSED = /couldn't find remote ref|not our ref|not found|could not read Username|error: 40[134]|Authentication/;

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
    await fetch(git, remote, [
      `+refs/heads/${pull.baseBranch}:${BASE_REF}`,
      `+refs/pull/${pull.number}/head:${HEAD_REF}`,
    ]);
    const [base = "", head] = (await git.run(["rev-parse", BASE_REF, HEAD_REF])).split("\n");
    // GitHub moves the pull request's ref a moment before or after its API names the new head.
    if (head !== pull.head) await fetch(git, remote, [`+${pull.head}:${HEAD_REF}`]);
    return await use(await Repository.open(dir, { env }), base);
  } finally {
    await rm(dir, { recursive: true, force: true, maxRetries: 3 });
  }
}

async function fetch(git: Git, remote: Remote, refspecs: string[]): Promise<void> {
  // A server without filters warns and sends the files too.
  const options = ["--quiet", "--no-tags", "--no-recurse-submodules", "--filter=blob:none"];
  for (let attempt = 1; ; attempt++) {
    const { exitCode, stderr } = await git.attempt(["fetch", ...options, "--end-of-options", "origin", ...refspecs]);
    if (exitCode === 0) return;
    if (attempt === FETCH_ATTEMPTS || REFUSED.test(stderr)) {
      throw new UserError(
        `Could not fetch the pull request. Check that the job has \`contents: read\`, and run it again. Git said: ${stderr}`,
      );
    }
    await remote.sleep(1000 * attempt);
  }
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
