import { Assessor } from "../../analysis/assessor.js";
import { surveyRepository } from "../../analysis/setup/survey.js";
import { CHECKS } from "../../checks/registry.js";
import { readSettings } from "../../config/policy.js";
import { DEFAULT_CONFIG_PATH } from "../../config/settings.js";
import { Repository } from "../../git/repository.js";
import { readCodeOwners } from "../../github/code-owners.js";
import { UserError } from "../../model/errors.js";
import { renderSetup } from "../../render/setup/summary.js";
import { PLACEHOLDER_ACTION } from "../../render/setup/workflows.js";
import { EXIT, type Invocation } from "../command.js";
import { writeNewFiles } from "./init/disk.js";
import { findInstallation } from "./init/installation.js";
import { planFiles } from "./init/plan.js";
import { askYesOrNo } from "./init/questions.js";

const ACTION = /^[\w-]+\/[\w./-]+@[\w./-]+$/;

const QUESTIONS = {
  forks: "Do pull requests come from forks?",
  record: "There are no decision records. Propose a first one?",
};

type Topic = keyof typeof QUESTIONS;

export async function run({ flags, repo, configFile, logger, screen, write }: Invocation): Promise<number> {
  const { action = PLACEHOLDER_ACTION } = flags;
  if (!ACTION.test(action))
    throw new UserError(`--action takes OWNER/NAME@REF, as in "acme/faultline@v1", not "${action}".`);
  if (configFile) throw new UserError(`"faultline init" writes ${DEFAULT_CONFIG_PATH}. Leave out --config.`);
  const repository = await Repository.open(repo);
  const { root } = repository;
  if (!repository.hasWorkingTree) throw new UserError(`${root} has no working tree to write to. Run this in a clone.`);
  const tree = await repository.workingTree();
  const installed = findInstallation(root, tree);
  const isConfigured = installed.configuration !== undefined;
  const configPath = tree.files.has(installed.configuration ?? "") ? installed.configuration : undefined;
  const settings = await readSettings(tree, { configPath, checks: CHECKS });
  const ownersOf = await readCodeOwners({ base: tree, mergeBase: tree, head: tree });
  if ("unread" in ownersOf) throw new UserError(ownersOf.unread);
  const assessor = await Assessor.open(tree, root, settings);
  try {
    const { decisions } = assessor;
    const keepsRecords = decisions.records.length > 0 || settings.decisions.paths !== undefined;
    const wishes = await wishesOf(flags, { forks: installed.workflows.length === 0, record: !keepsRecords });
    const wantsBoundary = wishes.record && !keepsRecords;
    const request = { tree, settings, decisions, ownersOf, isConfigured, wantsBoundary, now: Date.now, logger };
    const survey = await surveyRepository(repository, request);
    const plan = planFiles({ root, installed, keepsRecords }, { ...wishes, action }, survey);
    writeNewFiles(root, plan.written);
    await write(renderSetup(plan, screen));
    return EXIT.success;
  } finally {
    assessor.close();
  }
}

/** A flag says yes. What the flags leave open is asked on a terminal, and is no elsewhere. */
async function wishesOf(flags: Invocation["flags"], matters: Record<Topic, boolean>): Promise<Record<Topic, boolean>> {
  const { stdin: input, stderr: output } = process;
  const mayAsk = !flags.yes && input.isTTY && output.isTTY;
  const open = (Object.keys(QUESTIONS) as Topic[]).filter((topic) => mayAsk && matters[topic] && !flags[topic]);
  const questions = open.map((topic) => QUESTIONS[topic]);
  const answers = await askYesOrNo(questions, { input, output });
  const isWished = (topic: Topic): boolean => Boolean(flags[topic] ?? answers[open.indexOf(topic)]);
  return { forks: isWished("forks"), record: isWished("record") };
}
