import { groupBy, sortedUnique } from "../../model/collections.js";
import { listNames } from "../../model/text.js";
import { at, type Data } from "../input/yaml.js";
import { describeEdits, editedParts, locationOf, type Part, type Setting, settingsOf } from "./parts.js";
import type { DeploymentDraft } from "./rules.js";

export interface Workflow {
  file: string;
  root: Data;
}

export interface WorkflowEdit {
  before: Workflow | undefined;
  after: Workflow | undefined;
}

const FAULTLINE = /^[\w.-]+\/faultline(?:\/[^@]*)?@/i;
const NEVER = /^(?:\$\{\{\s*)?false\b(?!.*\|\|)/;
// The last two reach pull requests through another workflow, as the setup for forks does.
const PULL_REQUEST_EVENTS = ["pull_request", "pull_request_target", "workflow_run", "workflow_call"];
const SHARED_FAULTLINE_WORKFLOW = /faultline[\w-]*\.ya?ml/i;
const FAULTLINE_NEEDS = /^(?:pull-requests|issues|checks|statuses): write$/;
const SECRET = /\bsecrets(?:\.|\[['"])(\w+)/g;

/** By the key of a job's setting, the values that show it to deploy or publish. */
const SHIPS: Readonly<Record<string, RegExp>> = {
  environment: /./,
  "environment.name": /./,
  uses: /deploy|publish|release/i,
  "steps.uses": /deploy|publish|release(?!-drafter)|gh-pages/i,
  "steps.with.push": /^(?!false$)./,
  "steps.run":
    /\b(?:publish|deploy|(?:docker|gem|nuget|helm) push|twine upload|(?:terraform|tofu|kubectl) apply|helm (?:upgrade|install)|gh release|goreleaser|semantic-release)\b/,
};

export function reviewWorkflows(edits: readonly WorkflowEdit[]): DeploymentDraft[] {
  const stillRuns = edits.some(({ after }) => assessesPulls(after));
  return edits.flatMap(({ before, after }) => {
    const stopped = before && assessesPulls(before) && !stillRuns && stopsFaultline(before, after);
    const grave = [...(stopped ? [stopped] : []), ...(after ? gainedAccess(before, after) : [])];
    return grave.length > 0 ? grave : editedRelease(before, after);
  });
}

function jobsOf(workflow: Workflow | undefined): [string, Data][] {
  return [...(at(workflow?.root, "jobs")?.fields ?? [])];
}

const stepsOf = (job: Data): readonly Data[] => at(job, "steps")?.items ?? [];
const actionOf = (jobOrStep: Data): string => at(jobOrStep, "uses")?.text ?? "";

/** With the line of each. `on` is one name, a list or a map. */
function eventsOf(workflow: Workflow | undefined): Map<string, number> {
  const on = at(workflow?.root, "on");
  const listed = on ? [on, ...on.items].filter(({ text }) => text !== "") : [];
  const keyed = [...(on?.fields ?? [])].map(([text, { line }]) => ({ text, line }));
  return new Map([...listed, ...keyed].map(({ text, line }) => [text, line]));
}

/** The events on which a step that is not switched off runs Faultline. */
function faultlineEvents(workflow: Workflow): string[] {
  const isOn = (data: Data): boolean => !NEVER.test(at(data, "if")?.text ?? "");
  const runsIn = (job: Data): boolean =>
    SHARED_FAULTLINE_WORKFLOW.test(actionOf(job)) ||
    stepsOf(job).some((step) => isOn(step) && FAULTLINE.test(actionOf(step)));
  const runs = jobsOf(workflow).some(([, job]) => isOn(job) && runsIn(job));
  return runs ? [...eventsOf(workflow).keys()] : [];
}

function assessesPulls(workflow: Workflow | undefined): boolean {
  return workflow !== undefined && faultlineEvents(workflow).some((event) => PULL_REQUEST_EVENTS.includes(event));
}

function stopsFaultline(before: Workflow, after: Workflow | undefined): DeploymentDraft {
  return {
    rule: "faultline-removed",
    about: before.file,
    message: `\`${before.file}\` no longer runs Faultline on pull requests.`,
    remedy: "If `faultline/gate` is a required status, take it out of the branch's rules too.",
    ...(after
      ? { file: after.file, line: at(after.root, "on")?.line }
      : { file: before.file, line: 1, at: "mergeBase" }),
  };
}

/** What the workflow may do, each named as it is written: `contents: write`, `secrets.TOKEN`. */
function accessOf(workflow: Workflow | undefined): Map<string, number> {
  const grants = (workflow ? settingsOf(workflow.root) : []).flatMap(({ key, value, line }): [string, number][] => {
    const [, scope] = /^(?:jobs\.[^.]+\.)?permissions(?:\.(.+))?$/.exec(key) ?? [undefined, null];
    if (scope !== null && value.startsWith("write")) return [[scope ? `${scope}: write` : value, line]];
    if (/^jobs\.[^.]+\.secrets$/.test(key)) return [[`secrets: ${value}`, line]];
    const names = [...value.matchAll(SECRET)].map(([, name = ""]) => name.toUpperCase());
    return names.filter((name) => name !== "GITHUB_TOKEN").map((name) => [`secrets.${name}`, line]);
  });
  return new Map(grants.reverse());
}

function gainedAccess(before: Workflow | undefined, after: Workflow): DeploymentDraft[] {
  const { file } = after;
  const had = accessOf(before);
  const isNew = (name: string): boolean => !had.has(name) && !(had.has("write-all") && name.endsWith(": write"));
  const gained = groupBy(
    [...accessOf(after)].filter(([name]) => isNew(name)),
    ([name]) => name === "write-all",
  );
  const drafts: DeploymentDraft[] = [];
  const [[everything], others] = [gained.get(true) ?? [], gained.get(false) ?? []];
  if (everything) {
    const message = "The workflow gains `write-all`, so any of its steps can change the code, releases and packages.";
    drafts.push({
      rule: "write-all",
      about: file,
      message,
      remedy: "Grant only the permissions that it uses.",
      file,
      line: everything[1],
    });
  }
  const line = eventsOf(after).get("pull_request_target");
  if (line !== undefined && !eventsOf(before).has("pull_request_target")) {
    const message =
      "The workflow now runs on `pull_request_target`, with secrets and write access for pull requests from forks.";
    const remedy = "Make sure that no step runs the pull request's code.";
    drafts.push({ rule: "pull-request-target", about: file, message, remedy, file, line });
  }
  if (others.length > 0) {
    const names = sortedUnique(others.map(([name]) => name));
    const place = { about: file, file, line: Math.min(...others.map(([, at]) => at)) };
    const adopted = before || !names.every((name) => FAULTLINE_NEEDS.test(name)) ? undefined : soleFaultline(after);
    drafts.push(
      adopted
        ? { rule: "faultline-added", message: `Runs \`${adopted}\`, with the permissions that it needs.`, ...place }
        : { rule: "more-access", message: `The workflow gains ${listNames(names)}.`, ...place },
    );
  }
  return [...drafts, ...liftedLimit(before, after)];
}

/** Faultline's action, when the workflow runs nothing else besides a checkout. */
function soleFaultline(workflow: Workflow): string | undefined {
  const actions = jobsOf(workflow).flatMap(([, job]) => (actionOf(job) ? [job] : stepsOf(job)).map(actionOf));
  const [only = "", ...more] = actions.filter((action) => !action.startsWith("actions/checkout@"));
  return more.length === 0 && FAULTLINE.test(only) ? only : undefined;
}

/** Without `permissions`, a job has the repository's default, which may be to write everything. */
function liftedLimit(before: Workflow | undefined, after: Workflow): DeploymentDraft[] {
  const isLimited = (workflow: Workflow | undefined, name: string): boolean => {
    const job = at(workflow?.root, "jobs", name);
    const permissions = job && (at(job, "permissions") ?? at(workflow?.root, "permissions"));
    return permissions !== undefined && permissions.text !== "write-all";
  };
  const jobs = at(after.root, "permissions") ? [] : jobsOf(after).filter(([, job]) => !at(job, "permissions"));
  const freed = jobs.filter(([name]) => isLimited(before, name));
  if (!freed[0]) return [];
  const names = listNames(freed.map(([name]) => name));
  const message = `No \`permissions\` limit ${names} any more, and the repository's default may allow writing.`;
  return [{ rule: "more-access", about: `${after.file} default`, message, file: after.file, line: freed[0][1].line }];
}

function ships({ settings }: Part): boolean {
  const isTelling = ({ key, value }: Setting): boolean =>
    (Object.hasOwn(SHIPS, key) && (SHIPS[key] as RegExp).test(value)) ||
    (key === "steps.uses" && FAULTLINE.test(value));
  return settings.some(isTelling);
}

/** Each job with the settings of the whole workflow, without its labels and the versions of its actions. */
function partsOf(workflow: Workflow | undefined): Part[] {
  const shared = workflow ? settingsOf(workflow.root).filter(({ key }) => /^(?:on|env|defaults)\b/.test(key)) : [];
  return jobsOf(workflow).map(([name, job]) => {
    const own = settingsOf(job)
      .filter(({ key }) => key !== "name" && key !== "steps.name")
      .map((setting) =>
        setting.key.endsWith("uses") ? { ...setting, value: setting.value.replace(/@.*/, "@") } : setting,
      );
    return { name, file: workflow?.file ?? "", line: job.line, settings: [...own, ...shared] };
  });
}

function editedRelease(before: Workflow | undefined, after: Workflow | undefined): DeploymentDraft[] {
  const edits = editedParts(partsOf(before), partsOf(after)).filter((edit) =>
    [edit.before, edit.after].some((job) => job && ships(job)),
  );
  if (!edits[0]) return [];
  const location = locationOf(edits[0]);
  const role = before && faultlineEvents(before).length > 0 ? "runs Faultline" : "deploys or publishes";
  const message = `${describeEdits(edits)} This workflow ${role}.`;
  return [{ rule: "release-edited", about: location.file, message, ...location }];
}
