import { remember } from "../../model/collections.js";
import type { Entity } from "../../source/entity.js";
import type { CallGraph } from "./call-graph.js";

const DEVELOPMENT_FOLDER = /(?:^|\/)(?:_?examples?|samples|demos|scripts|bench|benchmarks?|dev)\//i;

// Below these, such a name is a package's or a feature's: `src/main/java/com/example`, `static/scripts`.
const PRODUCT_FOLDER = /(?:^|\/)(?:src|app|lib|internal|pkg|static|assets|public|wwwroot|www|com|org)\//i;

// `packages/shop/examples` is as deep as such a folder lies.
const MAX_DEPTH = 2;

const known = new WeakMap<CallGraph, Map<Entity, boolean>>();

export function isInDevelopmentFolder(path: string): boolean {
  const at = path.search(DEVELOPMENT_FOLDER);
  if (at < 0) return false;
  const above = path.slice(0, at === 0 ? 0 : at + 1);
  return above.split("/").length - 1 <= MAX_DEPTH && !PRODUCT_FOLDER.test(above);
}

/** Whether it is part of a script, an example or a benchmark that no production code reaches. */
export function isOnlyForDevelopment(graph: CallGraph, symbol: Entity): boolean {
  if (!isInDevelopmentFolder(symbol.file.path)) return false;
  const answers = remember(known, graph, () => new Map<Entity, boolean>());
  return remember(answers, symbol, () => {
    const reached = new Set([symbol]);
    for (const used of reached) {
      for (const user of usersOf(graph, used)) {
        if (!isInDevelopmentFolder(user.file.path)) return false;
        reached.add(user);
      }
    }
    return true;
  });
}

/** A file's top level runs when the file is imported. */
function usersOf(graph: CallGraph, symbol: Entity): Entity[] {
  if (symbol.kind !== "module" && symbol.kind !== "route") {
    return graph
      .usesOf(symbol)
      .uses.map(({ file, reference }) => file.symbolAt(reference.offset))
      .filter(({ isTest }) => !isTest);
  }
  const { imports, project } = graph.codebase.searchFor(symbol.file);
  return imports?.importersOf(symbol.file, project.filesIn("production")).map(({ module }) => module) ?? [];
}
