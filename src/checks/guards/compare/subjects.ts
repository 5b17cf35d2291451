import type { Comparison } from "../../../diff/comparison.js";
import type { CodeDiff } from "../../../diff/diff-code.js";
import type { Codebase } from "../../../graph/codebase.js";
import { pathShape } from "../../../graph/routes/paths.js";
import type { Middleware, Route } from "../../../graph/routes/route.js";
import { routesAffectedBy } from "../../../graph/routes/routes.js";
import { groupBy } from "../../../model/collections.js";
import type { Entity } from "../../../source/entity.js";

export interface Pair<Side> {
  before: Side;
  after: Side;
}

/** What a change may have taken a guard from. */
export interface Subjects {
  /** Those that remain, and whose middleware or handler differs. */
  routes: Pair<Route>[];
  addedRoutes: Route[];
  /** Edited code that is no known route's handler. */
  symbols: Pair<Entity>[];
}

export function subjectsOf({ comparison, symbols }: CodeDiff): Subjects {
  const paths = comparison.pairs.flatMap(({ before, after }) => [before?.path ?? [], after?.path ?? []]).flat();
  const { before, after } = routesAffectedBy(comparison.base, comparison.head, [...new Set(paths)]);
  const pairs = pairRoutes(before, after, comparison);
  const paired = new Set(pairs.map((pair) => pair.after));
  const handlers = new Set(before.flatMap(({ symbol, handler }) => [symbol, handler]));
  const controllers = new Set(
    before.flatMap(({ handler, view }) => [view, handler?.parent]).filter((it) => it?.isType),
  );
  const edited = symbols
    .flatMap(({ change, before: old, after: now }) =>
      change === "modified" && old && now ? { before: old, after: now } : [],
    )
    .filter((pair) => !controllers.has(pair.before))
    .flatMap((pair) => withMethods(pair, comparison));
  const distinct = new Map(edited.map((pair) => [pair.before, pair]));
  return {
    routes: pairs.filter((pair) => mayDiffer(pair, comparison)),
    addedRoutes: after.filter((route) => !paired.has(route)),
    symbols: [...distinct.values()].filter((pair) => !handlers.has(pair.before) || pair.before.kind === "module"),
  };
}

/** By path and handler, then by path alone, then by handler alone, since a route may move out from under a guard. */
function pairRoutes(before: readonly Route[], after: readonly Route[], comparison: Comparison): Pair<Route>[] {
  type Key = (route: Route, idOf: (entity: Entity) => string | undefined) => string | undefined;
  const place = ({ method, path }: Route): string => `${method} ${pathShape(path)}`;
  const byHandler: Key = (route, idOf) => idOf(route.view ?? route.handler ?? route.symbol);
  const keys: Key[] = [
    (route, idOf) => `${place(route)} ${byHandler(route, idOf)}`,
    (route) => `${place(route)} ${route.file}`,
    (route) => (route.partial ? undefined : place(route)),
    (route, idOf) => byHandler(route, idOf)?.concat(route.method),
  ];
  const [unpaired, free] = [new Set(before), new Set(after)];
  return keys.flatMap((keyOf) => {
    const candidates = groupBy(free, (route) => keyOf(route, ({ id }) => id));
    return [...unpaired].flatMap((old) => {
      const key = keyOf(old, (entity) => comparison.successorOf(entity)?.id);
      const now = key === undefined ? undefined : candidates.get(key)?.shift();
      if (!now) return [];
      unpaired.delete(old);
      free.delete(now);
      return { before: old, after: now };
    });
  });
}

function mayDiffer({ before, after }: Pair<Route>, comparison: Comparison): boolean {
  const written = (codebase: Codebase, middleware: readonly Middleware[]): string =>
    middleware
      .map((it) => `${it.name || codebase.file(it.file)?.source.text.slice(it.start, it.end)}(${it.arguments})`)
      .join();
  if (written(comparison.base, before.middleware) !== written(comparison.head, after.middleware)) return true;
  if (before.handler?.id !== after.handler?.id) return true;
  const owner = before.handler?.parent?.isType ? before.handler.parent : undefined;
  return [before.symbol, before.handler, owner].some((entity) => entity && comparison.changeOf(entity));
}

/** What is on a class is on each of its methods, and may move there. */
function withMethods(pair: Pair<Entity>, comparison: Comparison): Pair<Entity>[] {
  if (!pair.before.isType) return [pair];
  const isPublic = ({ parent, isCallable, name, definition }: Entity): boolean =>
    parent === pair.before && isCallable && !definition.confined && !definition.constructs && !name.startsWith("_");
  const methods = pair.before.file.entities.filter(isPublic).flatMap((before) => {
    const after = comparison.successorOf(before);
    return after ? { before, after } : [];
  });
  return methods.length > 0 ? methods : [pair];
}
