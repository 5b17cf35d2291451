import { createRequire } from "node:module";
import { OWNER, type Pull, pullJson, REPO } from "./state.js";

const definitions = createRequire(import.meta.url)("@octokit/webhooks-examples");

export const REPOSITORY_ID = 1;

export interface Event {
  name: string;
  payload: object;
}

function overlaid(example, changes) {
  const isObject = (value) => value !== null && typeof value === "object" && !Array.isArray(value);
  if (!isObject(example) || !isObject(changes)) return changes;
  const changed = Object.entries(changes).map(([key, value]) => [key, overlaid(example[key], value)]);
  return { ...example, ...Object.fromEntries(changed) };
}

/** GitHub's example of an event, moved to the fake's repository. */
export function event(name: string, changes: { action?: string; [field: string]: unknown } = {}): Event {
  const { examples } = definitions.find((definition) => definition.name === name.replace(/_target$/, ""));
  const example = examples.find(({ action }) => action === changes.action) ?? examples[0];
  const repository = {
    id: REPOSITORY_ID,
    name: REPO,
    full_name: `${OWNER}/${REPO}`,
    owner: { login: OWNER },
    default_branch: "main",
  };
  return { name, payload: overlaid(example, { repository, ...changes }) };
}

export function pullEvent(pull: Pull, serverUrl: string, name: string, action: string, changes = {}) {
  return event(name, { action, number: pull.number, pull_request: pullJson(pull, serverUrl), ...changes });
}

/** The signal workflow's run. As for any fork, it lists no pull request. */
export function relayEvent(pull: Pull, changes = {}) {
  const run = {
    event: "pull_request",
    head_sha: pull.head,
    head_branch: pull.branch,
    head_repository: { full_name: `${pull.headOwner}/${REPO}` },
    pull_requests: [],
  };
  return event("workflow_run", { action: "completed", workflow_run: { ...run, ...changes } });
}
