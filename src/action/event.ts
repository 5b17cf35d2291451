import * as z from "zod/mini";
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
  | { kind: "relay"; head: string; branch: string | undefined; defaultBranch: string | undefined }
  | { kind: "merge-group"; head: string }
  | { kind: "none" };

const commit = z.string().check(z.regex(/^[0-9a-f]{40,64}$/));

const pullRequestEvent = z.object({
  action: z.optional(z.string()),
  before: z.catch(z.optional(commit), undefined),
  pull_request: z.object({ number: z.int(), head: z.catch(z.optional(z.object({ sha: commit })), undefined) }),
});

const mergeGroupEvent = z.object({ merge_group: z.object({ head_sha: commit }) });

const workflowRunEvent = z.object({
  repository: z.optional(z.object({ default_branch: z.optional(z.string()) })),
  workflow_run: z.object({
    event: z.optional(z.string()),
    head_sha: commit,
    head_branch: z.nullish(z.string()),
    head_repository: z.nullish(z.object({ full_name: z.optional(z.string()) })),
  }),
});

export function triggerOf({ name, payload }: Runner["event"]): Trigger {
  if (name === "merge_group") return { kind: "merge-group", head: mergeGroupEvent.parse(payload).merge_group.head_sha };
  if (name === "workflow_run") return relayOf(workflowRunEvent.parse(payload));
  const { data } = pullRequestEvent.safeParse(payload);
  if (!data) return { kind: "none" };
  const { action, before, pull_request: pull } = data;
  const readied = action === "ready_for_review";
  return { kind: "pull-request", number: pull.number, head: pull.head?.sha, previousHead: before, readied };
}

/** `workflow_run.pull_requests` is empty for a fork, so only the commit identifies the pull request. */
function relayOf({ workflow_run: run, repository }: z.infer<typeof workflowRunEvent>): Trigger {
  if (run.event?.startsWith("pull_request") === false) return { kind: "none" };
  const owner = run.head_repository?.full_name?.split("/")[0];
  const branch = owner && run.head_branch ? `${owner}:${run.head_branch}` : undefined;
  return { kind: "relay", head: run.head_sha, branch, defaultBranch: repository?.default_branch };
}
