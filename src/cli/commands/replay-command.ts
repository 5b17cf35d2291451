import { replay } from "../../analysis/replay/replay.js";
import { CHECKS } from "../../checks/registry.js";
import { readSettings } from "../../config/policy.js";
import { Repository } from "../../git/repository.js";
import { tuneForLongRuns } from "../../model/engine.js";
import { renderReplayHtml } from "../../render/replay/html.js";
import { renderReplayTerminal } from "../../render/replay/terminal.js";
import { EXIT, type Invocation, wholeNumber } from "../command.js";

const DEFAULT_COMMITS = "100";
const MAX_COMMITS = 100_000;

export async function run({ flags, repo, configFile, logger, screen, write }: Invocation): Promise<number> {
  const last = wholeNumber("last", flags.last ?? DEFAULT_COMMITS, 1, MAX_COMMITS);
  tuneForLongRuns();
  const repository = await Repository.open(repo);
  const head = await repository.resolveCommit(flags.head ?? "HEAD", "Head");
  const today = await (repository.hasWorkingTree ? repository.workingTree() : repository.snapshot(head));
  const result = await replay(repository, {
    head,
    last,
    settings: await readSettings(today, { configFile, checks: CHECKS }),
    skipBots: Boolean(flags["skip-bots"]),
    logger,
  });
  if (flags.format === "json") await write(`${JSON.stringify(result, null, 2)}\n`);
  else await write(flags.format === "html" ? renderReplayHtml(result) : renderReplayTerminal(result, screen));
  return EXIT.success;
}
