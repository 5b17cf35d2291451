import { OWNER, type Permissions, type Pull, pullJson, type State, user } from "./state.js";

export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export interface Call {
  state: State;
  serverUrl: string;
  token: { login: string; permissions: Permissions };
  params: Record<string, string>;
  body;
}

function refuse(status: number, message: string): never {
  throw new Refusal(status, message);
}

function need({ token }: Call, scope: string, level: "read" | "write") {
  if (![level, "write"].includes(token.permissions[scope])) refuse(403, "Resource not accessible by integration");
}

function limit(field: string, text: string | undefined, maxBytes: number) {
  if (Buffer.byteLength(text ?? "") > maxBytes) refuse(422, `${field} is too long`);
}

function pullOf(call: Call, level: "read" | "write") {
  need(call, "pull-requests", level);
  const number = Number(call.params.pull_number ?? call.params.issue_number);
  return call.state.pulls.find((pull) => pull.number === number) ?? refuse(404, "Not Found");
}

function commentOf(call: Call) {
  need(call, "pull-requests", "write");
  const isIt = ({ id }) => id === Number(call.params.comment_id);
  const pull = call.state.pulls.find(({ comments }) => comments.some(isIt)) ?? refuse(404, "Not Found");
  return { pull, comment: pull.comments.find(isIt) };
}

const jsonOf = ({ serverUrl, state }: Call, pull: Pull) => pullJson(pull, serverUrl, state.ownerType);
const commentJson = ({ id, login, body }) => ({ id, body, user: user(login) });
const canWrite = (state: State, login: string) => ["write", "admin"].includes(state.access.get(login.toLowerCase()));
const labelsOf = (state: State, names: string[]) =>
  names.map((name) => state.labels.get(name.toLowerCase()) ?? { name });

const REPOSITORY = "/repos/{owner}/{repo}";

