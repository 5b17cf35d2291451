import { commentBody, extendTrend, type Memory, markerOf, readMemory } from "../../github/hidden-block.js";
import { ownLabels, syncLabels } from "../../github/labels.js";
import { BODY_BYTES } from "../../github/limits.js";
import { StickyComment } from "../../github/sticky-comment.js";
import type { Level } from "../../model/level.js";
import { type GateResult, markdownOf } from "../gate-result.js";
import { attempt, type Job } from "../job.js";
import { type Announced, announce, standing } from "./notices.js";

const COMMENT = { task: "write the comment", permission: "`pull-requests: write`" };
const LABELS = {
  task: "update the labels",
  permission: "`pull-requests: write`, and `issues: write` for a label that does not exist yet",
};

// Room for the marker and the hidden block.
const VISIBLE_BYTES = BODY_BYTES - 1000;

/**
 * Writes the comment and the labels, and announces a rise. `shownLevel` is the level that a label or an earlier
 * status showed, for a pull request that has no comment to remember it by.
 */
export async function publishConversation(job: Job, outcome: GateResult, shownLevel: Level | undefined): Promise<void> {
  const { github, inputs, log, trigger } = job;
  const { pull, report, verdict } = outcome;
  const labels = ownLabels(outcome.settings.labels, inputs.labelPrefix);
  const comment =
    inputs.comment === "never"
      ? undefined
      : await attempt(log, COMMENT, () => StickyComment.find(github, pull.number, markerOf(inputs.instance)));

  // A draft carries its level without having been announced.
  const readied = trigger.kind === "pull-request" && trigger.readied;
  const shown = (readied ? undefined : shownLevel) ?? "low";
  const recall = (): Memory =>
    readMemory(comment?.body) ?? { trend: [], announced: { reviewers: shown, webhook: shown } };
  let memory = recall();
  const write = async (announced: Announced): Promise<boolean> => {
    if (!comment || (comment.body === undefined && inputs.comment === "auto" && !hasSomethingToSay(outcome)))
      return true;
    const trend = extendTrend(memory.trend, pull.head, report.score);
    const scores = trend.map((entry) => entry.score);
    const markdown = markdownOf(job, outcome, VISIBLE_BYTES, scores);
    return comment.write(commentBody(inputs.instance, { trend, announced }, markdown));
  };

  // The comment claims the rise before it is announced, so that of two racing runs only one announces it.
  await attempt(log, COMMENT, async () => {
    if (await write(standing(job, memory.announced, outcome))) return;
    memory = recall();
    await write(standing(job, memory.announced, outcome));
  });
  if (inputs.labels) {
    const wanted = [labels[report.level], ...(verdict.adrReviewPending ? [labels.adrReview] : [])];
    await attempt(log, LABELS, () => syncLabels(github, pull, labels, wanted));
  }
  const afterFailure = await announce(job, outcome, memory.announced);
  if (afterFailure) await attempt(log, COMMENT, () => write(afterFailure));
}

function hasSomethingToSay({ report, wronglyRequired }: GateResult): boolean {
  return (
    wronglyRequired ||
    report.level !== "low" ||
    report.adrReviewNeeded ||
    report.symbols.some(({ points, unknown }) => points.decisions + points.history > 0 || unknown.length > 0)
  );
}
