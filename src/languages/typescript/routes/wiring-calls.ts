import type * as t from "@babel/types";
import type { Expr } from "../../expression.js";
import type { PathText, RoutingFact } from "../../routing.js";
import { HOOKS } from "../frameworks/express.js";
import { propertyValue, stringOf } from "../syntax/nodes.js";
import { isComputedPath, itemsOf, type RouteArguments } from "./arguments.js";

export interface WiringCall {
  router: Expr;
  nodes: readonly t.Node[];
  args: readonly Expr[];
  result: Expr;
  offset: number;
  read: RouteArguments;
  /** Of the whole file. */
  text: string;
}

const RULES = new Map<string, (call: WiringCall) => RoutingFact[]>([
  ["use", use],
  ["route", (call) => (call.nodes.length === 1 ? group(call) : mounts(call, call.nodes[0], call.args.slice(1)))],
  ["basePath", group],
  ["prefix", prefix],
  ["register", register],
  ["addHook", hook],
]);

export const WIRING_METHODS: ReadonlySet<string> = new Set(RULES.keys());

/** What a call does to its receiver, if that is a router. On anything else the facts lead to no route. */
export function wiringOf(method: string, call: WiringCall): RoutingFact[] {
  return RULES.get(method)?.(call) ?? [];
}

/** Only the other files can tell middleware from a router, so each argument is recorded as both. */
function use(call: WiringCall): RoutingFact[] {
  const { router, nodes, args, offset, read } = call;
  const path = nodes.length > 1 && isPath(nodes[0]) ? nodes[0] : undefined;
  const skipped = path ? 1 : 0;
  const only = path && itemsOf(path).map((item) => patternOf(read.path(item), call));
  const children = args.slice(skipped).filter(({ op }) => op !== "function");
  const middleware = read.middleware(nodes.slice(skipped));
  // The middleware comes before a router in the same call.
  return [
    { kind: "use", router, offset, middleware, only, wraps: "later" },
    ...mounts({ ...call, offset: offset + 1 }, path, children),
  ];
}

/** Express and Koa match the start of a path. Hono matches all of it, unless it ends in a star. */
function patternOf(path: PathText, { text }: WiringCall): PathText {
  const last = path.at(-1);
  if (typeof last === "string" && last.endsWith("*")) return [...path.slice(0, -1), last.slice(0, -1), "/**"];
  return /["']hono["'/]/.test(text) ? path : [...path, "/**"];
}

function mounts(
  { router, offset, read }: WiringCall,
  path: t.Node | undefined,
  children: readonly Expr[],
): RoutingFact[] {
  const prefixes = path ? itemsOf(path).map((item) => read.path(item)) : [undefined];
  return prefixes.flatMap((prefix) => children.map((child) => ({ kind: "mount", router, child, prefix, offset })));
}

function group({ router, nodes: [path], result, offset, read }: WiringCall): RoutingFact[] {
  if (!path || path.type === "ObjectExpression") return [];
  return [{ kind: "router", value: result, parent: router, prefix: read.path(path), offset }];
}

/** Koa's `router.prefix("/users")` changes the router itself. */
function prefix({ router, nodes: [path], offset, read }: WiringCall): RoutingFact[] {
  return path ? [{ kind: "prefix", router, prefix: read.path(path), offset }] : [];
}

function register(call: WiringCall): RoutingFact[] {
  return mounts(call, propertyValue(call.nodes[1], "prefix"), call.args.slice(0, 1));
}

function hook({ router, nodes: [name, ...rest], offset, read }: WiringCall): RoutingFact[] {
  return HOOKS.includes(stringOf(name) ?? "")
    ? [{ kind: "use", router, offset, middleware: read.middleware(rest) }]
    : [];
}

function isPath(node: t.Node | undefined): boolean {
  const [first] = itemsOf(node);
  return first !== undefined && (first.type.endsWith("Literal") || isComputedPath(first));
}
