import type * as t from "@babel/types";
import type { Expr } from "../../expression.js";
import type { Span } from "../../facts.js";
import type { PathText, RoutingFact } from "../../routing.js";
import { addRouting, routeName, writtenPath } from "../../toolkit/routes/routing-facts.js";
import type { Extractor } from "../extract/extractor.js";
import type { Place } from "../extract/place.js";
import { APPLICATION, ROUTER, ROUTER_NAME, VERBS } from "../frameworks/express.js";
import { dottedName, endOf, isFunctionValue, keyName, propertyValue, startOf, stringOf } from "../syntax/nodes.js";
import { RouteArguments } from "./arguments.js";
import { type Endpoint, endpointOf } from "./endpoints.js";
import { LocalRouters, type Mount } from "./local-routers.js";
import { WIRING_METHODS, wiringOf } from "./wiring-calls.js";

const REQUEST_NAME = /^_?(?:req|request|c|ctx)$/;

/** A call whose arguments have been read. */
export interface ReadCall {
  node: t.CallExpression | t.NewExpression;
  callee: Expr;
  args: readonly Expr[];
  result: Expr;
  place: Place;
}

/** A call that has the form of a route. It is one if its receiver is a router, which later code may yet show. */
interface Candidate extends Span, Endpoint {
  router: Expr;
  isSure: boolean;
}

/** Finds the routes and routers of Express, Fastify, Hono and Koa. */
export class RouterCalls {
  private readonly candidates: Candidate[] = [];
  private readonly facts: RoutingFact[] = [];
  private readonly routers: LocalRouters;

  constructor(private readonly x: Extractor) {
    this.routers = new LocalRouters(x);
  }

  read(call: ReadCall): void {
    const { callee } = call;
    if (callee.op !== "name" && callee.op !== "member") return;
    if (APPLICATION.test(callee.name) || ROUTER.test(callee.name)) this.made(call, APPLICATION.test(callee.name));
    const isRouterMethod = VERBS.has(callee.name) || callee.name === "on" || WIRING_METHODS.has(callee.name);
    if (callee.op === "member" && isRouterMethod) this.called(call, callee.name, callee.of);
  }

  /** A router is stored in a field, or in a local whose declared type hides it. */
  stored(target: Expr, value: Expr, node: t.Node): void {
    const isMade = value.op === "call" && this.facts.findLast((fact) => fact.kind === "router")?.value === value;
    if (isMade && (target.op === "member" || target.op === "instance" || target.op === "name"))
      this.facts.push({ kind: "router", value: target, parent: value, offset: startOf(node) });
  }

  /** Defines the routes, now that every router and prefix in the file is known. */
  finish(): void {
    const { x } = this;
    for (const fact of this.facts) addRouting(x.facts, fact);
    for (const { router, isSure, paths, start, end, ...route } of this.candidates) {
      const prefixes = this.routers.prefixesOf(router);
      if (!isSure && prefixes.length === 0) continue;
      const name = routeName(route.methods.join("|"), ...prefixes, writtenPath(paths[0] as PathText));
      const definition = x.define({ name, kind: "route", start, end });
      for (const path of paths)
        addRouting(x.facts, { ...route, kind: "route", definition, offset: start, router, path });
    }
  }

  private made({ node, result, place }: ReadCall, root: boolean): void {
    const option = propertyValue(node.arguments[0], "prefix");
    this.routers.set(result, { on: undefined, prefix: stringOf(option) ?? "" });
    const prefix = option && new RouteArguments(this.x, place).path(option);
    this.facts.push({ kind: "router", value: result, offset: startOf(node), prefix, root });
  }

  private called(call: ReadCall, method: string, router: Expr): void {
    const { node, args, result } = call;
    if (node.callee.type !== "MemberExpression") return;
    const { object, property } = node.callee;
    const nodes = node.arguments;
    const name =
      (object.type === "MemberExpression" ? keyName(object.property, object.computed) : dottedName(object)) ?? "";
    const isShown = nodes.some(takesRequest) || this.routers.has(router);
    const isSure = isShown || ROUTER_NAME.test(name);
    const own = this.routers.get(router) ?? { on: router, prefix: "" };
    const read = new RouteArguments(this.x, call.place);
    const takesAnyPath = isShown && ROUTER_NAME.test(name);
    const endpoint = endpointOf({ method, nodes, hasPath: Boolean(own.isRoute), takesAnyPath }, read);
    const offset = startOf(object.type === "CallExpression" ? property : node);
    if (endpoint) this.candidates.push({ ...endpoint, router, isSure, start: offset, end: endOf(node) });
    else this.facts.push(...wiringOf(method, { router, nodes, args, result, offset, read, text: this.x.file.text }));
    if (isSure) this.routers.set(result, (!endpoint && this.nest(method, call, router)) || own);
  }

  /** Hangs one router under another. Gives the mount of the new router, if the call returns one. */
  private nest(method: string, { node, args }: ReadCall, on: Expr): Mount | undefined {
    const [first, options] = node.arguments;
    const plugin = method === "register" && args[0]?.op === "function" ? args[0].parameters[0] : undefined;
    if (plugin?.op === "parameter" || plugin?.op === "instance")
      this.routers.set(plugin, { on, prefix: stringOf(propertyValue(options, "prefix")) ?? "" });
    const isPathOnly = node.arguments.length === 1 && first !== undefined && first.type !== "ObjectExpression";
    if (method === "route" && isPathOnly) return { on, prefix: stringOf(first) ?? "", isRoute: true };
    const prefix = stringOf(first);
    if (prefix === undefined || (method !== "use" && method !== "route" && method !== "basePath")) return undefined;
    if (isPathOnly) return { on, prefix };
    this.routers.hang(args.at(-1) as Expr, on, prefix);
    return undefined;
  }
}

/** A function written in place whose first parameter is named as a request. */
function takesRequest(node: t.Node): boolean {
  const parameter = isFunctionValue(node) ? node.params[0] : undefined;
  return parameter?.type === "Identifier" && REQUEST_NAME.test(parameter.name);
}

/** Whether a parameter without a type needs an identity, so that a router can be followed into it. */
export function mayTakeRouter(name: string): boolean {
  return ROUTER_NAME.test(name) || name === "api" || name === "instance";
}
