import shipped from "embed-folder:../../../docs/workflows";
import type { NewFile } from "../../model/setup.js";

export const WORKFLOW_FOLDER = ".github/workflows";

/** What the shipped workflows say in place of the Action's address. */
export const PLACEHOLDER_ACTION = "OWNER/faultline@v1";

const SIMPLE_SETUP = ["faultline.yml"];
const FORK_SETUP = ["faultline-signal.yml", "faultline-relay.yml"];

// actionlint does not know this event yet, and would fail the very pull request that adds the workflow.
const STACKED_EVENT = /^( *)(types: .*), stacked\]$/m;
const STACKED_ON_REQUEST = "$1# Add `stacked` if you use GitHub's stacked pull requests.\n$1$2]";

/** The workflows of the documentation, running `action`. */
export function workflowFiles(forks: boolean, action: string): NewFile[] {
  return (forks ? FORK_SETUP : SIMPLE_SETUP).map((name) => ({
    path: `${WORKFLOW_FOLDER}/${name}`,
    text: (shipped[name] as string).replace(STACKED_EVENT, STACKED_ON_REQUEST).replace(PLACEHOLDER_ACTION, action),
  }));
}
