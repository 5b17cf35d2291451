import { decide } from "../gate/approval.js";
import { panelOf } from "../gate/panel.js";
import { nameKey, type StandingApprovals, standingApprovals } from "../gate/reviews.js";
import type { Requirement } from "../gate/tiers.js";
import { Directory } from "../github/directory.js";
import { describeFailure, isForbidden } from "../github/failures.js";
import { listReviews, type PullRequest } from "../github/pull-request.js";
import type { Approvers, Verdict } from "../model/verdict.js";
import type { Job } from "./job.js";

export interface Judgement {
  verdict: Verdict;
  /** Those whom the verdict waits for, and whose review can be requested. */
  reviewers(): Promise<string[]>;
  /** The approvals that it rests on. Undefined when they did not matter, or could not be read. */
  approvals: StandingApprovals | undefined;
}

/** Asks GitHub as little about people as the requirement allows, and decides. */
export async function judge(job: Job, pull: PullRequest, requirement: Requirement): Promise<Judgement> {
  const people = new Directory(pull.author, job.github, job.members);
  const needsPeople = requirement.count > 0 || requirement.adrReview !== undefined;
  const approvals = needsPeople ? await learnPeople(job, pull, requirement, people) : undefined;
  const verdict = decide(requirement, people);
  const mayBeShutByMistake = verdict.state === "waiting" && people.failures.length > 0;
  if (mayBeShutByMistake)
    verdict.notes.push("GitHub did not answer every question about the reviewers; see the job's log.");
  for (const { task, error } of people.failures) {
    const message = `Could not ${task} (${describeFailure(error)}).`;
    // Nothing would start another run, so a gate shut by an outage must not pass for one that waits.
    if (mayBeShutByMistake && !isForbidden(error)) job.log.error(`${message} The gate stays shut; run the job again.`);
    else job.log.warn(message);
  }
  const awaited = verdict.approvers.names.filter((name) => !verdict.approvedBy.map(nameKey).includes(nameKey(name)));
  return { verdict, approvals, reviewers: () => people.requestable(awaited) };
}

export async function readApprovals({ github }: Job, pull: PullRequest): Promise<StandingApprovals> {
  return standingApprovals(await listReviews(github, pull.number), pull.author, pull.head);
}

async function learnPeople(
  job: Job,
  pull: PullRequest,
  { count, tiers, adrReview, configured }: Requirement,
  people: Directory,
): Promise<StandingApprovals | undefined> {
  const learnUntilFilled = async (candidates: readonly Approvers[]): Promise<boolean> => {
    for (const tier of candidates) {
      await people.learnNames(tier.names, Math.max(count, 1));
      if (panelOf(tier, people, configured).size > 0) return true;
    }
    return false;
  };
  if (count > 0) await people.learnWriters(count);
  const approvals = await readApprovals(job, pull).catch((error) => {
    people.failures.push({ task: "list the reviews", error });
    return undefined;
  });
  if (approvals) await people.learnApprovals(approvals);
  const anyApproval = people.approvals.current.length > 0;
  if (count > 0 || anyApproval) await learnUntilFilled(tiers);
  if (adrReview && anyApproval && !(await learnUntilFilled([adrReview.owners]))) {
    await learnUntilFilled(adrReview.highTiers);
  }
  return approvals;
}
