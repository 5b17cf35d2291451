import { DEFAULT_SETTINGS } from "../config/settings.js";
import { describeFailure, statusOf } from "../github/failures.js";
import { commentBody, markerOf, readMemory } from "../github/hidden-block.js";
import { ownLabels, removeLevelLabel } from "../github/labels.js";
import { clipToBytes } from "../github/limits.js";
import { isSameChange, type PullRequest, readPullRequest } from "../github/pull-request.js";
import { StickyComment } from "../github/sticky-comment.js";
import { UserError } from "../model/errors.js";
import { attempt, type Job, type Reporter } from "./job.js";
import type { Log } from "./log.js";
import { publishChecks } from "./publish/checks.js";

const TITLE = "Could not assess this change";
const REASON_BYTES = 4000;

export function logFailure(log: Log, error: unknown): void {
  log.error(describeFailure(error));
  const isBug = error instanceof Error && !(error instanceof UserError) && statusOf(error) === undefined;
  if (isBug) for (const line of error.stack?.split("\n") ?? []) log.info(line);
}

/** Fails the job, shuts the gate, and takes down an earlier verdict that no longer holds. */
export async function reportFailure(job: Job, error: unknown, pull: PullRequest): Promise<void> {
  const { github, inputs, log } = job;
  const live = await readPullRequest(github, pull.number).catch(() => pull);
  if (!isSameChange(pull, live)) {
    log.info(`The pull request changed during this run, so its failure is not published: ${describeFailure(error)}`);
    return;
  }
  const markdown = await failCommit(job, error, pull.head);
  if (inputs.labels) {
    await attempt(log, { task: "remove the level's label", permission: "`pull-requests: write`" }, () =>
      removeLevelLabel(github, live, ownLabels(DEFAULT_SETTINGS.labels, inputs.labelPrefix)),
    );
  }
  if (inputs.comment === "never") return;
  await attempt(log, { task: "update the comment", permission: "`pull-requests: write`" }, async () => {
    const comment = await StickyComment.find(github, pull.number, markerOf(inputs.instance));
    if (comment.body !== undefined)
      await comment.write(commentBody(inputs.instance, readMemory(comment.body), markdown));
  });
}

/** Gives the Markdown that explains the failure. */
export async function failCommit(reporter: Reporter, error: unknown, commit: string): Promise<string> {
  const { runner, log } = reporter;
  logFailure(log, error);
  const reason = clipToBytes(log.redacted(describeFailure(error)), REASON_BYTES);
  // An indented block stays text whatever it holds.
  const quoted = reason.split(/\r\n?|\n/).map((line) => `    ${line}`);
  const summary = `### ${TITLE}\n\n${quoted.join("\n")}\n\n[Open the run](${runner.runUrl})\n`;
  await publishChecks(reporter, commit, {
    conclusion: "failure",
    description: `${TITLE}: ${reason}`,
    url: runner.runUrl,
    output: () => ({ title: TITLE, summary, annotations: [] }),
  });
  await attempt(log, { task: "write the job summary" }, () => runner.appendSummary(summary));
  return summary;
}
