import { mkdtemp } from "node:fs/promises";
import { join } from "node:path";
import { fetchTrees } from "../objects/absent-objects.js";
import type { Environment, GitConfig } from "../process/environment.js";
import { Git } from "../process/git.js";
import { Repository } from "../repository.js";
import { fetchFailure } from "./causes.js";
import { fetchWithRetry, type Sleep } from "./fetch.js";

export interface Remote {
  /** `https://github.com`, or an Enterprise Server's address. */
  serverUrl: string;
  /** `owner/name`. */
  path: string;
  token: string;
  /** Waits before a failed fetch is tried again. */
  sleep: Sleep;
  cancelled: AbortSignal;
}

export interface PullRefs {
  number: number;
  baseBranch: string;
  policyBranch: string;
  head: string;
}

/** A pull request in a private repository. */
export interface FetchedPull {
  repository: Repository;
  /** The commits at the tips of the base branch and of the policy branch. */
  base: string;
  policyBase: string;
  /** Fetches a commit that no ref may lead to any more, and tells whether it is now there. */
  fetchCommit(id: string): Promise<boolean>;
}

const BASE_REF = "refs/faultline/base";
const POLICY_REF = "refs/faultline/policy";
const HEAD_REF = "refs/faultline/head";

// Up to here, all trees cost less than the round trips of asking for some at a time.
const COMMITS_OF_A_YOUNG_REPOSITORY = 1000;

const SHA256_DIGITS = 64;
// A server without filters warns and sends the trees and files too.
const FROM_ORIGIN = ["--filter=tree:0", "--end-of-options", "origin"];

/** The token as git sends it, which a log must hide too. */
export function basicCredentials(token: string): string {
  return Buffer.from(`x-access-token:${token}`).toString("base64");
}

/**
 * Fetches a pull request and its base into a private bare repository under `parent`. It has every commit,
 * and gets trees and files as they are read. A checkout is never used: it is usually one commit deep, and a filtered fetch
 * would mark it as partial for good.
 */
export async function fetchPullRequest(remote: Remote, pull: PullRefs, parent: string): Promise<FetchedPull> {
  const { sleep, cancelled } = remote;
  const dir = await mkdtemp(join(parent, "git-"));
  const env = environmentFor(remote);
  const git = new Git(dir, env, cancelled);
  const format = pull.head.length === SHA256_DIGITS ? "sha256" : "sha1";
  const created = await git.attempt(["init", "--bare", `--object-format=${format}`]);
  if (created.exitCode !== 0) throw await fetchFailure(git, created);
  await git.run(["remote", "add", "origin", `${remote.serverUrl}/${remote.path}`]);
  const tips = await fetchRefs(git, remote, pull);
  const repository = await Repository.open(dir, { env, cancelled });
  await fetchTreesIfYoung(repository.git);
  return { repository, ...tips, fetchCommit: (id) => fetchCommit(repository.git, id, sleep) };
}

async function fetchTreesIfYoung(git: Git): Promise<void> {
  const listed = await git.run(["rev-list", "--all", `--max-count=${COMMITS_OF_A_YOUNG_REPOSITORY + 1}`]);
  const commits = listed.trim().split("\n");
  if (commits.length <= COMMITS_OF_A_YOUNG_REPOSITORY) await fetchTrees(git, commits);
}

async function fetchCommit(git: Git, id: string, sleep: Sleep): Promise<boolean> {
  if (!/^[0-9a-f]{40,64}$/.test(id)) return false;
  // Unless it was pushed over, it came with the head. `--missing` keeps git from fetching it unasked.
  const present = await git.run(["rev-list", "--no-walk", "--missing=allow-any", "--ignore-missing", id, "--"]);
  return present !== "" || (await fetchWithRetry(git, [...FROM_ORIGIN, id], { sleep })).exitCode === 0;
}

async function fetchRefs(git: Git, { sleep }: Remote, pull: PullRefs): Promise<{ base: string; policyBase: string }> {
  const branches = [`+refs/heads/${pull.baseBranch}:${BASE_REF}`, `+refs/heads/${pull.policyBranch}:${POLICY_REF}`];
  const fetch = (head: string) => fetchWithRetry(git, [...FROM_ORIGIN, ...branches, `+${head}:${HEAD_REF}`], { sleep });
  const readTips = async () => (await git.run(["rev-parse", HEAD_REF, BASE_REF, POLICY_REF])).split("\n");
  const pullRef = `refs/pull/${pull.number}/head`;
  let result = await fetch(pullRef);
  let tips = result.exitCode === 0 ? await readTips() : undefined;
  // GitHub creates and moves the pull request's ref a moment before or after its API names the head.
  if (tips ? tips[0] !== pull.head : result.stderr.includes(`couldn't find remote ref ${pullRef}`)) {
    result = await fetch(pull.head);
    tips = result.exitCode === 0 ? await readTips() : undefined;
  }
  if (!tips) throw await fetchFailure(git, result);
  const [, base = "", policyBase = ""] = tips;
  return { base, policyBase };
}

/** The token travels in the environment, so that it is in no argument list and no file. */
function environmentFor({ serverUrl, token }: Remote): Environment {
  const header = `http.${serverUrl}/.extraheader`;
  const config: GitConfig = [
    // The empty value drops any header that the machine's own configuration would send beside ours.
    [header, ""],
    [header, `AUTHORIZATION: basic ${basicCredentials(token)}`],
    // Ends git's helper for HTTP too, which outlives a fetch that is ended for its silence.
    ["http.lowSpeedLimit", "1"],
    ["http.lowSpeedTime", "60"],
    ["safe.bareRepository", "all"],
  ];
  const entries = config.flatMap(([key, value], index) => [
    [`GIT_CONFIG_KEY_${index}`, key],
    [`GIT_CONFIG_VALUE_${index}`, value],
  ]);
  return { GCM_INTERACTIVE: "Never", GIT_CONFIG_COUNT: String(config.length), ...Object.fromEntries(entries) };
}
