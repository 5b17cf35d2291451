import { DEFAULT_SETTINGS } from "../../src/config/settings.js";
import { Codebase } from "../../src/graph/codebase.js";
import { edgeOf, type Use } from "../../src/graph/search/use-search.js";
import { allUses } from "../../src/graph/walk/whole-graph.js";
import { FileKinds } from "../../src/source/file-kinds.js";
import { SourceCache } from "../../src/source/source-cache.js";
import type { Files } from "./repository.js";
import { snapshotOf } from "./snapshots.js";

/** Gives a function that opens a commit of the files, held in memory, with a fresh resolver. */
export async function commitCodebase(files: Files) {
  const snapshot = await snapshotOf(files);
  const sources = new SourceCache();
  return () => Codebase.open(snapshot, sources, new FileKinds(DEFAULT_SETTINGS));
}

export function usesInWholeGraph(codebase: Codebase) {
  return codebase.searches.flatMap((search) => allUses(search, search.project.files));
}

export function usesOnDemand(codebase: Codebase) {
  return codebase.searches.flatMap((search) =>
    search.project.files.flatMap((file) => file.symbols.flatMap((symbol) => search.usesOf(symbol, "all").uses)),
  );
}

/** Sorted lines such as `a.ts#f -call-> b.ts#g @3`. */
export function describeUses(uses: Use[]) {
  const edges = uses.flatMap((use) => edgeOf(use) ?? []);
  return [...new Set(edges.map((edge) => `${edge.from} -${edge.kind}-> ${edge.to} @${edge.line}`))].sort();
}
