import { groupBy, sortedUnique } from "../../model/collections.js";
import { listNames } from "../../model/text.js";
import { at } from "../input/yaml.js";
import { FAULTLINE, runsFaultline, stoppedWorkflows } from "./own-workflow.js";
import { describeEdits, editedParts, locationOf, type Part, type Setting, settingsOf } from "./parts.js";
import type { DeploymentDraft } from "./rules.js";
import { actionOf, eventsOf, jobsOf, stepsOf, type Workflow, type WorkflowEdit } from "./workflow.js";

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

/** @param untouched The workflows that the change leaves alone, where they may matter. */
export function reviewWorkflows(edits: readonly WorkflowEdit[], untouched: readonly Workflow[]): DeploymentDraft[] {
  const stopped = stoppedWorkflows(edits, untouched);
  return edits.flatMap(({ before, after }) => {
    const grave = [
      ...stopped.filter(({ about }) => about === before?.file),
      ...(after ? gainedAccess(before, after) : []),
    ];
    return grave.length > 0 ? grave : editedRelease(before, after);
  });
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
  const role = runsFaultline(before) ? "runs Faultline" : "deploys or publishes";
  const message = `${describeEdits(edits)} This workflow ${role}.`;
  return [{ rule: "release-edited", about: location.file, message, ...location }];
}
