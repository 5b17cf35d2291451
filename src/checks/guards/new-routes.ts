import { segmentsOf } from "../../graph/routes/paths.js";
import type { Route } from "../../graph/routes/route.js";
import { type RouteTable, routeTableOf } from "../../graph/routes/route-table.js";
import { groupBy, remember } from "../../model/collections.js";
import type { SourceFile } from "../../source/source-file.js";
import type { Draft } from "../check.js";
import type { Readers } from "./compare/likeness.js";
import { lastNameOf, spoken } from "./read/names.js";
import type { GuardReader } from "./read/reader.js";
import type { Step } from "./read/step.js";

const MIN_NEIGHBOURS = 3;
const MAX_NEIGHBOURS = 20;
const NEARLY_ALL = 0.8;

/** These have to be open to do their job. */
const OPEN_BY_NATURE =
  /\b(?:log ?(?:in|out)|sign ?(?:in|up|out)|register|forgot|callback|oauth|oidc|sso|public|health\w*|ready\w*|live\w*|ping|heartbeat|version|robots|favicon|well known|openapi|swagger)\b/;

/** New routes that have none of the guards that nearly all of their neighbours have. */
export function unguardedRoutes(added: readonly Route[], { head }: Readers): Draft<"unguarded-route">[] {
  const neighboursOf = neighbourFinder(new Set(added), head);
  return added.flatMap((route) => {
    const steps = OPEN_BY_NATURE.test(spoken(route.path)) ? undefined : head.ofRoute(route);
    if (!steps || steps.some((step) => head.exempts(step) || (step.kind !== "wrapper" && guards(step, head))))
      return [];
    const own = steps.filter((step) => guards(step, head));
    const neighbours = neighboursOf(route).map((other) => {
      const theirs = head.ofRoute(other).filter((step) => head.certaintyOf(step) === "certain");
      return { route: other, theirs, extra: theirs.filter((step) => !own.some(({ key }) => key === step.key)) };
    });
    // What every neighbour passes as well, such as the application's CSRF middleware, does not set it apart.
    const isCommon = ({ key }: Step): boolean => neighbours.every(({ theirs }) => theirs.some((it) => it.key === key));
    const guarded = neighbours.filter(({ extra }) => extra.length > 0);
    if (!own.every(isCommon) || guarded.length < Math.max(MIN_NEIGHBOURS, neighbours.length * NEARLY_ALL)) return [];
    const usual = usualOf(guarded.flatMap(({ extra }) => extra));
    const count = guarded.length === neighbours.length ? "the" : `${guarded.length} of the`;
    const lack = own.length > 0 ? "no guard of its own" : "no guard";
    return {
      rule: "unguarded-route",
      about: route.name,
      message: `The new \`${route.name}\` has ${lack}; ${count} ${neighbours.length} routes beside it do, as with \`${usual.name}\`.`,
      remedy: "Guard it as they are, unless it is meant to be open.",
      file: route.file,
      line: route.line,
      evidence: guarded
        .slice(0, MIN_NEIGHBOURS)
        .map(({ route: { file, line, name } }) => ({ file, line, text: `\`${name}\` is guarded` })),
    };
  });
}

function guards(step: Step, reader: GuardReader): boolean {
  return reader.certaintyOf(step) !== undefined || reader.refuses(step);
}

/** Finds the older routes of a route's file. Where each route has a file of its own, those under the nearest common path. */
function neighbourFinder(added: ReadonlySet<Route>, { codebase }: GuardReader): (route: Route) => Route[] {
  const isOlder = (other: Route): boolean => !added.has(other) && !OPEN_BY_NATURE.test(spoken(other.path));
  const indexes = new Map<SourceFile | RouteTable, Map<string, Route[]>>();
  return (route) => {
    const file = codebase.file(route.file) ?? route.symbol.file;
    const table = routeTableOf(codebase.searchFor(file));
    const inFile = remember(indexes, file, () => byPrefix(table.declaredIn(file).filter(isOlder)));
    const staysInFile = (inFile.get("")?.length ?? 0) >= MIN_NEIGHBOURS || route.partial;
    const candidates = staysInFile ? inFile : remember(indexes, table, () => byPrefix(table.all.filter(isOlder)));
    const prefixes = prefixesOf(route).slice(staysInFile ? 0 : 1);
    const near = prefixes
      .map((prefix) => candidates.get(prefix) ?? [])
      .findLast(({ length }) => length >= MIN_NEIGHBOURS);
    const distance = ({ line }: Route): number => Math.abs(line - route.line);
    return near?.toSorted((a, b) => distance(a) - distance(b)).slice(0, MAX_NEIGHBOURS) ?? [];
  };
}

/** From the empty one to its whole path. */
function prefixesOf({ path }: Route): string[] {
  const segments = segmentsOf(path);
  return ["", ...segments.map((_, last) => segments.slice(0, last + 1).join("/"))];
}

function byPrefix(routes: readonly Route[]): Map<string, Route[]> {
  const index = new Map<string, Route[]>();
  for (const route of routes) for (const prefix of prefixesOf(route)) remember(index, prefix, () => []).push(route);
  return index;
}

function usualOf(steps: readonly Step[]): Step {
  const named = groupBy(steps, ({ kind, name }) => (kind === "test" ? name : lastNameOf(name)));
  return [...named.values()].sort((a, b) => b.length - a.length)[0]?.[0] as Step;
}