/** By method and path as GitHub's description spells them. An array that a GET returns is paginated. */
export const ROUTES: Record<string, (call: Call) => unknown> = {
  [`GET ${REPOSITORY}/pulls`](call) {
    need(call, "pull-requests", "read");
    const { state = "open", head, sort, direction } = call.params;
    const sign = direction === "desc" ? -1 : 1;
    return call.state.pulls
      .toSorted((a, b) => (sort === "updated" ? sign * ((a.updated ?? 0) - (b.updated ?? 0)) : 0))
      .filter((pull) => pull.state === state && (!head || head === `${pull.headOwner}:${pull.branch}`))
      .map((pull) => jsonOf(call, pull));
  },
  [`GET ${REPOSITORY}/pulls/{pull_number}`]: (call) => jsonOf(call, pullOf(call, "read")),
  [`GET ${REPOSITORY}/pulls/{pull_number}/reviews`]: (call) =>
    pullOf(call, "read").reviews.map(({ login, state, commit, submittedAt }) => ({
      user: user(login),
      state,
      commit_id: commit,
      submitted_at: submittedAt,
    })),
  [`POST ${REPOSITORY}/pulls/{pull_number}/requested_reviewers`](call) {
    const pull = pullOf(call, "write");
    const { reviewers = [], team_reviewers: teams = [] } = call.body;
    if (reviewers.includes(pull.author)) refuse(422, "Review cannot be requested from pull request author.");
    const unknownTeam = teams.some((slug) => !call.token.permissions.members || !call.state.teams.has(slug));
    if (unknownTeam || reviewers.some((login) => !call.state.access.has(login))) {
      refuse(422, "Reviews may only be requested from collaborators.");
    }
    pull.requested = [...new Set([...pull.requested, ...reviewers, ...teams.map((slug) => `${OWNER}/${slug}`)])];
    return jsonOf(call, pull);
  },

  [`GET ${REPOSITORY}/issues/{issue_number}/timeline`]: (call) =>
    (pullOf(call, "read").timeline ?? []).map(({ event, actor }) => ({ event, actor: user(actor) })),
  [`GET ${REPOSITORY}/rules/branches/{branch}`]({ state, params }) {
    const checks = (state.requiredChecks.get(params.branch) ?? []).map((context) => ({ context }));
    const rule = { type: "required_status_checks", parameters: { required_status_checks: checks } };
    return checks.length > 0 ? [{ type: "deletion" }, rule] : [];
  },

  [`GET ${REPOSITORY}/collaborators`]: ({ state, token, params }) =>
    [...state.access.keys()]
      .filter((login) => token.permissions.members || !state.privateMembers.has(login))
      .filter((login) => params.permission !== "push" || canWrite(state, login))
      .map((login) => ({ ...user(login), permissions: { pull: true, push: canWrite(state, login) } })),
  [`GET ${REPOSITORY}/collaborators/{username}/permission`]: ({ state, params }) => ({
    // Everyone can read a public repository.
    permission: state.access.get(params.username.toLowerCase()) ?? "read",
    user: user(params.username),
  }),
  "GET /orgs/{org}/teams"(call) {
    need(call, "members", "read");
    return [...call.state.teams.keys()].map((slug) => ({ slug }));
  },
  "GET /orgs/{org}/teams/{team_slug}/members": ({ state, token, params }) =>
    (token.permissions.members && state.teams.get(params.team_slug)?.map(user)) || refuse(404, "Not Found"),

  [`POST ${REPOSITORY}/statuses/{sha}`](call) {
    need(call, "statuses", "write");
    const { description = "", context } = call.body;
    if ([...description].length > 140) refuse(422, "description is too long (maximum is 140 characters)");
    if (/[\u{10000}-\u{10ffff}]/u.test(description)) refuse(422, "description doesn't accept 4-byte Unicode");
    const earlier = call.state.statuses.filter(
      (status) => status.sha === call.params.sha && status.context === context,
    );
    if (earlier.length >= 1000) refuse(422, "This SHA and context has reached the maximum number of statuses.");
    call.state.statuses.push({ sha: call.params.sha, ...call.body });
    return call.body;
  },
  [`GET ${REPOSITORY}/commits/{ref}/statuses`](call) {
    need(call, "statuses", "read");
    return call.state.statuses.filter(({ sha }) => sha === call.params.ref).reverse();
  },
  [`POST ${REPOSITORY}/check-runs`](call) {
    need(call, "checks", "write");
    if (user(call.token.login).type !== "Bot") refuse(403, "You must authenticate via a GitHub App.");
    const { title, summary, text, annotations = [] } = call.body.output ?? {};
    limit("title", title, 255);
    limit("summary", summary, 65_535);
    limit("text", text, 65_535);
    for (const annotation of annotations) {
      limit("annotation title", annotation.title, 255);
      limit("annotation message", annotation.message, 65_536);
      if (annotation.start_line < 1 || annotation.end_line < annotation.start_line) refuse(422, "Invalid lines");
    }
    call.state.checkRuns.push({ ...call.body, app: call.token.login });
    return { id: call.state.nextId(), ...call.body };
  },

  [`GET ${REPOSITORY}/issues/{issue_number}/comments`]: (call) =>
    pullOf(call, "read")
      .comments.filter((comment) => !(comment.unlisted > 0 && comment.unlisted--))
      .map(commentJson),
  [`POST ${REPOSITORY}/issues/{issue_number}/comments`](call) {
    const pull = pullOf(call, "write");
    limit("body", call.body.body, 65_536);
    const lag = call.state.commentLag > 0 ? { unlisted: call.state.commentLag } : {};
    pull.comments.push({ id: call.state.nextId(), login: call.token.login, body: call.body.body, ...lag });
    return commentJson(pull.comments.at(-1));
  },
  [`PATCH ${REPOSITORY}/issues/comments/{comment_id}`](call) {
    const { comment } = commentOf(call);
    limit("body", call.body.body, 65_536);
    return commentJson(Object.assign(comment, { body: call.body.body }));
  },
  [`DELETE ${REPOSITORY}/issues/comments/{comment_id}`](call) {
    const { pull, comment } = commentOf(call);
    pull.comments.splice(pull.comments.indexOf(comment), 1);
  },

  [`POST ${REPOSITORY}/issues/{issue_number}/labels`](call) {
    const pull = pullOf(call, "write");
    if (call.body.labels.some((name) => !call.state.labels.has(name.toLowerCase()))) need(call, "issues", "write");
    for (const name of call.body.labels) {
      if ([...name].length > 50) refuse(422, "name is too long (maximum is 50 characters)");
      const key = name.toLowerCase();
      if (!call.state.labels.has(key)) call.state.labels.set(key, { name, color: "ededed", description: null });
      if (!pull.labels.some((label) => label.toLowerCase() === key)) pull.labels.push(call.state.labels.get(key).name);
    }
    return labelsOf(call.state, pull.labels);
  },
  [`DELETE ${REPOSITORY}/issues/{issue_number}/labels/{name}`](call) {
    const pull = pullOf(call, "write");
    const index = pull.labels.findIndex((label) => label.toLowerCase() === call.params.name.toLowerCase());
    if (index < 0) refuse(404, "Label does not exist");
    pull.labels.splice(index, 1);
    return labelsOf(call.state, pull.labels);
  },
  [`PATCH ${REPOSITORY}/labels/{name}`](call) {
    need(call, "issues", "write");
    limit("description", call.body.description, 100);
    if (!/^[0-9a-f]{6}$/i.test(call.body.color)) refuse(422, "color is invalid");
    return Object.assign(call.state.labels.get(call.params.name.toLowerCase()) ?? refuse(404, "Not Found"), call.body);
  },
};
