import { type GitHub, PAGE_SIZE } from "./client.js";
import { type PullRequest, pullRequestOf, readPullRequest } from "./pull-request.js";

/** What a finished workflow run says of the pull request that started it. Each part can be missing or wrong. */
export interface Signal {
  /** The base's commit after `pull_request_target`, and an old one after a later push. */
  head: string;
  /** `owner:name`. */
  branch: string | undefined;
  /** Empty for a fork. */
  numbers: number[];
}

// What started the run also updated its pull request, so it is among the most recent.
const RECENT_PAGES = 2;
const MAX_NUMBERS = 10;

/**
 * The open pull requests at the signal's commit, or else those that it names or whose branch it names.
 * GitHub's own lookup by commit misses forks.
 */
export async function signalledPulls(github: GitHub, { head, branch, numbers }: Signal): Promise<PullRequest[]> {
  const atHead = (pulls: PullRequest[]) => pulls.filter((pull) => pull.head === head);
  const numbered = await Promise.all(numbers.slice(0, MAX_NUMBERS).map((number) => readPullRequest(github, number)));
  let named = numbered.filter((pull) => pull.open);
  if (named.length === 0 && branch !== undefined) named = await listOpen(github, 1, branch);
  if (atHead(named).length > 0) return atHead(named);
  for (let page = 1; page <= RECENT_PAGES; page++) {
    const recent = await listOpen(github, page);
    if (atHead(recent).length > 0) return atHead(recent);
    if (recent.length < PAGE_SIZE) break;
  }
  return named;
}

async function listOpen({ api, repository }: GitHub, page: number, branch?: string): Promise<PullRequest[]> {
  const filter = { state: "open", head: branch, sort: "updated", direction: "desc" } as const;
  const { data } = await api.pulls.list({ ...repository, ...filter, per_page: PAGE_SIZE, page });
  return data.map(pullRequestOf);
}
