import type * as t from "@babel/types";
import { type Expr, lastName } from "../expression.js";
import type { Span } from "../facts.js";
import { addAnnotatedRoutes, routeName } from "../toolkit/annotated-routes.js";
import type { Extractor } from "./extractor.js";
import {
  dottedName,
  endOf,
  isFunctionValue,
  keyName,
  propertyValue,
  spanOf,
  startOf,
  stringOf,
} from "./syntax/nodes.js";

const VERBS = new Set(["get", "post", "put", "patch", "delete", "head", "options", "all"]);
const ROUTER_METHODS = new Set([...VERBS, "on", "route", "use", "basePath", "register"]);

const FRAMEWORK = /^(?:[eE]xpress|[fF]astify|FastifyInstance|(?:OpenAPI)?Hono|Router)$/;
const ROUTER_NAME = /^(?:app|server|fastify|router|routes)$|(?:App|Router|Routes)$/;
const REQUEST_NAME = /^_?(?:req|request|c|ctx)$/;

/** Where a router's paths hang. */
interface Mount {
  on: Expr | undefined;
  prefix: string;
  /** Made by `router.route("/path")`, so its handlers come without a path. */
  isRoute?: boolean;
}

interface Endpoint {
  verbs: string[];
  path: string | undefined;
}

/** A call that has the form of a route. It is one if its receiver is a router, which later code may yet show. */
interface Candidate extends Span, Endpoint {
  router: Expr;
  isSure: boolean;
}

/** Finds the routes of Express, Fastify, Hono and NestJS. */
export class Routes {
  private readonly candidates: Candidate[] = [];
  private readonly mounts = new Map<Expr, Mount>();

  constructor(private readonly x: Extractor) {}

  /** Looks at a call whose arguments have been read. */
  read(node: t.CallExpression | t.NewExpression, callee: Expr, args: readonly Expr[], result: Expr): void {
    if (callee.op !== "name" && callee.op !== "member") return;
    if (FRAMEWORK.test(callee.name)) this.mounts.set(result, { on: undefined, prefix: prefixIn(node.arguments[0]) });
    if (callee.op !== "member" || !ROUTER_METHODS.has(callee.name) || node.callee.type !== "MemberExpression") return;
    const { object, property } = node.callee;
    const router = callee.of;
    const isSure = node.arguments.some(takesRequest) || this.isRouter(router, object);
    const own = this.mountOf(router) ?? { on: router, prefix: "" };
    const endpoint = endpointOf(callee.name, node.arguments, own.isRoute);
    if (endpoint?.path !== undefined && endpoint.verbs.length > 0 && isHandler(node.arguments.at(-1))) {
      const start = startOf(object.type === "CallExpression" ? property : node);
      this.candidates.push({ ...endpoint, router, isSure, start, end: endOf(node) });
    }
    if (isSure) this.mounts.set(result, (!endpoint && this.nest(callee.name, node.arguments, args, router)) || own);
  }

  /** A NestJS handler: `@Get(":id")` in a `@Controller("users")`. */
  decorated(owner: t.Class, method: { decorators?: t.Decorator[] | null }, index: number): void {
    const controller = owner.decorators?.map(decoratorCall).find(({ name }) => name === "Controller");
    if (!controller) return;
    for (const decorator of method.decorators ?? []) {
      const { name, paths } = decoratorCall(decorator);
      const names = paths.map((path) => nameOf([name], [controller.paths[0] ?? "", path]));
      if (VERBS.has(name.toLowerCase())) addAnnotatedRoutes(this.x.facts, names, spanOf(decorator), index);
    }
  }

  /** Defines the routes, now that every router and prefix in the file is known. */
  finish(): void {
    for (const { router, isSure, verbs, path = "", start, end } of this.candidates) {
      const chain = new Set<Mount>();
      for (let mount = this.mountOf(router); mount && !chain.has(mount); mount = mount.on && this.mountOf(mount.on)) {
        chain.add(mount);
      }
      const prefixes = [...chain].map(({ prefix }) => prefix).reverse();
      if (isSure || chain.size > 0)
        this.x.define({ name: nameOf(verbs, [...prefixes, path]), kind: "route", start, end });
    }
  }

