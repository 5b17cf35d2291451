import { existsSync, realpathSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { impactOfFile, impactOfTarget } from "../../analysis/queries/impact.js";
import { Workspace } from "../../analysis/queries/workspace.js";
import { Repository } from "../../git/repository.js";
import { renderImpact } from "../../render/terminal/impact.js";
import { EXIT, type Invocation } from "../command.js";

export async function run({
  operands: [target = ""],
  repo,
  configFile,
  logger,
  screen,
  write,
}: Invocation): Promise<number> {
  logger.progress("Finding callers");
  const state = await new Workspace(await Repository.open(repo), configFile).now();
  const fromHere = resolve(realpathSync(repo), target);
  const isFile = existsSync(fromHere) && statSync(fromHere).isFile();
  await write(renderImpact(await (isFile ? impactOfFile(state, fromHere) : impactOfTarget(state, target)), screen));
  return EXIT.success;
}
