import type { Codebase } from "../graph/codebase.js";
import { routesServedBy } from "../graph/routes/routes.js";
import { possibleCallersOf } from "../graph/search/possible-callers.js";
import type { CallGraph, Walk, WalkOptions } from "../graph/walk/call-graph.js";
import { isInDevelopmentFolder, isOnlyForDevelopment } from "../graph/walk/development-code.js";
import { nearestTests } from "../graph/walk/nearest-tests.js";
import { compareText, sortedUnique } from "../model/collections.js";
import type { AssessedSymbol, Caller } from "../model/report.js";
import { proximityOf } from "../model/symbol.js";
import type { Entity } from "../source/entity.js";
import type { SourceFile } from "../source/source-file.js";

export interface BlastRadius
  extends Pick<
    AssessedSymbol,
    "callers" | "callersComplete" | "possibleCallers" | "possibleUses" | "routes" | "partialRoutes" | "route" | "tests"
  > {
  /** Files that may hold callers but could not be parsed. */
  blind: SourceFile[];
}

export const NO_BLAST_RADIUS: BlastRadius = {
  callers: [],
  callersComplete: true,
  possibleCallers: 0,
  routes: [],
  tests: [],
  blind: [],
};

export interface BlastRadiusOptions extends WalkOptions {
  scoresOnly?: boolean | undefined;
  /** Symbols whose callers count as this one's. */
  standsFor?: readonly Entity[] | undefined;
  /** For a walk at the base: what each caller is at the head. */
  relocate?: ((caller: Entity) => Entity | undefined) | undefined;
}

export function blastRadiusOf(graph: CallGraph, symbol: Entity, options: BlastRadiusOptions): BlastRadius {
  const walk = graph.walk([symbol, ...(options.standsFor ?? [])], {
    ...options,
    judge: inProduction(graph, symbol, options),
  });
  const reached = walk.callers.map((caller) => caller.symbol);
  const direct = walk.callers.filter(({ hop }) => hop === 1).map((caller) => caller.symbol);
  const routes = [symbol, ...reached].flatMap((one) => routesServedBy(graph.codebase, one));
  const partial = sortedUnique(routes.flatMap((route) => (route.partial ? route.name : [])));
  return {
    callers: describeCallers(graph.codebase, symbol, walk, options.relocate),
    callersComplete: walk.complete,
    possibleCallers: options.scoresOnly ? 0 : possibleCallersOf(graph.codebase, symbol, new Set(reached)).length,
    routes: sortedUnique(routes.map(({ name }) => name)),
    ...(partial.length > 0 && { partialRoutes: partial }),
    ...routeOf(graph.codebase, symbol),
    tests: options.scoresOnly ? [] : nearestTests(graph, symbol, direct),
    blind: [...walk.blind],
  };
}

/** The first of the paths that a symbol serves, with all its methods: `GET|POST /api/send`. */
export function routeOf(codebase: Codebase, symbol: Entity): { route?: string } {
  const routes = symbol.kind === "module" ? [] : routesServedBy(codebase, symbol);
  const path = routes[0]?.path;
  const methods = new Set(routes.filter((route) => route.path === path).map(({ method }) => method));
  return path === undefined ? {} : { route: `${[...methods].join("|")} ${path}` };
}

/** Scripts, examples and benchmarks count as callers only of each other. */
function inProduction(graph: CallGraph, symbol: Entity, { judge }: WalkOptions): WalkOptions["judge"] {
  if (isInDevelopmentFolder(symbol.file.path)) return judge;
  return (caller) => (isOnlyForDevelopment(graph, caller) ? "stop" : (judge?.(caller) ?? "count"));
}

export function describeCallers(
  codebase: Codebase,
  start: Entity,
  walk: Walk,
  relocate?: BlastRadiusOptions["relocate"],
): Caller[] {
  const listed = new Set(walk.callers.map(({ symbol }) => symbol));
  const atHead = (symbol: Entity): Entity => relocate?.(symbol) ?? symbol;
  const callers = walk.callers.map(({ symbol, hop, via, line }): Caller => {
    const { id, name, kind, file, startLine, endLine } = atHead(symbol).symbol;
    const shifted = Math.min(endLine, startLine + line - symbol.symbol.startLine);
    const through = atHead(listed.has(via) ? via : start).id;
    return {
      id,
      name,
      kind,
      file,
      ...routeOf(codebase, symbol),
      line: shifted,
      hop,
      proximity: proximityOf(hop),
      via: through,
    };
  });
  return callers.sort((a, b) => a.hop - b.hop || compareText(a.id, b.id));
}
