import type * as t from "@babel/types";
import type { RouteFact } from "../../routing.js";
import { HOOKS, VERBS } from "../frameworks/express.js";
import { propertyValue, stringOf } from "../syntax/nodes.js";
import { isComputedPath, itemsOf, type RouteArguments, stringsOf } from "./arguments.js";

/** What a call registers, if its receiver is a router. */
export interface Endpoint extends Pick<RouteFact, "methods" | "handler" | "middleware"> {
  paths: RouteFact["path"][];
}

export interface EndpointCall {
  method: string;
  nodes: readonly t.Node[];
  /** The receiver was made by `router.route("/path")`. */
  hasPath: boolean;
  /** The receiver is so plainly a router that its paths need not be literals. */
  takesAnyPath: boolean;
}

/** Undefined for a call that does not have the form of a route. */
export function endpointOf(call: EndpointCall, read: RouteArguments): Endpoint | undefined {
  const { verbs, path, rest } = partsOf(call);
  const last = rest.at(-1);
  const paths =
    call.hasPath && VERBS.has(call.method)
      ? [[]]
      : itemsOf(path)
          .filter((it) => isPath(it, call))
          .map((it) => read.path(it));
  const handlerNode = last?.type === "ObjectExpression" ? propertyValue(last, "handler") : last;
  if (verbs.length === 0 || paths.length === 0 || !handlerNode || handlerNode.type.endsWith("Literal"))
    return undefined;
  const around = rest.flatMap((node) =>
    node.type === "ObjectExpression" ? HOOKS.map((hook) => propertyValue(node, hook)) : itemsOf(node),
  );
  const inner = itemsOf(handlerNode).at(-1) ?? handlerNode;
  const { handler, wrappers } = read.unwrap(inner);
  const middleware = [...read.middleware(around.filter((node) => node !== inner)), ...wrappers];
  return { methods: verbs.map(methodOf), paths, handler, middleware };
}

export function methodOf(verb: string): string {
  const upper = verb.toUpperCase();
  return upper === "ALL" ? "ANY" : upper === "DEL" ? "DELETE" : upper;
}

function partsOf({ method, nodes, hasPath }: EndpointCall): {
  verbs: string[];
  path: t.Node | undefined;
  rest: readonly t.Node[];
} {
  const [first, second] = nodes;
  if (method === "on") return { verbs: stringsOf(first), path: second, rest: nodes.slice(2) };
  if (method === "route") {
    const path = propertyValue(first, "url") ?? propertyValue(first, "path");
    return { verbs: stringsOf(propertyValue(first, "method")), path, rest: nodes };
  }
  // Koa lets a name come before the path.
  const skipped = hasPath ? 0 : stringOf(first) !== undefined && stringOf(second)?.startsWith("/") ? 2 : 1;
  return { verbs: VERBS.has(method) ? [method] : [], path: nodes[skipped - 1], rest: nodes.slice(skipped) };
}

function isPath(node: t.Node, { takesAnyPath, method }: EndpointCall): boolean {
  const literal = stringOf(node);
  if (literal !== undefined) return /^[/*]/.test(literal);
  return takesAnyPath && method !== "on" && isComputedPath(node);
}
