import type { Memory } from "../../github/hidden-block.js";
import { requestReviews } from "../../github/people/review-requests.js";
import { isAtLeast, type Level } from "../../model/level.js";
import type { GateResult } from "../gate-result.js";
import { type Job, succeeds } from "../job.js";
import { postWebhook } from "./webhook.js";

export type Announced = Memory["announced"];

const REVIEWERS = { task: "request reviewers", permission: "`pull-requests: write`" };
const WEBHOOK = { task: "post to the webhook" };

/**
 * What to remember if every notice goes out. Nobody is called to a draft, so its rise waits until it is ready.
 * So does a rise in a run without the webhook's secret, such as Dependabot's.
 */
export function standing({ inputs }: Job, before: Announced, { pull, report }: GateResult): Announced {
  const next = (level: Level, waits: boolean) => (waits && isAtLeast(report.level, level) ? level : report.level);
  return {
    reviewers: next(before.reviewers, pull.draft),
    webhook: next(before.webhook, pull.draft || !inputs.webhookUrl),
  };
}

/** Sends the notices that are due. If one fails, gives what to remember instead, so that the next run tries again. */
export async function announce(job: Job, outcome: GateResult, before: Announced): Promise<Announced | undefined> {
  const { inputs, log } = job;
  const after = standing(job, before, outcome);
  const rose = (kind: keyof Announced) => isAtLeast(after[kind], "high") && !isAtLeast(before[kind], after[kind]);
  const failed: Partial<Announced> = {};
  if (inputs.requestReviewers && rose("reviewers") && outcome.verdict.state === "waiting") {
    const reviewers = await outcome.reviewers();
    if (reviewers.length === 0) log.info("No review is requested, since no approver is named who can be asked.");
    const sent = await succeeds(log, REVIEWERS, () => requestReviews(job, outcome.pull, reviewers));
    if (!sent) failed.reviewers = before.reviewers;
  }
  const { webhookUrl } = inputs;
  if (webhookUrl && rose("webhook")) {
    const sent = await succeeds(log, WEBHOOK, () => postWebhook(job, webhookUrl, outcome));
    if (!sent) failed.webhook = before.webhook;
  }
  return failed.reviewers || failed.webhook ? { ...after, ...failed } : undefined;
}
