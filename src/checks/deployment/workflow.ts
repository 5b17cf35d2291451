import { at, type Data } from "../input/yaml.js";

/** A file of GitHub Actions. */
export interface Workflow {
  file: string;
  root: Data;
}

export interface WorkflowEdit {
  before: Workflow | undefined;
  after: Workflow | undefined;
}

export function jobsOf(workflow: Workflow | undefined): [string, Data][] {
  return [...(at(workflow?.root, "jobs")?.fields ?? [])];
}

export const stepsOf = (job: Data): readonly Data[] => at(job, "steps")?.items ?? [];

export const actionOf = (jobOrStep: Data): string => at(jobOrStep, "uses")?.text ?? "";

/** With the line of each. `on` is one name, a list or a map. */
export function eventsOf(workflow: Workflow | undefined): Map<string, number> {
  const on = at(workflow?.root, "on");
  const listed = on ? [on, ...on.items].filter(({ text }) => text !== "") : [];
  const keyed = [...(on?.fields ?? [])].map(([text, { line }]) => ({ text, line }));
  return new Map([...listed, ...keyed].map(({ text, line }) => [text, line]));
}
