import { sortedUnique } from "../../model/collections.js";
import type { Entity } from "../../source/entity.js";
import type { SourceFile } from "../../source/source-file.js";
import type { Codebase } from "../codebase.js";
import { filesAffected } from "./affected-files.js";
import { pathShape } from "./paths.js";
import type { Route } from "./route.js";
import { type RouteTable, routeTableOf } from "./route-table.js";

const ROUTE_NAME = /^([A-Za-z]+)\s+(\S.*)$/;

/** Every route in production code, by language, file and line. */
export function listRoutes(codebase: Codebase): Route[] {
  return codebase.searches.flatMap((search) => routeTableOf(search).all);
}

/** The files that may declare, mount or wrap routes, and could not be parsed in full. */
export function unreadRouteFiles(codebase: Codebase): SourceFile[] {
  const files = codebase.searches.map(routeTableOf).flatMap(({ files }) => [...files.declaring, ...files.wiring]);
  return [...new Set(files)].filter(({ source }) => source.problem !== undefined || source.unparsed.length > 0);
}

/**
 * The routes that a change to these paths can affect, before and after it. Both lists come from the same
 * files, so a route that is in only one of them was added, removed or moved to another path.
 */
export function routesAffectedBy(
  base: Codebase,
  head: Codebase,
  paths: readonly string[],
): { before: Route[]; after: Route[] } {
  const changedIn = (table: RouteTable): SourceFile[] => paths.flatMap((path) => table.search.project.file(path) ?? []);
  const affectedIn = (side: Codebase, other: Codebase): SourceFile[] =>
    side.searches
      .map(routeTableOf)
      .flatMap((table) => filesAffected(table, changedIn(table), ({ path }) => other.file(path)));
  const files = [...affectedIn(base, head), ...affectedIn(head, base)];
  const declaring = sortedUnique(files.map(({ path }) => path));
  const routesIn = (codebase: Codebase): Route[] =>
    declaring.flatMap((path) => {
      const file = codebase.file(path);
      return file ? routeTableOf(codebase.searchFor(file)).declaredIn(file) : [];
    });
  return { before: routesIn(base), after: routesIn(head) };
}

/** The routes that a symbol stands for: none, unless it is a route, or a handler that its file's place makes one. */
export function routesServedBy(codebase: Codebase, symbol: Entity): Route[] {
  return routeTableOf(codebase.searchFor(symbol.file)).servedBy(symbol);
}

/** For `POST /api/send`. Parameters may be written in any framework's way, and under any name. */
export function routesNamed(codebase: Codebase, name: string): Route[] {
  const [, method, path] = ROUTE_NAME.exec(name.trim()) ?? [];
  if (method === undefined || path === undefined) return [];
  const alike = listRoutes(codebase).filter((route) => pathShape(route.path) === pathShape(path));
  const ofMethod = alike.filter((route) => route.method === method.toUpperCase());
  const exact = ofMethod.filter((route) => route.path === path);
  return [exact, ofMethod].find((found) => found.length > 0) ?? alike.filter((route) => route.method === "ANY");
}