  /** Hangs one router under another. Gives the mount of the new router, if the call returns one. */
  private nest(method: string, nodes: readonly t.Node[], args: readonly Expr[], on: Expr): Mount | undefined {
    const prefix = stringOf(nodes[0]);
    const plugin = method === "register" && args[0]?.op === "function" ? args[0].parameters[0] : undefined;
    if (plugin?.op === "parameter" || plugin?.op === "instance")
      this.mounts.set(plugin, { on, prefix: prefixIn(nodes[1]) });
    if (prefix === undefined || method === "register") return undefined;
    if (nodes.length === 1) return { on, prefix, isRoute: method === "route" };
    const router = args.at(-1) as Expr;
    const own = this.mountOf(router);
    // A router keeps the first place that it is mounted at.
    if (own && !own.on) Object.assign(own, { on, prefix: `${prefix}/${own.prefix}` });
    return undefined;
  }

  private mountOf(router: Expr): Mount | undefined {
    return this.mounts.get(router) ?? this.mounts.get(this.heldBy(router));
  }

  private isRouter(value: Expr, node: t.Node): boolean {
    const held = this.heldBy(value);
    if (this.mountOf(value) || (held.op === "instance" && FRAMEWORK.test(lastName(held, []) ?? ""))) return true;
    const name = node.type === "MemberExpression" ? keyName(node.property, node.computed) : dottedName(node);
    return ROUTER_NAME.test(name ?? "");
  }

  /** What a variable was first given. */
  private heldBy(value: Expr): Expr {
    const held = (value.op === "name" && this.x.declarations.named(value.name)?.value) || value;
    return (held.op === "union" && held.options[0]) || held;
  }
}

/** Undefined for a method that never registers a handler. */
function endpointOf(method: string, nodes: readonly t.Node[], isRoute = false): Endpoint | undefined {
  const [first, second] = nodes;
  if (VERBS.has(method)) return { verbs: [method], path: isRoute ? "" : second && pathOf(first) };
  if (method === "on") return { verbs: stringsOf(first), path: nodes.length > 2 ? pathOf(second) : undefined };
  if (method !== "route" || first?.type !== "ObjectExpression") return undefined;
  const path = pathOf(propertyValue(first, "url") ?? propertyValue(first, "path"));
  return { verbs: stringsOf(propertyValue(first, "method")), path };
}

function nameOf(verbs: string[], parts: string[]): string {
  return routeName(verbs.map((verb) => (verb.toLowerCase() === "all" ? "any" : verb)).join("|"), ...parts);
}

function prefixIn(options: t.Node | undefined): string {
  return stringOf(propertyValue(options, "prefix")) ?? "";
}

function pathOf(node: t.Node | undefined): string | undefined {
  const [path] = stringsOf(node);
  return path !== undefined && /^[/*]/.test(path) ? path : undefined;
}

function stringsOf(node: t.Node | undefined): string[] {
  return (node?.type === "ArrayExpression" ? node.elements : [node]).flatMap((item) => stringOf(item) ?? []);
}

function isHandler(node: t.Node | undefined): boolean {
  if (node?.type === "ObjectExpression") return propertyValue(node, "handler") !== undefined;
  return node !== undefined && !node.type.endsWith("Literal");
}

/** A function written in place whose first parameter is named as a request. */
function takesRequest(node: t.Node): boolean {
  const parameter = isFunctionValue(node) ? node.params[0] : undefined;
  return parameter?.type === "Identifier" && REQUEST_NAME.test(parameter.name);
}

function decoratorCall({ expression }: t.Decorator): { name: string; paths: string[] } {
  if (expression.type !== "CallExpression") return { name: "", paths: [] };
  const [argument] = expression.arguments;
  const paths = stringsOf(propertyValue(argument, "path") ?? argument);
  return { name: dottedName(expression.callee) ?? "", paths: paths.length > 0 ? paths : [""] };
}
