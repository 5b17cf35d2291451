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
const ROUTER_METHODS = new Set([...VERBS, "on", "route", "use", "basePath"]);

const FRAMEWORK = /^(?:express|fastify|Fastify|Express|FastifyInstance|(?:OpenAPI)?Hono|Router)$/;
const ROUTER_NAME = /^(?:server|fastify)$|^(?:app|router|routes?)$|(?:App|Router|Routes)$/;
const REQUEST_NAME = /^_?(?:req|request|c|ctx)$/;

/** Where a router's paths hang. */
interface Mount {
  on: Expr | undefined;
  prefix: string;
  /** Made by `router.route("/path")`, so its handlers come without a path. */
  isRoute?: boolean;
}

interface Registration extends Span {
  router: Expr;
  verbs: string[];
  path: string;
}

/** Finds the routes of Express, Fastify, Hono and NestJS. */
export class Routes {
  private readonly registrations: Registration[] = [];
  private readonly mounts = new Map<Expr, Mount>();

  constructor(private readonly x: Extractor) {}

  /** Looks at a call whose arguments have been read. */
  read(node: t.CallExpression | t.NewExpression, callee: Expr, args: readonly Expr[], result: Expr): void {
    if (callee.op !== "name" && callee.op !== "member") return;
    if (FRAMEWORK.test(callee.name)) {
      this.mounts.set(result, { on: undefined, prefix: stringOf(propertyValue(node.arguments[0], "prefix")) ?? "" });
    } else if (callee.op === "member" && ROUTER_METHODS.has(callee.name) && node.callee.type === "MemberExpression") {
      const router = callee.of;
      const hasHandler = node.arguments.some(takesRequest);
      if (!hasHandler && !this.isRouter(router, node.callee.object)) return;
      const span = {
        start: startOf(node.callee.object.type === "CallExpression" ? node.callee.property : node),
        end: endOf(node),
      };
      const mount = this.routerCall(callee.name, node.arguments, args, router, span);
      if (mount) this.mounts.set(result, mount);
    }
  }

  /** A NestJS handler: `@Get(":id")` in a `@Controller("users")`. */
  decorated(owner: t.Class, method: { decorators?: t.Decorator[] | null }, index: number): void {
    const controller = owner.decorators?.map(decoratorCall).find(({ name }) => name === "Controller");
    if (!controller) return;
    for (const decorator of method.decorators ?? []) {
      const { name, path } = decoratorCall(decorator);
      if (!VERBS.has(name.toLowerCase())) continue;
      addAnnotatedRoutes(this.x.facts, [nameOf(name, [controller.path, path])], spanOf(decorator), index);
    }
  }

  /** Names the routes, now that every prefix in the file is known. */
  finish(): void {
    for (const { router, verbs, path, start, end } of this.registrations) {
      const parts = [path];
      const seen = new Set<Mount>();
      for (let mount = this.mountOf(router); mount && !seen.has(mount); mount = mount.on && this.mountOf(mount.on)) {
        seen.add(mount);
        parts.unshift(mount.prefix);
      }
      this.x.define({ name: nameOf(verbs.join("|"), parts), kind: "route", start, end });
    }
  }

  /** Gives the mount of the router that the call returns, if the call is a router's. */
  private routerCall(
    method: string,
    nodes: readonly t.Node[],
    args: readonly Expr[],
    router: Expr,
    span: Span,
  ): Mount | undefined {
    const same = this.mountOf(router) ?? { on: router, prefix: "" };
    const path = stringOf(nodes[0]);
    const register = (verbs: string[], at: string | undefined): Mount | undefined => {
      if (at === undefined || verbs.length === 0 || !isHandler(nodes.at(-1))) return undefined;
      this.registrations.push({ router, verbs, path: at, ...span });
      return same;
    };
    if (VERBS.has(method))
      return register([method], same.isRoute ? "" : nodes.length > 1 ? pathOf(nodes[0]) : undefined);
    if (method === "on") return register(stringsOf(nodes[0]), nodes.length > 2 ? pathOf(nodes[1]) : undefined);
    if (method === "route" && nodes[0]?.type === "ObjectExpression") {
      return register(
        stringsOf(propertyValue(nodes[0], "method")),
        pathOf(propertyValue(nodes[0], "url") ?? propertyValue(nodes[0], "path")),
      );
    }
    if (path === undefined) return same;
    if (nodes.length === 1) return { on: router, prefix: path, isRoute: method === "route" };
    this.mount(args.at(-1) as Expr, { on: router, prefix: path });
    return same;
  }

  /** A router keeps the first place that it is mounted at. */
  private mount(router: Expr, mount: Mount): void {
    const own = this.mountOf(router);
    if (!own) this.mounts.set(router, mount);
    else if (!own.on) Object.assign(own, { on: mount.on, prefix: `${mount.prefix}/${own.prefix}` });
  }

  private mountOf(router: Expr): Mount | undefined {
    return this.mounts.get(router) ?? this.mounts.get(this.heldBy(router) ?? router);
  }

  private isRouter(value: Expr, node: t.Node): boolean {
    const held = this.heldBy(value) ?? value;
    if (this.mountOf(value) || (held.op === "instance" && FRAMEWORK.test(lastName(held, []) ?? ""))) return true;
    const name = node.type === "MemberExpression" ? keyName(node.property, node.computed) : dottedName(node);
    return ROUTER_NAME.test(name ?? "");
  }

  /** What a variable was first given. */
  private heldBy(value: Expr): Expr | undefined {
    const held = value.op === "name" ? this.x.declarations.heldBy(value.name) : value;
    const initial = held?.op === "union" ? held.options[0] : held;
    return initial !== value && initial?.op !== "name" && initial?.op !== "union" ? initial : undefined;
  }
}

function nameOf(verb: string, parts: string[]): string {
  return routeName(verb.toLowerCase() === "all" ? "any" : verb, ...parts);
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

function decoratorCall({ expression }: t.Decorator): { name: string; path: string } {
  if (expression.type !== "CallExpression") return { name: "", path: "" };
  const [argument] = expression.arguments;
  const [path = ""] = stringsOf(propertyValue(argument, "path") ?? argument);
  return { name: dottedName(expression.callee) ?? "", path };
}
