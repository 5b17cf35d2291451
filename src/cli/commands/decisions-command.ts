import { auditDecisions } from "../../analysis/decision-audit.js";
import { Repository } from "../../git/repository.js";
import { renderDecisionList, renderSuggestions } from "../../render/terminal/decision-list.js";
import { EXIT, type Invocation } from "../command.js";

export async function run({ flags, repo, configFile, logger, screen, write }: Invocation): Promise<number> {
  const audit = await auditDecisions(await Repository.open(repo), {
    configFile,
    logger,
    suggest: Boolean(flags.suggest),
  });
  if (flags.format === "json") await write(`${JSON.stringify(audit, null, 2)}\n`);
  else await write(audit.suggestions ? renderSuggestions(audit.suggestions) : renderDecisionList(audit, screen));
  return EXIT.success;
}
