export const OWNER = "acme";
export const REPO = "shop";
export const WORKFLOW_ACCOUNT = "github-actions[bot]";

export type Permissions = Record<string, "read" | "write">;

/** What the copyable workflows grant. */
export const SIMPLE_PERMISSIONS: Permissions = {
  contents: "read",
  "pull-requests": "write",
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
  labels: string[];
  reviews: { login: string | null; state: string; commit: string | null; submittedAt: string }[];
  comments: { id: number; login: string | null; body: string }[];
  requested: string[];
}

/** What GitHub knows of one repository and its organisation. */
export class State {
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
  return login === null ? null : { login, type: login.endsWith("[bot]") ? "Bot" : "User" };
}

export function pullJson(pull: Pull, serverUrl: string) {
  const repo = (owner: string) => ({ full_name: `${owner}/${REPO}` });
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
    labels: pull.labels.map((name) => ({ name })),
    requested_reviewers: pull.requested.filter((name) => !name.includes("/")).map(user),
    requested_teams: pull.requested.filter((name) => name.includes("/")).map((name) => ({ slug: name.split("/")[1] })),
  };
}
