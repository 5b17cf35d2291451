export const OWNER = "acme";
export const REPO = "shop";
export const WORKFLOW_ACCOUNT = "github-actions[bot]";

export type Permissions = Record<string, "read" | "write">;

/** What the copyable workflows grant. */
export const SIMPLE_PERMISSIONS: Permissions = {
  contents: "read",
  "pull-requests": "write",
  issues: "write",
  checks: "write",
  statuses: "write",
};

export const READ_ONLY: Permissions = { contents: "read", "pull-requests": "read", checks: "read", statuses: "read" };

export const TOKEN = "ghs_workflowTokenOfTheFake";

export interface Pull {
  number: number;
  title: string;
  author: string;
  state: "open" | "closed";
  draft: boolean;
  head: string;
  branch: string;
  headOwner: string;
  base: string;
  /** The branch that the pull request's stack goes into. */
  stackBase?: string;
  assignees?: string[];
  timeline?: { event: string; actor: string }[];
  /** Higher is more recent. */
  updated?: number;
  labels: string[];
  reviews: { login: string | null; state: string; commit: string | null; submittedAt: string }[];
  comments: { id: number; login: string | null; body: string; unlisted?: number }[];
  requested: string[];
}

/** What GitHub knows of one repository and its organisation. */
export class State {
  ownerType: "Organization" | "User" = "Organization";
  /** The checks that rulesets require, by branch. */
  requiredChecks = new Map<string, string[]>();
  /** How many listings of the comments miss one that was just created. */
  commentLag = 0;
  tokens = new Map([[TOKEN, { login: WORKFLOW_ACCOUNT, permissions: { ...SIMPLE_PERMISSIONS } }]]);
  access = new Map([
    ["author", "write"],
    ["peer", "write"],
    ["senior", "write"],
    ["architect", "admin"],
    ["reader", "read"],
  ]);
  /** Those whom the list of collaborators shows only to a token that may read the organisation's members. */
  privateMembers = new Set<string>();
  teams = new Map<string, string[]>();
  labels = new Map<string, { name: string; color: string; description: string | null }>();
  pulls: Pull[] = [];
  statuses = [];
  checkRuns = [];
  private lastId = 1000;

  nextId() {
    return ++this.lastId;
  }
}

export function user(login: string | null) {
  if (login === null) return null;
  // The REST API gives Copilot no `[bot]`.
  return { login, type: login.endsWith("[bot]") || login === "Copilot" ? "Bot" : "User" };
}

export function pullJson(pull: Pull, serverUrl: string, ownerType = "Organization") {
  const repo = (owner: string) => ({
    full_name: `${owner}/${REPO}`,
    owner: { login: owner, type: owner === OWNER ? ownerType : "User" },
  });
  return {
    number: pull.number,
    title: pull.title,
    html_url: `${serverUrl}/${OWNER}/${REPO}/pull/${pull.number}`,
    state: pull.state,
    draft: pull.draft,
    user: user(pull.author),
    head: { sha: pull.head, ref: pull.branch, repo: repo(pull.headOwner) },
    // GitHub's `base.sha` can lag, so the fake gives one that nothing can use.
    base: { sha: "0".repeat(40), ref: pull.base, repo: repo(OWNER) },
    stack: pull.stackBase ? { base: { ref: pull.stackBase, sha: "0".repeat(40) } } : null,
    assignees: (pull.assignees ?? []).map(user),
    labels: pull.labels.map((name) => ({ name })),
    requested_reviewers: pull.requested.filter((name) => !name.includes("/")).map(user),
    requested_teams: pull.requested.filter((name) => name.includes("/")).map((name) => ({ slug: name.split("/")[1] })),
  };
}
