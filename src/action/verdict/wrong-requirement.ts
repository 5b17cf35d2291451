import { requiredChecks } from "../../github/branch-rules.js";
import { describeFailure } from "../../github/failures.js";
import { isViewer, readViewer, WORKFLOW_ACCOUNT } from "../../github/people/viewer.js";
import type { PullRequest } from "../../github/pull-request.js";
import type { Job } from "../job.js";

/**
 * A ruleset's picker offers the job, the check run and the status. Gives advice for the comment when
 * the branch's rules require one that does not work as a gate.
 */
export async function wrongRequirement(job: Job, pull: PullRequest): Promise<string | undefined> {
  try {
    return await adviceOn(job, pull.policyBranch);
  } catch (error) {
    // It is only advice, and older servers have no rulesets.
    job.log.info(`The branch's rules were not checked (${describeFailure(error)}).`);
    return undefined;
  }
}

async function adviceOn({ github, inputs, runner }: Job, branch: string): Promise<string | undefined> {
  const { checkName, statusContext } = inputs;
  const required = await requiredChecks(github, branch);
  const rules = `The rules of \`${branch}\` require`;
  if (required.includes(checkName)) {
    // GitHub keeps track of an app's own check run, but files a workflow's under a suite of its choosing.
    if (!isViewer(await readViewer(github), WORKFLOW_ACCOUNT)) return undefined;
    const fault = `${rules} the check run \`${checkName}\`, which can stay at "Expected" after it has passed.`;
    return `${fault} Require the status \`${statusContext}\` instead.`;
  }
  const gated = required.some((name) => name.toLowerCase() === statusContext);
  if (!inputs.gate || gated || !required.includes(runner.jobName)) return undefined;
  const fault = `${rules} the job \`${runner.jobName}\`, which passes even when an approval is missing.`;
  return `${fault} Require the status \`${statusContext}\` to block such a merge.`;
}
