import { isDeepStrictEqual } from "node:util";
import { lastLevelAt } from "../github/gate-status.js";
import { labelledLevel, ownLabels } from "../github/labels.js";
import { isSameChange, type PullRequest, readPullRequest } from "../github/pull-request.js";
import type { Level } from "../model/level.js";
import { describeVerdict, headline } from "../render/content/wording.js";
import { reportFailure } from "./failure.js";
import type { GateResult } from "./gate-result.js";
import { attempt, type Job } from "./job.js";
import { publishChecks, resultOf } from "./publish/checks.js";
import { publishConversation } from "./publish/conversation.js";
import { writeOutputs } from "./publish/outputs.js";
import { withdrawUnsoundSuccess } from "./publish/withdrawal.js";
import { assess } from "./verdict/assess.js";
import { judge } from "./verdict/judge.js";
import { readReviews } from "./verdict/learn-people.js";
import { wrongRequirement } from "./verdict/wrong-requirement.js";

const MAX_ROUNDS = 3;

const FORK_ADVICE =
  "A fork's run gets a read-only token, so its gate stays unset. Use the fork setup in Faultline's docs/gate.md.";

/** Judges a pull request and publishes the verdict, or the failure to reach one. */
export async function evaluate(job: Job, pull: PullRequest, earlier?: GateResult, round = 1): Promise<void> {
  let next: PullRequest | undefined;
  let outcome: GateResult;
  let current: boolean;
  try {
    outcome = await reachVerdict(job, pull, earlier);
    const live = await readPullRequest(job.github, pull.number);
    current = isSameChange(pull, live);
    if (current) next = await publishAndConfirm(job, { ...outcome, pull: live });
    else {
      job.log.info("The pull request changed during this run, so this verdict is not published.");
      // What an earlier round wrote may still stand over a newer verdict.
      if (earlier || readBeforeOwnPush(job, pull, live)) next = live;
    }
  } catch (error) {
    // What stands was checked at the start, and a cancelled run has learnt nothing against it.
    if (job.runner.cancelled.aborted) return;
    return reportFailure(job, error, pull);
  }
  if (next?.open && round < MAX_ROUNDS) return evaluate(job, next, outcome, round + 1);
  if (next?.open) job.log.warn("The pull request kept changing. If the verdict is out of date, run the job again.");
  return writeOutputs(job, outcome, current && !next);
}

async function reachVerdict(job: Job, pull: PullRequest, earlier: GateResult | undefined): Promise<GateResult> {
  await withdrawUnsoundSuccess(job, pull);
  const assessment = earlier && isSameChange(earlier.pull, pull) ? earlier : await assess(job, pull);
  const advice = await wrongRequirement(job, pull);
  const judgement = await judge(job, pull, assessment);
  if (advice) judgement.verdict.notes.push(advice);
  return { ...assessment, ...judgement, pull, wronglyRequired: advice !== undefined };
}

/** The API can lag behind the event. The newer commit is then this run's own, and no other run will judge it. */
function readBeforeOwnPush({ trigger }: Job, pull: PullRequest, live: PullRequest): boolean {
  return trigger.kind === "pull-request" && trigger.head === live.head && pull.head !== live.head;
}

/**
 * GitHub has no conditional writes, so a run cannot know that it is not overwriting a newer one's work.
 * It looks again afterwards, and gives the pull request as it is now if the verdict no longer describes it.
 */
async function publishAndConfirm(job: Job, outcome: GateResult): Promise<PullRequest | undefined> {
  await publish(job, outcome);
  const { pull, reviews } = outcome;
  return attempt(job.log, { task: "confirm the verdict" }, async () => {
    const live = await readPullRequest(job.github, pull.number);
    if (!isSameChange(pull, live)) return live;
    return reviews && !isDeepStrictEqual(reviews, await readReviews(job, live)) ? live : undefined;
  });
}

async function publish(job: Job, outcome: GateResult): Promise<void> {
  const { report, verdict, pull } = outcome;
  job.log.info(`${headline(report, verdict)}. ${describeVerdict(verdict)}`);
  for (const note of verdict.notes) job.log.info(note);
  const shownLevel = await levelShown(job, outcome);
  const statusSet = await publishChecks(job, pull.head, resultOf(job, outcome));
  if (!statusSet && pull.fromFork && !job.log.failed) job.log.warn(FORK_ADVICE);
  await publishConversation(job, outcome, shownLevel);
}

/** The last level published. The statuses are read only when notices need it and no comment or label holds it. */
async function levelShown(job: Job, { pull, settings }: GateResult): Promise<Level | undefined> {
  const { github, inputs, log, trigger } = job;
  const labelled = inputs.labels ? labelledLevel(pull, ownLabels(settings.labels, inputs.labelPrefix)) : undefined;
  if (labelled || inputs.comment !== "never" || !(inputs.webhookUrl || inputs.requestReviewers)) return labelled;
  const previous = trigger.kind === "pull-request" ? trigger.previousHead : undefined;
  return attempt(log, { task: "read the earlier statuses" }, async () => {
    const level = await lastLevelAt(github, pull.head, inputs.statusContext);
    return level ?? (previous ? lastLevelAt(github, previous, inputs.statusContext) : undefined);
  });
}
