import type { Edge } from "../../model/symbol.js";
import type { Entity } from "../../source/entity.js";
import type { SourceFile } from "../../source/source-file.js";
import { namedIn } from "../resolve/value.js";
import type { Use, UseSearch } from "../search/use-search.js";
import type { Middleware, Route } from "./route.js";
import { routeTableOf } from "./route-table.js";
import { usesOfClass } from "./view-routes.js";

/**
 * The routes that run a symbol as middleware, and so count as its callers. Only a file that uses the
 * symbol can add it, so no route is joined for any other symbol.
 */
export function routesWrappedBy(search: UseSearch, symbol: Entity, uses: readonly Use[]): Route[] {
  const table = routeTableOf(search);
  const isEntry = symbol.kind === "method" && table.files.middlewareMethods.includes(symbol.name);
  const ofClass = isEntry ? usesOfClass(search, search.resolver.hierarchy.ownerOf(symbol)) : [];
  const files = new Set([symbol.file, ...[...uses, ...ofClass].map(({ file }) => file)]);
  const running = [...files]
    .flatMap((file) => table.middlewareIn(file))
    .filter((it) => symbolsRunBy(search, it).includes(symbol));
  return running.flatMap((middleware) => table.wrappedBy(middleware)).filter((route) => route.symbol !== symbol);
}

/** The middleware of the routes that a symbol stands for. */
export function symbolsRunAround(search: UseSearch, symbol: Entity): Entity[] {
  const middleware = routeTableOf(search)
    .servedBy(symbol)
    .filter((route) => route.symbol === symbol)
    .flatMap((route) => route.middleware);
  return middleware.flatMap((one) => symbolsRunBy(search, one));
}

/** The middleware itself, the methods that its framework calls on it, or what it uses when it is written in place. */
function symbolsRunBy(search: UseSearch, { entity, name, file, start, end }: Middleware): Entity[] {
  if (entity?.isType) {
    const instance = { is: "instance", type: entity, typeArguments: [] } as const;
    const methods = routeTableOf(search).files.middlewareMethods.flatMap((method) =>
      namedIn(search.resolver.members.of(instance, method, 0)),
    );
    return [entity, ...methods.map((method) => method.entity).filter(({ kind }) => kind === "method")];
  }
  if (entity || name !== "") return entity ? [entity] : [];
  const home = search.project.file(file) as SourceFile;
  return home.source.references
    .filter(({ kind, offset }) => kind === "call" && offset >= start && offset < end)
    .flatMap((reference) => search.resolve(home, reference).targets.map((target) => target.entity))
    .filter(({ isSymbol }) => isSymbol);
}

export function wrappingEdge({ symbol }: Route, middleware: Entity): Edge {
  return { from: symbol.id, to: middleware.id, kind: "call", line: symbol.symbol.startLine };
}

/** From every route to the middleware that it runs. */
export function wrappingEdges(search: UseSearch): Edge[] {
  const middleware = new Set(routeTableOf(search).all.flatMap((route) => route.middleware));
  const symbols = new Set([...middleware].flatMap((one) => symbolsRunBy(search, one)));
  return [...symbols].flatMap((symbol) =>
    routesWrappedBy(search, symbol, search.usesOf(symbol, "production").uses).map((route) =>
      wrappingEdge(route, symbol),
    ),
  );
}
