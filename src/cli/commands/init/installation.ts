import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseDocument, visit, type YAMLMap } from "yaml";
import { configFilesIn } from "../../../config/config-file.js";
import { DEFAULT_CONFIG_PATH } from "../../../config/settings.js";
import type { Snapshot } from "../../../git/snapshot.js";
import { decodeText } from "../../../model/text.js";
import { WORKFLOW_FOLDER } from "../../../render/setup/workflows.js";
import { entriesOf, spellingOnDisk } from "./disk.js";

// The Action, a fork or copy of it, or a reusable workflow that is named after it.
const FAULTLINE_ACTION = /^[^@]*faultline/i;

/** What a repository has of Faultline already. */
export interface Installation {
  /** Those that run it. */
  workflows: string[];
  configuration: string | undefined;
}

export function findInstallation(root: string, tree: Snapshot): Installation {
  const workflows = entriesOf(root, WORKFLOW_FOLDER)
    .filter((entry) => entry.isFile() && /\.ya?ml$/i.test(entry.name))
    .map(({ name }) => `${WORKFLOW_FOLDER}/${name}`)
    .map((path) => ({ path, steps: faultlineSteps(decodeText(readFileSync(join(root, path)))) }))
    .filter(({ steps }) => steps.length > 0);
  const named = workflows
    .flatMap(({ steps }) => steps.map((step) => step.getIn(["with", "config"])))
    .filter((path) => typeof path === "string");
  const [listed] = [...named, DEFAULT_CONFIG_PATH].flatMap((path) => configFilesIn(tree, path));
  return {
    workflows: workflows.map(({ path }) => path),
    configuration: listed ?? spellingOnDisk(root, DEFAULT_CONFIG_PATH),
  };
}

function faultlineSteps(workflow: string): YAMLMap[] {
  const steps: YAMLMap[] = [];
  visit(parseDocument(workflow), {
    Map(_, step) {
      if (FAULTLINE_ACTION.test(String(step.get("uses")))) steps.push(step);
    },
  });
  return steps;
}
