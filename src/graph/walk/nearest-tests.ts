import { sortedUnique } from "../../model/collections.js";
import type { Entity } from "../../source/entity.js";
import type { SourceFile } from "../../source/source-file.js";
import { localNames } from "../search/use-search.js";
import type { CallGraph } from "./call-graph.js";
import { nearestFirst } from "./nearness.js";

// Tests are most of many repositories, and a common name is in thousands of them. A reviewer opens a few,
// so the search gives up on size: soon when it has an answer, and later when it has none.
const MAX_TESTS = 5;
const MAX_CALLERS_TRIED = 20;
const BYTES_ONCE_FOUND = 30_000;
const BYTES_WHILE_NONE = 150_000;

/** Test files that use the symbol or one of its direct callers, the nearest to it being tried first. */
export function nearestTests(graph: CallGraph, symbol: Entity, directCallers: readonly Entity[]): string[] {
  const search = graph.codebase.searchFor(symbol.file);
  const found = new Set<string>();
  const tried = new Set<SourceFile>();
  let bytes = 0;
  const room = (): number => (found.size > 0 ? BYTES_ONCE_FOUND : BYTES_WHILE_NONE) - bytes;
  const isAffordable = (file: SourceFile): boolean => tried.size === 0 || tried.has(file) || file.source.size <= room();

  for (const target of [symbol, ...directCallers.slice(0, MAX_CALLERS_TRIED)]) {
    if (room() <= 0) break;
    const { uses, keys } = target === symbol ? graph.usesOf(symbol) : search.usesOf(target, "own-file");
    for (const { file, reference } of uses) if (file.symbolAt(reference.offset).isTest) found.add(file.path);
    for (const key of keys) {
      for (const file of nearestFirst(search.filesFor(key, "tests"), target.file)) {
        if (found.size >= MAX_TESTS) return sortedUnique(found);
        if (found.has(file.path) || !isAffordable(file)) continue;
        if (search.keepReaching([file], key.carrier).length === 0) continue;
        if (!tried.has(file)) bytes += file.source.size;
        tried.add(file);
        const usesTarget = (name: string): boolean =>
          search.usesIn(file, name, target).some(({ reference }) => reference.kind !== "import");
        if ([...localNames(file, key.name)].some(usesTarget)) found.add(file.path);
      }
    }
  }
  return sortedUnique(found);
}
