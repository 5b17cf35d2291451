import type { Survey } from "../../../analysis/setup/survey.js";
import { DEFAULT_CONFIG_PATH } from "../../../config/settings.js";
import { renderConfiguration } from "../../../render/setup/configuration.js";
import { proposedRecord } from "../../../render/setup/record.js";
import type { SetupOutcome } from "../../../render/setup/summary.js";
import { workflowFiles } from "../../../render/setup/workflows.js";
import { spellingOnDisk } from "./disk.js";
import type { Installation } from "./installation.js";

export interface Choices {
  forks: boolean;
  record: boolean;
  action: string;
}

interface Situation {
  root: string;
  installed: Installation;
  /** It has decision records, or its settings say where they go. */
  keepsRecords: boolean;
}

/** Which files to write, and which to leave as they are. */
export function planFiles(
  { root, installed, keepsRecords }: Situation,
  choices: Choices,
  survey: Survey,
): SetupOutcome {
  const { workflows, configuration } = installed;
  const plan: SetupOutcome = { survey, written: [], kept: [...workflows], notes: [] };
  const wanted = [
    ...(workflows.length > 0 ? [] : workflowFiles(choices.forks, choices.action)),
    ...(configuration ? [] : [{ path: DEFAULT_CONFIG_PATH, text: renderConfiguration(survey) }]),
    ...(survey.boundary ? [proposedRecord(survey.boundary)] : []),
  ];
  if (configuration) plan.kept.push(configuration);
  for (const file of wanted) {
    const taken = spellingOnDisk(root, file.path);
    if (taken)
      plan.notes.push(`${taken} is in the way, and was left as it is. To get a new one, move it and run this again.`);
    else plan.written.push(file);
  }
  if (choices.forks && workflows.length > 0) {
    plan.notes.push(
      "A workflow runs Faultline already. To get the fork setup in its place, remove it and run this again.",
    );
  }
  if (!choices.forks && workflows.length === 0)
    plan.notes.push("If pull requests come from forks, remove the workflow and run this again with --forks.");
  if (choices.record && !survey.boundary) {
    const cause = keepsRecords ? "the repository keeps its own" : "no two folders show a clear one-way boundary";
    plan.notes.push(`No record is proposed, since ${cause}.`);
  }
  return plan;
}
