import type { RestEndpointMethodTypes } from "@octokit/rest";
import type { Review } from "../gate/reviews.js";
import { type GitHub, PAGE_SIZE } from "./client.js";

export interface PullRequest {
  number: number;
  title: string;
  url: string;
  author: string;
  open: boolean;
  draft: boolean;
  fromFork: boolean;
  head: string;
  baseBranch: string;
  /** Supplies the configuration, the records and CODEOWNERS. It is the base branch, or in a stack the stack's base. */
  policyBranch: string;
  /** Whether the repository belongs to a person, and so has no members that a token cannot see. */
  ownedByUser: boolean;
  assignees: string[];
  labels: string[];
  /** Logins and team slugs whose review is already requested. */
  requested: { users: string[]; teams: string[] };
}

type Pulls = RestEndpointMethodTypes["pulls"];
type PullData = (Pulls["get"]["response"]["data"] | Pulls["list"]["response"]["data"][number]) & {
  // Newer than Octokit's types.
  stack?: { base: { ref: string } } | null;
};

export async function readPullRequest({ api, repository }: GitHub, number: number): Promise<PullRequest> {
  return pullRequestOf((await api.pulls.get({ ...repository, pull_number: number })).data);
}

/** Oldest first. Reviews by deleted accounts are left out. */
export async function listReviews({ api, repository }: GitHub, number: number): Promise<Review[]> {
  const parameters = { ...repository, pull_number: number, per_page: PAGE_SIZE };
  const reviews = await api.paginate(api.pulls.listReviews, parameters);
  // A review takes its place in the list when it is begun, which can be long before it is submitted.
  if (reviews.every((review) => review.submitted_at || review.state === "PENDING")) {
    const time = (review: (typeof reviews)[number]) => Date.parse(review.submitted_at ?? "") || 0;
    reviews.sort((a, b) => time(a) - time(b));
  }
  return reviews.flatMap(({ user, state, commit_id }) =>
    user ? [{ login: user.login, bot: isBot(user), state: state.toUpperCase(), commit: commit_id }] : [],
  );
}

export function isBot(user: { login: string; type?: string }): boolean {
  return user.type === "Bot" || user.login.endsWith("[bot]");
}

/** Whether a verdict on `before` is still a verdict on `now`. */
export function isSameChange(before: PullRequest, now: PullRequest): boolean {
  return before.head === now.head && before.baseBranch === now.baseBranch && before.policyBranch === now.policyBranch;
}

export function pullRequestOf(data: PullData): PullRequest {
  return {
    number: data.number,
    title: data.title,
    url: data.html_url,
    author: data.user?.login ?? "ghost",
    open: data.state !== "closed",
    draft: data.draft === true,
    fromFork: data.head.repo?.full_name !== data.base.repo?.full_name,
    head: data.head.sha,
    baseBranch: data.base.ref,
    policyBranch: data.stack?.base.ref ?? data.base.ref,
    ownedByUser: data.base.repo?.owner?.type === "User",
    assignees: (data.assignees ?? []).filter((user) => !isBot(user)).map((user) => user.login),
    labels: (data.labels ?? []).map((label) => label.name),
    requested: {
      users: (data.requested_reviewers ?? []).map((user) => user.login),
      teams: (data.requested_teams ?? []).map((team) => team.slug),
    },
  };
}
