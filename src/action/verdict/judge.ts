import { decide } from "../../gate/approval.js";
import { type Ground, groundOf } from "../../gate/ground.js";
import { notesOn } from "../../gate/rebase/notes.js";
import { nameKey, type StandingReviews } from "../../gate/reviews.js";
import { describeFailure, isForbidden } from "../../github/failures.js";
import { isByCopilot } from "../../github/people/copilot.js";
import { Directory } from "../../github/people/directory.js";
import type { PullRequest } from "../../github/pull-request.js";
import type { Verdict } from "../../model/verdict.js";
import type { Job } from "../job.js";
import type { Assessment } from "./assess.js";
import { earlierReviews } from "./earlier-reviews.js";
import { learnPeople, NO_REVIEWS } from "./learn-people.js";

export interface Judgement {
  verdict: Verdict;
  /** Undefined while the verdict waits. */
  ground: Ground | undefined;
  /** Those whom the verdict waits for, and whose review can be requested. */
  reviewers(): Promise<string[]>;
  /** The reviews that it was made from. Undefined when they did not matter, or could not be read. */
  reviews: StandingReviews | undefined;
}

const UNKNOWN_REQUESTER = "GitHub does not say who asked Copilot for this change, so their own approval would count.";

export async function judge(job: Job, pull: PullRequest, assessment: Assessment): Promise<Judgement> {
  const { requirement } = assessment;
  const people = new Directory(pull, job.github, job.members);
  const needsPeople = requirement.count > 0 || requirement.adrReview !== undefined;
  const { reviews, outdated = NO_REVIEWS } = needsPeople ? await learnPeople(job, pull, assessment, people) : {};
  const earlier = await earlierReviews(job, assessment, people, outdated);
  people.approvers = [...people.approvers, ...earlier.flatMap(({ kept, approvers }) => (kept ? approvers : []))];

  const verdict = decide(requirement, people);
  const isWaiting = verdict.state === "waiting" || verdict.adrReviewPending;
  verdict.notes.unshift(...earlier.filter(({ kept }) => kept || isWaiting).flatMap(notesOn));
  if (reviews && isByCopilot(pull) && people.requesters.length === 0) verdict.notes.push(UNKNOWN_REQUESTER);
  reportFailures(job, people, verdict);

  const hasApproved = (name: string) => verdict.approvedBy.map(nameKey).includes(nameKey(name));
  const counted = (reviews?.approvals ?? []).filter(({ login }) => hasApproved(login));
  const awaited = new Set(verdict.shortfalls.flatMap(({ approvers }) => approvers.names));
  return {
    verdict,
    reviews,
    ground: verdict.state === "waiting" ? undefined : groundOf(pull, verdict.quorum, counted),
    reviewers: () => people.requestable([...awaited].filter((name) => !hasApproved(name))),
  };
}

function reportFailures({ log }: Job, { failures }: Directory, verdict: Verdict): void {
  const mayBeShutByMistake = verdict.state === "waiting" && failures.length > 0;
  if (mayBeShutByMistake) {
    verdict.notes.push("GitHub did not answer every question about the reviewers; see the job's log.");
  }
  for (const { task, error } of failures) {
    const message = `Could not ${task} (${describeFailure(error)}).`;
    // Nothing would start another run, so a gate shut by an outage must not pass for one that waits.
    if (mayBeShutByMistake && !isForbidden(error)) log.error(`${message} The gate stays shut; run the job again.`);
    else log.warn(message);
  }
}
