import { compareText } from "../../model/collections.js";
import type { Entity } from "../../source/entity.js";
import type { Codebase } from "../codebase.js";
import { dispatchesTo } from "../resolve/resolution.js";
import { symbolsRunAround } from "../routes/wrapped-routes.js";
import { edgeOf } from "../search/use-search.js";
import type { Reached } from "./call-graph.js";
import { type Overriders, usesFrom } from "./whole-graph.js";

/** Breadth first, over all that a symbol uses other than as a type. Each line is in the file of `via`. */
export function walkCallees(codebase: Codebase, start: Entity, depth: number): Reached[] {
  const search = codebase.searchFor(start.file);
  const overriders: Overriders = (target) =>
    search.project
      .entitiesNamed(target.entity.name, "production")
      .filter((method) => !method.isTest && dispatchesTo(search.resolver, target, method));
  const reached = new Map<Entity, Reached>([[start, { symbol: start, hop: 0, via: start, line: 0 }]]);
  for (const { symbol: via, hop } of reached.values()) {
    if (hop >= depth) break;
    for (const use of usesFrom(search, via.file, via.file.referencesIn(via), overriders)) {
      const edge = edgeOf(use);
      if (edge && !edge.typeOnly && !reached.has(use.to))
        reached.set(use.to, { symbol: use.to, hop: hop + 1, via, line: edge.line });
    }
    for (const symbol of symbolsRunAround(search, via)) {
      if (!reached.has(symbol)) reached.set(symbol, { symbol, hop: hop + 1, via, line: via.symbol.startLine });
    }
  }
  return [...reached.values()].slice(1).sort((a, b) => a.hop - b.hop || compareText(a.symbol.id, b.symbol.id));
}
