import { decide } from "../../gate/approval.js";
import type { People } from "../../gate/panel.js";
import { type Difference, isAsApproved } from "../../gate/rebase/difference.js";
import type { EarlierReview } from "../../gate/rebase/notes.js";
import type { Reviewed, StandingReviews } from "../../gate/reviews.js";
import type { Requirement } from "../../gate/tiers.js";
import { messageOf } from "../../model/errors.js";
import type { Verdict } from "../../model/verdict.js";
import type { Job } from "../job.js";
import type { Assessment } from "./assess.js";

// Each costs an analysis.
const MAX_COMMITS = 3;

/**
 * Compares the head with the commits that `reviews` are of, and decides which approvals are kept.
 * Only reviews by those whom the verdict is waiting for are worth that work.
 */
export async function earlierReviews(
  job: Job,
  assessment: Assessment,
  people: People,
  reviews: StandingReviews,
): Promise<EarlierReview[]> {
  const { requirement, settings } = assessment;
  const { keepAcrossRebase } = settings.approvals;
  const awaited = (all: Reviewed[]) => all.filter(({ login }) => wouldHelp(login, requirement, people)).reverse();
  const [approvals, dismissed] = [awaited(reviews.approvals), awaited(reviews.dismissed)];
  const commits = [...new Set([...approvals, ...dismissed].map(({ commit }) => commit))];
  const earlier: EarlierReview[] = [];
  for (const [index, commit] of commits.entries()) {
    const loginsIn = (all: Reviewed[]) => all.filter((review) => review.commit === commit).map(({ login }) => login);
    const difference = commit !== null && index < MAX_COMMITS ? await compare(job, assessment, commit) : undefined;
    const approvers = loginsIn(approvals);
    const kept = keepAcrossRebase && approvers.length > 0 && difference !== undefined && isAsApproved(difference);
    earlier.push({ commit, approvers, dismissed: loginsIn(dismissed), difference, kept });
  }
  return earlier;
}

function wouldHelp(login: string, requirement: Requirement, people: People): boolean {
  const without = decide(requirement, people);
  const withIt = decide(requirement, { ...people, approvers: [...people.approvers, login] });
  const missing = ({ shortfalls }: Verdict) => shortfalls.reduce((sum, each) => sum + each.missing, 0);
  return missing(withIt) < missing(without) || withIt.adrReviewPending !== without.adrReviewPending;
}

async function compare({ log, runner }: Job, assessment: Assessment, commit: string): Promise<Difference | undefined> {
  try {
    return await assessment.differenceFrom(commit);
  } catch (error) {
    runner.cancelled.throwIfAborted();
    log.warn(`Could not compare with the reviewed commit ${commit}, so its approvals lapse. ${messageOf(error)}`);
    return undefined;
  }
}
