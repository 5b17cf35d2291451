import { panelOf } from "../../gate/panel.js";
import { type Reviewed, type StandingReviews, standingReviews } from "../../gate/reviews.js";
import type { Requirement, Tiers } from "../../gate/tiers.js";
import { isByCopilot, requestersOf } from "../../github/people/copilot.js";
import type { Directory } from "../../github/people/directory.js";
import { listReviews, type PullRequest } from "../../github/pull-request.js";
import type { Job } from "../job.js";
import type { Assessment } from "./assess.js";

export const NO_REVIEWS: StandingReviews = { approvals: [], dismissed: [] };

export interface Learnt {
  /** Undefined when they could not be read. */
  reviews: StandingReviews | undefined;
  /** Those of them that are of an earlier commit, and by someone with write access. */
  outdated: StandingReviews;
}

export async function readReviews({ github }: Job, pull: PullRequest): Promise<StandingReviews> {
  return standingReviews(await listReviews(github, pull.number), pull.author);
}

/** Fills `people`, asking GitHub as little as the requirement allows. */
export async function learnPeople(
  job: Job,
  pull: PullRequest,
  { requirement, coAuthors }: Assessment,
  people: Directory,
): Promise<Learnt> {
  const fail = (task: string) => (error: unknown) => void people.failures.push({ task, error });
  const requesters = isByCopilot(pull)
    ? await requestersOf(job.github, pull, coAuthors).catch(fail("find out who asked Copilot"))
    : [];
  people.requesters = requesters ?? [];
  if (requirement.count > 0) await people.learnWriters(requirement.count, job.inputs.soleMaintainer);
  // While the requester is unknown, any approval could be theirs.
  const reviews = requesters && (await readReviews(job, pull).catch(fail("list the reviews")));
  const { approvals, dismissed } = reviews ?? NO_REVIEWS;

  const byWriters = async (all: Reviewed[]): Promise<Reviewed[]> => {
    const writers = await people.writersAmong(all.map(({ login }) => login));
    return all.filter(({ login }) => writers.includes(login));
  };
  const isOutdated = ({ commit }: Reviewed) => commit !== pull.head;
  people.approvers = (await byWriters(approvals.filter((review) => !isOutdated(review)))).map(({ login }) => login);
  const outdated = {
    approvals: await byWriters(approvals.filter(isOutdated)),
    dismissed: await byWriters(dismissed.filter(isOutdated)),
  };
  await learnTiers(requirement, people, people.approvers.length + outdated.approvals.length > 0);
  return { reviews, outdated };
}

async function learnTiers(requirement: Requirement, people: Directory, anyApproval: boolean): Promise<void> {
  const { count, parts, adrReview, configured } = requirement;
  const learnUntilFilled = async (candidates: Tiers): Promise<boolean> => {
    for (const tier of candidates) {
      await people.learnNames(tier.names, Math.max(count, 1));
      if (panelOf(tier, people, configured).size > 0) return true;
    }
    return false;
  };
  if (count > 0 || anyApproval) for (const tiers of parts) await learnUntilFilled(tiers);
  if (adrReview && anyApproval && !(await learnUntilFilled([adrReview.owners]))) {
    await learnUntilFilled(adrReview.highTiers);
  }
}
