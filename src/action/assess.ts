import { analyze } from "../analysis/analyze.js";
import { openChange } from "../analysis/change.js";
import type { Settings } from "../config/settings.js";
import { type Requirement, requirementOf } from "../gate/tiers.js";
import { withPullRequest } from "../git/remote/remote.js";
import { readCodeOwners } from "../github/code-owners.js";
import type { PullRequest } from "../github/pull-request.js";
import type { Report } from "../model/report.js";
import type { Job } from "./job.js";
import { shadowedKnowledge } from "./shadowed-knowledge.js";

/** Everything that follows from the code alone. */
export interface Assessment {
  report: Report;
  settings: Settings;
  requirement: Requirement;
}

export function assess({ runner, inputs, log }: Job, pull: PullRequest): Promise<Assessment> {
  const { serverUrl, repository: name, clock, workspace } = runner;
  const remote = { serverUrl, path: `${name.owner}/${name.repo}`, token: inputs.token, sleep: clock.sleep };
  log.progress(`Fetching pull request ${pull.number} at ${pull.head}, and ${pull.baseBranch}`);
  return withPullRequest(remote, pull, runner.temporaryFolder, async (repository, base) => {
    const change = await openChange(repository, { base, head: pull.head, configPath: inputs.configPath });
    const { settings } = change.policy;
    const shadowed = await shadowedKnowledge(change, workspace);
    const report = await analyze(
      { ...change, policy: { ...change.policy, shadowed } },
      { logger: log, workingDirectory: inputs.workingDirectory, knowledgeRoot: workspace },
    );
    const requirement = requirementOf(report, settings.approvals, await readCodeOwners(change.base));
    return { report, settings, requirement };
  });
}
