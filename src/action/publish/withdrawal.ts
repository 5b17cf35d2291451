import { hasItsApprovals, hasSameBranches, parseGround } from "../../gate/ground.js";
import { isHidden } from "../../github/failures.js";
import { readGateStatus } from "../../github/gate-status.js";
import type { PullRequest } from "../../github/pull-request.js";
import type { Job } from "../job.js";
import { readReviews } from "../verdict/learn-people.js";
import { GROUND_MARK, publishChecks } from "./checks.js";

const TITLE = "Assessing again";

/**
 * A run can be killed at any moment. So before it does anything slow, it takes back a `success` that may have
 * lost its ground. A sound one is left alone, or it would flicker with every comment.
 */
export async function withdrawUnsoundSuccess(job: Job, pull: PullRequest): Promise<void> {
  if (!job.inputs.gate) return;
  const doubt = await doubtAboutSuccess(job, pull).catch(() => "the last verdict could not be confirmed");
  if (!doubt) return;
  const description = `${TITLE}: ${doubt}. If this stays, run the job again.`;
  job.log.info(description);
  await publishChecks(job, pull.head, {
    conclusion: "action_required",
    description,
    url: job.runner.runUrl,
    output: () => ({ title: TITLE, summary: description, annotations: [] }),
  });
}

async function doubtAboutSuccess(job: Job, pull: PullRequest): Promise<string | undefined> {
  const status = await readGateStatus(job.github, pull.head, job.inputs.statusContext).catch((error) => {
    // A token that may not read statuses may not write one either.
    if (!isHidden(error)) throw error;
  });
  if (status?.state !== "success") return undefined;
  const ground = parseGround(status.url.split(GROUND_MARK)[1] ?? "");
  if (!ground) return "the last verdict does not say what it rests on";
  if (!hasSameBranches(ground, pull)) return "the base branch changed";
  if (ground.needed === 0) return undefined;
  const { approvals } = await readReviews(job, pull);
  return hasItsApprovals(ground, approvals) ? undefined : "an approval was taken back";
}
