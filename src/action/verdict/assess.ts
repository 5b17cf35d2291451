import { analyze } from "../../analysis/analyze.js";
import { openChange } from "../../analysis/change.js";
import type { Settings } from "../../config/settings.js";
import { type Difference, differenceOf, type Revision } from "../../gate/rebase/difference.js";
import { type Requirement, requirementOf } from "../../gate/tiers.js";
import { coAuthorsOf } from "../../git/log/co-authors.js";
import { fetchTrees } from "../../git/objects/absent-objects.js";
import { type FetchedPull, fetchPullRequest } from "../../git/remote/remote.js";
import type { Repository } from "../../git/repository.js";
import { readCodeOwners } from "../../github/code-owners.js";
import type { PullRequest } from "../../github/pull-request.js";
import { remember } from "../../model/collections.js";
import { UserError } from "../../model/errors.js";
import type { Report } from "../../model/report.js";
import { SourceCache } from "../../source/source-cache.js";
import { planDownload } from "../download/plan-download.js";
import type { Job } from "../job.js";
import { shadowedKnowledge } from "./shadowed-knowledge.js";

/** Everything that follows from the code alone. */
export interface Assessment {
  report: Report;
  settings: Settings;
  requirement: Requirement;
  /** Fetches and analyses an earlier head of the pull request. */
  differenceFrom(commit: string): Promise<Difference>;
  coAuthors(): Promise<string[]>;
}

interface Commits {
  base: string;
  policyBase: string;
  head: string;
}

export async function assess(job: Job, pull: PullRequest): Promise<Assessment> {
  const fetched = await fetchPull(job, pull);
  const { repository, base, policyBase } = fetched;
  const current = await analyzeAt(job, repository, { base, policyBase, head: pull.head });
  const { report, change } = current;
  const { settings } = change.policy;
  const differences = new Map<string, Promise<Difference>>();
  const compareWith = async (commit: string) =>
    differenceOf(await analyzeEarlier(job, fetched, commit), current, job.scratch);
  return {
    report,
    settings,
    requirement: requirementOf(report, settings.approvals, await readCodeOwners(change)),
    differenceFrom: (commit) => remember(differences, commit, () => compareWith(commit)),
    coAuthors: () => coAuthorsOf(repository.git, base, pull.head),
  };
}

function fetchPull({ runner, inputs, log, scratch, ended }: Job, pull: PullRequest): Promise<FetchedPull> {
  const { serverUrl, repository, clock } = runner;
  const path = `${repository.owner}/${repository.repo}`;
  log.progress(`Fetching pull request ${pull.number} at ${pull.head}, and ${pull.baseBranch}`);
  return fetchPullRequest(
    { serverUrl, path, token: inputs.token, sleep: clock.sleep, cancelled: ended },
    pull,
    scratch,
  );
}

/** Against what the commit was built on, so that a rule, a decision or a conflict that came later counts as a rise. */
async function analyzeEarlier(job: Job, fetched: FetchedPull, head: string): Promise<Revision> {
  const { repository } = fetched;
  if (!(await fetched.fetchCommit(head))) throw new UserError("It could not be fetched.");
  const base = await repository.mergeBase(fetched.base, head);
  const policyBase = await repository.mergeBase(fetched.policyBase, head);
  return analyzeAt(job, repository, { base, policyBase, head });
}

/** In one fetch. Git would make one for each snapshot as it is listed. */
async function fetchSnapshots(repository: Repository, { base, policyBase, head }: Commits): Promise<void> {
  const fork = await repository.mergeBase(base, head);
  await fetchTrees(repository.git, [base, policyBase, head, fork]);
}

async function analyzeAt({ runner, inputs, log }: Job, repository: Repository, commits: Commits): Promise<Revision> {
  await fetchSnapshots(repository, commits);
  const open = (base: string) => openChange(repository, { ...commits, base, configPath: inputs.configPath });
  const change = await open(commits.base);
  const sources = new SourceCache();
  const history = await planDownload(change, sources);
  // In a stack, the workspace holds the unmerged branches below as well.
  const mayHoldMore = commits.base !== commits.policyBase && change.policy.settings.knowledge.length > 0;
  const shadowed = await shadowedKnowledge(mayHoldMore ? await open(commits.policyBase) : change, runner.workspace);
  const report = await analyze(
    { ...change, policy: { ...change.policy, shadowed } },
    { logger: log, workingDirectory: inputs.workingDirectory, knowledgeRoot: runner.workspace, sources, history },
  );
  return { change, report };
}
