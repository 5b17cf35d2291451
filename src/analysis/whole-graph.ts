import { CHECKS } from "../checks/registry.js";
import { type ConfigLocation, readSettings } from "../config/policy.js";
import type { Repository } from "../git/repository.js";
import { Codebase } from "../graph/codebase.js";
import { storeWholeGraph } from "../graph/walk/whole-graph.js";
import type { Logger } from "../model/logger.js";
import { FileKinds } from "../source/file-kinds.js";
import { SourceCache } from "../source/source-cache.js";
import { GraphStore } from "../store/graph-store.js";

/** Every symbol and edge of the working tree. The caller closes the store. */
export async function openWholeGraph(
  repository: Repository,
  config: ConfigLocation,
  logger: Logger,
): Promise<GraphStore> {
  logger.progress("Reading files");
  const tree = await repository.workingTree();
  const kinds = new FileKinds(await readSettings(tree, { ...config, checks: CHECKS }));
  const [codebase, store] = await Promise.all([Codebase.open(tree, new SourceCache(), kinds), GraphStore.open()]);
  logger.progress("Resolving references");
  for (const { message } of storeWholeGraph(codebase, store)) logger.warn(message);
  return store;
}
