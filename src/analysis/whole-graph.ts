import { CHECKS } from "../checks/registry.js";
import { type ConfigLocation, readSettings } from "../config/policy.js";
import type { Repository } from "../git/repository.js";
import { unreadNotice } from "../graph/blind-spots.js";
import { Codebase } from "../graph/codebase.js";
import type { Route } from "../graph/routes/route.js";
import { listRoutes, unreadRouteFiles } from "../graph/routes/routes.js";
import { storeWholeGraph } from "../graph/walk/whole-graph.js";
import { compareText } from "../model/collections.js";
import type { Logger } from "../model/logger.js";
import type { ListedRoute } from "../model/route.js";
import { FileKinds } from "../source/file-kinds.js";
import { SourceCache } from "../source/source-cache.js";
import { GraphStore } from "../store/graph-store.js";

/** Every symbol and edge of the working tree. The caller closes the store. */
export async function openWholeGraph(
  repository: Repository,
  config: ConfigLocation,
  logger: Logger,
): Promise<GraphStore> {
  const [codebase, store] = await Promise.all([openWorkingTree(repository, config, logger), GraphStore.open()]);
  logger.progress("Resolving references");
  for (const { message } of storeWholeGraph(codebase, store)) logger.warn(message);
  return store;
}

/** Every route in the working tree's production code, by path. */
export async function routesOfWorkingTree(
  repository: Repository,
  config: ConfigLocation,
  logger: Logger,
): Promise<ListedRoute[]> {
  const codebase = await openWorkingTree(repository, config, logger);
  const routes = listRoutes(codebase).map(listed);
  for (const file of unreadRouteFiles(codebase)) logger.warn(unreadNotice(file).message);
  return routes.sort((a, b) => compareText(a.path, b.path) || compareText(a.method, b.method));
}

function listed({ method, path, partial, symbol, handler, file, line, middleware }: Route): ListedRoute {
  const around = middleware.map(({ entity, start, end, ...written }) => ({ ...written, symbol: entity?.id }));
  return { method, path, partial, symbol: symbol.id, handler: handler?.id, file, line, middleware: around };
}

async function openWorkingTree(repository: Repository, config: ConfigLocation, logger: Logger): Promise<Codebase> {
  logger.progress("Reading files");
  const tree = await repository.workingTree();
  const kinds = new FileKinds(await readSettings(tree, { ...config, checks: CHECKS }));
  return Codebase.open(tree, new SourceCache(), kinds);
}
