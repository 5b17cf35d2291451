import { listRules } from "../../checks/listing.js";
import { CHECKS } from "../../checks/registry.js";
import { readSettings } from "../../config/policy.js";
import { Repository } from "../../git/repository.js";
import type { Snapshot } from "../../git/snapshot.js";
import { UserError } from "../../model/errors.js";
import { renderCheckList } from "../../render/terminal/check-list.js";
import { EXIT, type Invocation } from "../command.js";

const NO_FILES: Snapshot = { commit: null, files: new Map(), read: async () => new Map() };

export async function run({ flags, repo, configFile, logger, screen, write }: Invocation): Promise<number> {
  // The list is of use outside a repository too, unless one was asked for.
  const repository = await Repository.open(repo).catch((error: unknown) => {
    if (flags.repo !== undefined || !(error instanceof UserError)) throw error;
    if (!configFile) logger.warn("No repository is here, so these are the default levels.");
  });
  const settings = await readSettings((await repository?.workingTree()) ?? NO_FILES, { configFile, checks: CHECKS });
  const rules = listRules(CHECKS, settings.checks);
  await write(flags.format === "json" ? `${JSON.stringify({ rules }, null, 2)}\n` : renderCheckList(rules, screen));
  return EXIT.success;
}
