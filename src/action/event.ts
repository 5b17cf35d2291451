import * as z from "zod/mini";
import type { Signal } from "../github/signalled-pulls.js";
import type { Runner } from "./runner.js";

/** What an event points at. Its payload is a moment old, so a pull request is always read again. */
export type Trigger =
  | {
      kind: "pull-request";
      number: number;
      head: string | undefined;
      previousHead: string | undefined;
      readied: boolean;
    }
  | ({ kind: "relay"; defaultBranch: string | undefined } & Signal)
  | { kind: "merge-group"; head: string };

const commit = z.string().check(z.regex(/^[0-9a-f]{40,64}$/));

const pullRequestEvent = z.object({
  action: z.optional(z.string()),
  before: z.catch(z.optional(commit), undefined),
  pull_request: z.object({ number: z.int(), head: z.catch(z.optional(z.object({ sha: commit })), undefined) }),
});

const mergeGroupEvent = z.object({ merge_group: z.object({ head_sha: commit }) });

const listedPull = z.object({ number: z.int(), base: z.object({ repo: z.object({ id: z.number() }) }) });

const workflowRunEvent = z.object({
  repository: z.optional(z.object({ id: z.optional(z.number()), default_branch: z.optional(z.string()) })),
  workflow_run: z.object({
    event: z.optional(z.string()),
    head_sha: commit,
    head_branch: z.nullish(z.string()),
    head_repository: z.nullish(z.object({ full_name: z.optional(z.string()) })),
    pull_requests: z.catch(z.array(listedPull), []),
  }),
});

/** Undefined for an event that concerns no pull request. */
export function triggerOf({ name, payload }: Runner["event"]): Trigger | undefined {
  if (name === "merge_group") return { kind: "merge-group", head: mergeGroupEvent.parse(payload).merge_group.head_sha };
  if (name === "workflow_run") return relayOf(workflowRunEvent.parse(payload));
  const { data } = pullRequestEvent.safeParse(payload);
  if (!data) return undefined;
  const { action, before, pull_request: pull } = data;
  const readied = action === "ready_for_review";
  return { kind: "pull-request", number: pull.number, head: pull.head?.sha, previousHead: before, readied };
}

function relayOf({ workflow_run: run, repository }: z.infer<typeof workflowRunEvent>): Trigger | undefined {
  if (run.event?.startsWith("pull_request") === false) return undefined;
  const owner = run.head_repository?.full_name?.split("/")[0];
  const branch = owner && run.head_branch ? `${owner}:${run.head_branch}` : undefined;
  // The list also holds pull requests from this repository's branches into other repositories.
  const numbers = run.pull_requests.filter(({ base }) => base.repo.id === repository?.id).map(({ number }) => number);
  return { kind: "relay", head: run.head_sha, branch, numbers, defaultBranch: repository?.default_branch };
}
