import { existsSync, realpathSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { impactOfFile, impactOfSymbol } from "../analysis/queries/impact.js";
import { Workspace } from "../analysis/queries/workspace.js";
import { Repository } from "../git/repository.js";
import { renderImpact } from "../render/terminal/impact.js";
import { EXIT, type Invocation } from "./command.js";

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
  const path = existsSync(fromHere) && statSync(fromHere).isFile() ? fromHere : target;
  const looksLikePath = /^[^\s#]*\/[^\s#]*$/.test(target);
  const isFile = path !== target || state.view.change.head.files.has(target) || looksLikePath;
  await write(renderImpact(await (isFile ? impactOfFile(state, path) : impactOfSymbol(state, target)), screen));
  return EXIT.success;
}
