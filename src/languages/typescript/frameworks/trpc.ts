import type * as t from "@babel/types";
import { definition, type Expr } from "../../expression.js";
import type { Framework, PathText, RouteFact } from "../../routing.js";
import { addRoute, addRouting } from "../../toolkit/routes/routing-facts.js";
import type { Extractor } from "../extract/extractor.js";
import type { Place } from "../extract/place.js";
import { RouteArguments } from "../routes/arguments.js";
import type { ReadCall } from "../routes/router-calls.js";
import { dottedName, keyName, spanOf, startOf } from "../syntax/nodes.js";

const KINDS = new Set(["query", "mutation", "subscription"]);

const MAKES_ROUTER = /^(?:router|create(?:TRPC)?Router|mergeRouters)$/;

const WIRES = /\b(?:router|create(?:TRPC)?Router|mergeRouters)\(|\bTRPCRouterRecord\b/;
const DECLARES = /[pP]rocedure\b/;

/** Matches every function body in which the readers below may find something. */
export const TRPC_CODE = new RegExp(`${WIRES.source}|${DECLARES.source}`);

/** The object literals that have been recorded as routers. */
const routers = new WeakSet<Expr>();

export const trpc: Framework = { name: "trpc", packages: ["@trpc/server"], declares: DECLARES, wires: WIRES };

/** An object with procedures in it is a router, whether or not it is given to `router()`. */
export function readProcedures(x: Extractor, node: t.ObjectExpression, record: Expr, place: Place): void {
  let hasProcedure = false;
  for (const property of node.properties) {
    if (property.type !== "ObjectProperty") continue;
    const procedure = procedureOf(x, property.value, place);
    const key = procedure && keyName(property.key, property.computed);
    if (!procedure || key === undefined) continue;
    hasProcedure = true;
    addRoute(
      x.facts,
      { ...procedure, name: `${procedure.methods[0]} ${key}`, router: record, path: [key] },
      spanOf(property),
    );
  }
  if (hasProcedure) addRouter(x, record, startOf(node));
}

/** `router({ users })` and `mergeRouters(a, b)`. */
export function readRouterCall(x: Extractor, { node, callee, args, result }: ReadCall): void {
  if ((callee.op !== "name" && callee.op !== "member") || !MAKES_ROUTER.test(callee.name)) return;
  // Other libraries, and many projects, have functions of these names.
  if (!/trpc|procedure/i.test(x.file.text)) return;
  const offset = startOf(node);
  addRouting(x.facts, { kind: "router", value: result, offset, root: true });
  for (const child of args) mount(x, result, child, undefined, offset);
}

/** A procedure in a variable of its own gets its name where a router lists it. */
export function readLoneProcedure(x: Extractor, index: number, value: t.Node, place: Place): void {
  const procedure = procedureOf(x, value, place);
  if (!procedure) return;
  const [own, offset] = [definition(index), startOf(value)];
  addRouting(x.facts, { kind: "router", value: own, offset });
  addRouting(x.facts, { ...procedure, kind: "route", offset, router: own, path: [], handler: own });
}

function addRouter(x: Extractor, record: Expr, offset: number): void {
  if (record.op !== "record" || routers.has(record)) return;
  routers.add(record);
  addRouting(x.facts, { kind: "router", value: record, offset });
  for (const [key, child] of record.fields) mount(x, record, child, [key], offset);
  for (const child of record.rest ?? []) mount(x, record, child, undefined, offset);
}

function mount(x: Extractor, router: Expr, child: Expr, prefix: PathText | undefined, offset: number): void {
  addRouter(x, child, offset);
  addRouting(x.facts, { kind: "mount", router, child, prefix, offset });
}

/** `adminProcedure.use(limit).input(schema).mutation(handler)`. What it starts from counts as its middleware. */
function procedureOf(
  x: Extractor,
  node: t.Node,
  place: Place,
): Pick<RouteFact, "methods" | "handler" | "middleware" | "dotted"> | undefined {
  if (node.type !== "CallExpression" || node.callee.type !== "MemberExpression") return undefined;
  const kind = keyName(node.callee.property) ?? "";
  if (!KINDS.has(kind)) return undefined;
  const used: t.Node[] = [];
  let base: t.Node = node.callee.object;
  for (; base.type === "CallExpression" && base.callee.type === "MemberExpression"; base = base.callee.object) {
    if (keyName(base.callee.property) === "use") used.unshift(...base.arguments);
  }
  const [resolver] = node.arguments;
  if (!resolver || !/[pP]rocedure$/.test(dottedName(base.type === "CallExpression" ? base.callee : base) ?? ""))
    return undefined;
  const read = new RouteArguments(x, place);
  return {
    methods: [kind.toUpperCase()],
    handler: read.unwrap(resolver).handler,
    middleware: read.middleware([base, ...used]),
    dotted: true,
  };
}
