// Whether a change stops Faultline from seeing pull requests.
import { at, type Data } from "../input/yaml.js";
import type { DeploymentDraft } from "./rules.js";
import { actionOf, eventsOf, jobsOf, stepsOf, type Workflow, type WorkflowEdit } from "./workflow.js";

export const FAULTLINE = /^[\w.-]+\/faultline(?:\/[^@]*)?@/i;
const SHARED_FAULTLINE_WORKFLOW = /faultline[\w-]*\.ya?ml/i;
const NEVER = /^(?:\$\{\{\s*)?false\b(?!.*\|\|)/;
const PULL_REQUEST_EVENTS = ["pull_request", "pull_request_target"];

const REMEDY = "If `faultline/gate` is a required status, take it out of the branch's rules too.";

/** Whether a step that is not switched off runs Faultline. */
export function runsFaultline(workflow: Workflow | undefined): boolean {
  const isOn = (data: Data): boolean => !NEVER.test(at(data, "if")?.text ?? "");
  const runsIn = (job: Data): boolean =>
    SHARED_FAULTLINE_WORKFLOW.test(actionOf(job)) ||
    stepsOf(job).some((step) => isOn(step) && FAULTLINE.test(actionOf(step)));
  return jobsOf(workflow).some(([, job]) => isOn(job) && runsIn(job));
}

/** The workflows that ran Faultline on pull requests, or started the one that does, and no longer do. */
export function stoppedWorkflows(edits: readonly WorkflowEdit[], untouched: readonly Workflow[]): DeploymentDraft[] {
  const before = [...untouched, ...edits.flatMap((edit) => edit.before ?? [])];
  const after = [...untouched, ...edits.flatMap((edit) => edit.after ?? [])];
  const isReplaced = edits.some((edit) => edit.after && assessesPulls(edit.after, after));
  return edits.flatMap((edit) => {
    if (!edit.before || isReplaced) return [];
    const { file } = edit.before;
    if (assessesPulls(edit.before, before)) return stopped(file, edit.after, "runs Faultline on pull requests");
    const signal = edit.before;
    const relay = untouched.find((it) => runsFaultline(it) && starts(signal, it) && !assessesPulls(it, after));
    return relay ? stopped(file, edit.after, `starts \`${relay.file}\`, which runs Faultline on pull requests`) : [];
  });
}

/** Cheap, since only then are the other workflows read. */
export function mayConcernFaultline({ before, after }: WorkflowEdit): boolean {
  if (runsFaultline(before) || runsFaultline(after)) return true;
  return isOnPulls(before) && !(isOnPulls(after) && nameOf(before) === nameOf(after));
}

const isOnPulls = (workflow: Workflow | undefined): boolean =>
  PULL_REQUEST_EVENTS.some((event) => eventsOf(workflow).has(event));

/** GitHub calls a workflow without a name by its path. */
const nameOf = (workflow: Workflow | undefined): string | undefined =>
  at(workflow?.root, "name")?.text ?? workflow?.file;

/** The relay names the workflows that it waits for, and a name may be a pattern. */
function starts(signal: Workflow, relay: Workflow): boolean {
  const awaited = at(relay.root, "on", "workflow_run", "workflows");
  const names = awaited ? [awaited, ...awaited.items].map(({ text }) => text) : [];
  return isOnPulls(signal) && names.some((name) => name === nameOf(signal) || name.includes("*"));
}

function assessesPulls(workflow: Workflow, all: readonly Workflow[]): boolean {
  const isReached = isOnPulls(workflow) || eventsOf(workflow).has("workflow_call");
  return runsFaultline(workflow) && (isReached || all.some((signal) => starts(signal, workflow)));
}

function stopped(file: string, after: Workflow | undefined, what: string): DeploymentDraft {
  return {
    rule: "faultline-removed",
    about: file,
    message: `\`${file}\` no longer ${what}.`,
    remedy: REMEDY,
    ...(after ? { file: after.file, line: at(after.root, "on")?.line } : { file, line: 1, at: "mergeBase" }),
  };
}
