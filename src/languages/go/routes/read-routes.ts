import { definition, type Expr, lastName, member } from "../../expression.js";
import type { Facts } from "../../facts.js";
import { addRouting } from "../../toolkit/routes/routing-facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { SERVER } from "../frameworks/routers.js";
import { layeringsOf } from "./handlers.js";
import { readRegistration } from "./registrations.js";
import { callOf, exprOf, functionAround, RouteFile } from "./route-file.js";
import { isRouter, mountHandler, readRouterCall, routerOf } from "./routers.js";

const HANDLER_RESULT = /\.Handler(?:Func)?\b/;

/** Adds the routing facts of a file whose walk kept its values. */
export function readRoutes(root: SyntaxNode, facts: Facts): void {
  const file = new RouteFile(root, facts);
  for (const node of file.nodes) {
    const call = callOf(node);
    if (call) {
      readRouterCall(call, file);
      readRegistration(call, file);
    } else if (node.type === "return_statement") readReturn(node, file);
    else if (node.type === "composite_literal") readFields(node, file);
  }
  for (const { statement, target, source } of file.assignments) {
    if (statement.type !== "assignment_statement") continue;
    const value = exprOf(target);
    if (value.op === "member" && value.name === "Handler" && isServer(value.of)) mountHandler(source, SERVER, [], file);
    else if (value.op === "member" || value.op === "name") store(value, source, file);
  }
}

function readFields(literal: SyntaxNode, file: RouteFile): void {
  for (const element of literal.field("body")?.childrenOfType("keyed_element") ?? []) {
    const [key, source] = [element.field("key")?.text ?? "", element.field("value")?.namedChildren[0]];
    if (!source) continue;
    if (isServer(exprOf(literal)) && key === "Handler") mountHandler(source, SERVER, [], file);
    else store(member(exprOf(literal), key), source, file);
  }
}

/** An `http.Server`, or a field that is named after one. */
function isServer(value: Expr): boolean {
  if (value.op === "instance") return value.type.op === "member" && value.type.name === "Server";
  return /(?:server|srv)$/i.test(lastName(value, []) ?? "");
}

/** A router is kept in a field, or in a variable of the package. */
function store(place: Expr, source: SyntaxNode, file: RouteFile): void {
  if (!isRouter(source, file)) return;
  const [router, offset] = [routerOf(source, file), source.start];
  const isDeclaredHere =
    place.op === "member" && file.facts.definitions.some(({ kind, name }) => kind === "field" && name === place.name);
  addRouting(
    file.facts,
    isDeclaredHere
      ? { kind: "router", offset, value: place, parent: router }
      : { kind: "mount", offset, router, child: place },
  );
}

/** `return auth(mux)` wraps the router. Around a handler, the wrappers go wherever the function is used. */
function readReturn(statement: SyntaxNode, file: RouteFile): void {
  const around = functionAround(statement);
  const returned = statement.namedChildren[0]?.namedChildren[0];
  if (!around || !returned || !HANDLER_RESULT.test(around.field("result")?.text ?? "")) return;
  const layerings = layeringsOf(returned, file).filter(({ middleware }) => middleware.length > 0);
  const offset = statement.start;
  const ofRouter = layerings.find(({ core }) => isRouter(core, file));
  if (ofRouter) {
    const { core, middleware } = ofRouter;
    addRouting(file.facts, { kind: "use", offset, router: routerOf(core, file), middleware, wraps: "earlier" });
    return;
  }
  const { middleware } = layerings.find((it) => it.certain) ?? {};
  const index = file.facts.definitions.findIndex(({ start }) => start === around.start);
  if (middleware) addRouting(file.facts, { kind: "use", offset, router: definition(index), middleware });
}
