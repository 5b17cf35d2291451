import { formatGround } from "../../gate/ground.js";
import { type CheckRun, type Conclusion, createCheckRun } from "../../github/check-run.js";
import { type GateStatus, setGateStatus } from "../../github/gate-status.js";
import { BODY_BYTES } from "../../github/limits.js";
import { describeVerdict, headline } from "../../render/content/wording.js";
import { type GateResult, markdownOf } from "../gate-result.js";
import { attempt, type Job, type Reporter, succeeds } from "../job.js";
import { annotationsOf } from "./annotations.js";

const STATUS = { task: "set the gate's status", permission: "`statuses: write`", essential: true };
const CHECK_RUN = { task: "create the check run", permission: "`checks: write`, and must be an app's or a workflow's" };

const STATES: Record<Conclusion, GateStatus["state"]> = {
  success: "success",
  neutral: "success",
  action_required: "pending",
  failure: "error",
};

/** In the address that a `success` links to, what follows this is its ground. */
export const GROUND_MARK = "#ground-";

export interface Result {
  conclusion: Conclusion;
  /** The status's one line. */
  description: string;
  url: string;
  /** Called once the status is set, so that a fault in rendering cannot keep it back. */
  output(): Pick<CheckRun, "title" | "summary" | "annotations">;
}

/** Sets the status, which is the gate, and then the check run, which is the report. Tells if the status is set. */
export async function publishChecks(
  { github, inputs, log }: Reporter,
  commit: string,
  result: Result,
): Promise<boolean> {
  const blocks = STATES[result.conclusion] !== "success";
  const conclusion = blocks && !inputs.gate ? "neutral" : result.conclusion;
  const { description, url } = result;
  const status = { context: inputs.statusContext, state: STATES[conclusion], description, url };
  const set = await succeeds(log, STATUS, () => setGateStatus(github, commit, status));
  await attempt(log, CHECK_RUN, () =>
    createCheckRun(github, commit, { name: inputs.checkName, conclusion, url, ...result.output() }),
  );
  return set;
}

export function resultOf(job: Job, outcome: GateResult): Result {
  const { report, verdict, ground } = outcome;
  const title = headline(report, verdict);
  return {
    conclusion: conclusionOf(outcome),
    description: verdict.state === "not-required" ? title : `${title}. ${describeVerdict(verdict)}`,
    url: job.runner.runUrl + (ground ? GROUND_MARK + formatGround(ground) : ""),
    output: () => ({ title, summary: markdownOf(job, outcome, BODY_BYTES), annotations: annotationsOf(report) }),
  };
}

function conclusionOf({ report, verdict }: GateResult): Conclusion {
  if (verdict.state === "waiting") return "action_required";
  return report.level === "medium" && verdict.state === "not-required" ? "neutral" : "success";
}
