import type { Comparison } from "../../../diff/comparison.js";
import type { Codebase } from "../../../graph/codebase.js";
import { pathShape } from "../../../graph/routes/paths.js";
import type { Route } from "../../../graph/routes/route.js";
import { routeTableOf } from "../../../graph/routes/route-table.js";
import { listRoutes, routesAffectedBy } from "../../../graph/routes/routes.js";
import { groupBy } from "../../../model/collections.js";
import { type Entity, textOf } from "../../../source/entity.js";
import type { SourceFile } from "../../../source/source-file.js";
import { fixedSegmentsOf } from "./urls.js";

export interface LostRoute {
  route: Route;
  /** A new route with the same handler. */
  successor: Route | undefined;
  /** It may still be served, in a way that is not read. */
  doubtful: boolean;
}

export interface RouteEdits {
  lost: LostRoute[];
  /** Those that took any method, and now take only some. */
  narrowed: Route[];
  added: Route[];
}

// A page in one of Next.js's slots fills part of another page, and has no address of its own.
const SLOT = /(?:^|\/)app\/(?:.*\/)?@\w+\//;

const keyOf = ({ method, path }: Route): string => `${method} ${shapeOf(path)}`;

const shapeOf = (path: string): string => pathShape(path).toLowerCase();

export function routeEdits(comparison: Comparison): RouteEdits {
  const { base, head } = comparison;
  const paths = pathsBearingOnRoutes(comparison);
  const { before, after } = paths.length > 0 ? routesAffectedBy(base, head, paths) : { before: [], after: [] };
  const [oldKeys, newKeys] = [new Set(before.map(keyOf)), new Set(after.map(keyOf))];
  const added = after.filter((route) => !oldKeys.has(keyOf(route)));
  const missing = [...new Map(before.map((route) => [keyOf(route), route])).values()].filter(
    (route) => !newKeys.has(keyOf(route)) && !isUnread(head.file(route.file)) && !SLOT.test(route.file),
  );
  const edits: RouteEdits = { lost: [], narrowed: [], added };
  const served = groupBy(missing.length > 0 ? listRoutes(head) : [], ({ path }) => shapeOf(path));
  for (const route of missing) {
    const atPath = served.get(shapeOf(route.path)) ?? [];
    if (atPath.some(({ method }) => method === route.method || method === "ANY")) continue;
    if (route.method === "ANY" && atPath.length > 0) edits.narrowed.push(route);
    else edits.lost.push(...judgeMissing(route, added, comparison));
  }
  return edits;
}

function isUnread(file: SourceFile | undefined): boolean {
  return file !== undefined && (file.source.problem !== undefined || Boolean(file.facts.unparsed?.length));
}

/** Most changes edit no file that declares or mounts a route, and no constant that a path could be made of. */
function pathsBearingOnRoutes({ base, head, pairs, changes }: Comparison): string[] {
  const routes = (file: SourceFile | undefined, codebase: Codebase): boolean => {
    const search = file && codebase.searchLike(file);
    if (!file || !search) return false;
    const { files } = routeTableOf(search);
    return files.factsOf(file).length > 0 || files.wiresByPlace(file);
  };
  const holdsPath = (symbol: Entity | undefined): boolean =>
    symbol !== undefined &&
    /["'`]\/|^[^\n]{0,200}=\s*["'][\w/-]*["'];?$/.test(symbol.kind === "variable" ? textOf(symbol) : "");
  const constants = changes.filter(({ change, before }) => change === "modified" && holdsPath(before));
  return [
    ...pairs.filter(({ before, after }) => routes(before, base) || routes(after, head) || isWiring(before, base)),
    ...constants.map(({ before, after }) => ({ before: before?.file, after: after?.file })),
  ].flatMap(({ before, after }) => [before?.path ?? [], after?.path ?? []].flat());
}

function isWiring(file: SourceFile | undefined, codebase: Codebase): boolean {
  const search = file && codebase.searchLike(file);
  return Boolean(file && search && routeTableOf(search).files.wiring.includes(file));
}

function judgeMissing(route: Route, added: readonly Route[], comparison: Comparison): LostRoute[] {
  const code = route.handler ?? route.symbol;
  const heir = comparison.successorOf(code);
  const heirs = added.filter(
    (other) => heir && (other.handler === heir || other.symbol === heir) && mayBecome(route, other),
  );
  const successor = heirs.find(({ method }) => method === route.method) ?? heirs[0];
  // A path that is known only in part says nothing against one that ends the same.
  const sameEnd = added.find((other) => other.method === route.method && endsAlike(route, other));
  if (sameEnd && !route.partial && isUnmounted(route, comparison))
    return [{ route, successor: undefined, doubtful: false }];
  if (sameEnd) return [];
  const doubtful = successor ? successor.partial && !route.partial : isDeclaredUnseen(route, heir, comparison);
  return [{ route, successor, doubtful }];
}

/** Thin handlers are so alike that one in another file is only the same when its path still names the same thing. */
export function mayBecome(old: Route, now: Route): boolean {
  const subject = fixedSegmentsOf(old.path).at(-1)?.replace(/s$/, "") ?? "";
  const fileOf = ({ handler, symbol }: Route): string => (handler ?? symbol).file.path;
  return fileOf(old) === fileOf(now) || now.partial || fixedSegmentsOf(now.path).slice(-2).join("/").includes(subject);
}

function endsAlike(a: Route, b: Route): boolean {
  const known = ({ path }: Route): string => shapeOf(path.replace(/^.*<[^>]*>(?=\/)/, "")).replace(/^\/$/, "");
  return (
    (b.partial && shapeOf(a.path).endsWith(known(b))) || (a.partial && !b.partial && shapeOf(b.path).endsWith(known(a)))
  );
}

/** Other files used the route's file, and none does now. */
function isUnmounted({ symbol: { file } }: Route, comparison: Comparison): boolean {
  const isUsed = (home: SourceFile | undefined, codebase: Codebase): boolean =>
    home?.symbols.some(
      (symbol) =>
        symbol.isTopLevel &&
        codebase
          .searchFor(home)
          .usesOf(symbol, "production")
          .uses.some((use) => use.file !== home && use.reference.kind !== "import"),
    ) ?? false;
  return isUsed(file, comparison.base) && !isUsed(comparison.headFileOf(file), comparison.head);
}

/** The change hands the handler to something else, as when routes move into a table that a loop reads. */
function isDeclaredUnseen(route: Route, heir: Entity | undefined, { head, changes }: Comparison): boolean {
  if (!heir || !route.handler) return false;
  const edited = new Set(changes.flatMap(({ after }) => after ?? []));
  const { uses } = head.searchFor(heir.file).usesOf(heir, "production");
  return uses.some(({ file, reference }) => {
    const user = file.symbolAt(reference.offset);
    return (
      reference.kind === "reference" &&
      user.kind !== "route" &&
      edited.has(user) &&
      textOf(user).includes(lastSegment(route))
    );
  });
}

const lastSegment = ({ path }: Route): string => `/${path.split("/").at(-1)}`;
