import type { Reference } from "../../languages/facts.js";
import { groupBy, remember } from "../../model/collections.js";
import type { Notice } from "../../model/report.js";
import type { Entity } from "../../source/entity.js";
import type { SourceFile } from "../../source/source-file.js";
import type { GraphStore } from "../../store/graph-store.js";
import { unreadNotice } from "../blind-spots.js";
import type { Codebase } from "../codebase.js";
import { canOverride, dispatchesTo, resolveReference, type Target } from "../resolve/resolution.js";
import { wrappingEdges } from "../routes/wrapped-routes.js";
import { edgeOf, type Use, type UseSearch } from "../search/use-search.js";

/** Runs the resolver over every file and stores all symbols and edges. Says which files it could not parse. */
export function storeWholeGraph(codebase: Codebase, store: GraphStore): Notice[] {
  return codebase.searches.flatMap((search) => {
    const files = search.project.filesIn("all");
    const edges = [...allUses(search, files).flatMap((use) => edgeOf(use) ?? []), ...wrappingEdges(search)];
    const callers = new Set(edges.map((edge) => edge.from));
    const symbols = files.flatMap((file) => file.symbols).filter((e) => e.kind !== "module" || callers.has(e.id));
    const ids = new Set(symbols.map((entity) => entity.id));
    store.addSymbols(symbols.map((e) => ({ ...e.symbol, isTest: e.isTest || search.project.isTest(e.file.path) })));
    store.addEdges(edges.filter((edge) => ids.has(edge.to)));
    return files.filter((file) => file.source.problem !== undefined || file.facts.unparsed?.length).map(unreadNotice);
  });
}

export function allUses(search: UseSearch, files: readonly SourceFile[]): Use[] {
  const overriders = overridersIn(search, files);
  return files.flatMap((file) => usesFrom(search, file, file.source.references, overriders));
}

export type Overriders = (target: Target) => readonly Entity[];

/** For a call on a base type, the methods in these files that may run instead. */
function overridersIn(search: UseSearch, files: readonly SourceFile[]): Overriders {
  const methods = groupBy(
    files.flatMap((file) => file.entities.filter(canOverride)),
    (entity) => entity.name,
  );
  const known = new Map<Entity, Map<Entity | undefined, Entity[]>>();
  return (target) => {
    const byReceiver = remember(known, target.entity, () => new Map<Entity | undefined, Entity[]>());
    const namesakes = methods.get(target.entity.name) ?? [];
    return remember(byReceiver, target.virtualOn, () =>
      namesakes.filter((m) => dispatchesTo(search.resolver, target, m)),
    );
  };
}

/** Where these references of a file lead. */
export function usesFrom(
  search: UseSearch,
  file: SourceFile,
  references: readonly Reference[],
  overriders: Overriders,
): Use[] {
  return references.flatMap((reference) => {
    if (reference.kind === "import") return [];
    const resolution = resolveReference(search.resolver, file, reference);
    const { targets } = resolution;
    const uses = new Map<Entity, Use>();
    const add = (to: Entity, target: Target): void => void remember(uses, to, () => ({ file, reference, to, target }));
    for (const target of targets) if (target.entity.isSymbol) add(target.entity, target);
    for (const target of targets) if (target.virtualOn) for (const method of overriders(target)) add(method, target);
    for (const { to, target } of search.unnamedUses(file, reference, resolution)) add(to, target);
    return [...uses.values()];
  });
}
