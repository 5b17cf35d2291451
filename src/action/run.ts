import { connect, type GitHub } from "../github/client.js";
import { describeFailure, isHidden } from "../github/failures.js";
import { type PullRequest, readPullRequest } from "../github/pull-request.js";
import { signalledPulls } from "../github/signalled-pulls.js";
import { UserError } from "../model/errors.js";
import { evaluate } from "./evaluate.js";
import { type Trigger, triggerOf } from "./event.js";
import { failCommit, logFailure } from "./failure.js";
import { readIdentity, readInputs } from "./inputs.js";
import type { Job, Reporter } from "./job.js";
import { Log } from "./log.js";
import { publishChecks } from "./publish/checks.js";
import type { Runner } from "./runner.js";
import { withScratchFolder } from "./scratch.js";

const QUEUED = "Passed its gate before it entered the merge queue";

/** Runs the action, and tells whether the job passes. Only an error fails it, never a verdict. */
export async function runAction(runner: Runner): Promise<boolean> {
  const log = new Log(runner);
  try {
    const trigger = triggerOf(runner.event);
    if (trigger === undefined)
      log.info(`This ${runner.event.name} event has no pull request, so there is nothing to do.`);
    else await respond(runner, log, trigger);
  } catch (error) {
    logFailure(log, error);
  }
  if (runner.cancelled.aborted) log.error("The run was cancelled. If the status is missing or pending, run it again.");
  return !log.failed;
}

async function respond(runner: Runner, log: Log, trigger: Trigger): Promise<void> {
  const identity = readIdentity(runner.input);
  const github = connect(runner, identity.token, runner.repository);
  // Until the other inputs prove valid, a failure is reported as their defaults would have it.
  const gate = runner.input("gate").toLowerCase() !== "false";
  const reporter: Reporter = { runner, log, github, inputs: { ...identity, gate, comment: "never" } };
  try {
    const inputs = readInputs(runner.input);
    const members = inputs.teamToken ? github.withToken(inputs.teamToken) : github;
    await withScratchFolder(runner, (scratch, ended) =>
      work({ runner, log, github, members, inputs, trigger, scratch, ended }),
    );
  } catch (error) {
    if (trigger.head === undefined) throw error;
    await failCommit(reporter, error, trigger.head);
  }
}

async function work(job: Job): Promise<void> {
  const { trigger, log } = job;
  if (trigger.kind === "merge-group") return passMergeGroup(job, trigger.head);
  const pulls = await findPullRequests(job.github, trigger).catch(explainHidden);
  for (const pull of pulls) await evaluate(job, pull);
  if (pulls.length > 0) return;
  if (trigger.kind === "pull-request") return log.info("The pull request is closed, so there is nothing to do.");
  log.warn(
    `No open pull request has the commit ${trigger.head} or the branch ${trigger.branch ?? "(unknown)"}, ` +
      "so no status was set. If one is open, push to it or edit its title to have it judged.",
  );
}

async function findPullRequests(
  github: GitHub,
  trigger: Extract<Trigger, { kind: "pull-request" | "relay" }>,
): Promise<PullRequest[]> {
  if (trigger.kind === "pull-request")
    return [await readPullRequest(github, trigger.number)].filter((pull) => pull.open);
  // Pull requests at one commit share its status, so the one into the default branch has the last word.
  const rank = (pull: PullRequest) => Number(pull.baseBranch === trigger.defaultBranch);
  return (await signalledPulls(github, trigger)).sort((a, b) => rank(a) - rank(b));
}

function explainHidden(error: unknown): never {
  if (!isHidden(error)) throw error;
  const message = `Could not read the pull request: the token needs \`pull-requests: write\` (${describeFailure(error)}).`;
  throw new UserError(message, { cause: error });
}

async function passMergeGroup(job: Job, commit: string): Promise<void> {
  job.log.info(`${QUEUED}.`);
  await publishChecks(job, commit, {
    conclusion: "success",
    description: QUEUED,
    url: job.runner.runUrl,
    output: () => ({
      title: QUEUED,
      summary: "Each pull request was assessed on its own head commit.",
      annotations: [],
    }),
  });
}
