import { routesOfWorkingTree } from "../../analysis/whole-graph.js";
import { Repository } from "../../git/repository.js";
import { renderRouteList } from "../../render/terminal/route-list.js";
import { EXIT, type Invocation } from "../command.js";

export async function run({ flags, repo, configFile, logger, screen, write }: Invocation): Promise<number> {
  const routes = await routesOfWorkingTree(await Repository.open(repo), { configFile }, logger);
  await write(flags.format === "json" ? `${JSON.stringify({ routes }, null, 2)}\n` : renderRouteList(routes, screen));
  return EXIT.success;
}
