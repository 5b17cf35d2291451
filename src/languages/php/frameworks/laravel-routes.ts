import { call, definition, type Expr, instance, member, UNKNOWN } from "../../expression.js";
import type { MiddlewareFact, PathText, RouterRef } from "../../routing.js";
import { argumentText, type FileReading } from "../../toolkit/routes/file-reading.js";
import { addRoute, addRouting, routeName, writtenPath } from "../../toolkit/routes/routing-facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { lastPart, literalText } from "../extract/syntax.js";
import { LARAVEL, middlewareForActions, middlewareIn } from "./laravel-middleware.js";
import { controllerNamed, FILE_ROUTES, routesOfFile } from "./laravel-modules.js";
import { resourceRoutes } from "./laravel-resources.js";
import {
  argumentNamed,
  argumentsOf,
  calledName,
  chainOf,
  classNamedBy,
  entriesOf,
  isCall,
  itemsOf,
  pathOf,
  textsIn,
} from "./syntax.js";

/** Matches every file that may register a route, or load a file of them. */
export const REGISTERS = /\bRoute::|\$router\s*->|\bwithRouting\(|\bloadRoutesFrom\(/;

const VERBS: Readonly<Record<string, string>> = { view: "GET", redirect: "ANY", permanentRedirect: "ANY" };
const ROUTE = /^(?:get|post|put|patch|delete|options|any|match|view|redirect|permanentRedirect)$/;
const RESOURCE = /^(resource|apiResource|singleton|apiSingleton)(s?)$/;

/** What the groups around a place pass on to its routes. */
interface Group {
  /** Undefined at the top of a file, whose routes go wherever another file loads them. */
  router: RouterRef | undefined;
  /** The prefixes in this file, for the names of symbols. */
  written: string;
  namespace: string;
  controller: Expr | undefined;
}

/** What one chain of calls, or the array in it, sets. */
type Settings = Pick<Group, "namespace" | "controller"> & { prefix: PathText; middleware: MiddlewareFact[] };

/** Until a route is made, a second `middleware()` replaces the first. A call after `group()` comes too late. */
function inEffect(chain: SyntaxNode[]): SyntaxNode[] {
  const names = chain.map(calledName);
  const made = names.findIndex((name) => ROUTE.test(name) || name === "group");
  const last = names.lastIndexOf("middleware", made);
  const kept = names[made] === "group" ? chain.slice(0, made + 1) : chain;
  return kept.filter((_, position) => names[position] !== "middleware" || position >= last);
}

/** Reads the routes and groups of one file. */
export class LaravelRoutes {
  private fileRouter: Expr | undefined;

  constructor(private readonly reading: FileReading) {}

  read(
    node: SyntaxNode,
    group: Group = { router: undefined, written: "", namespace: "", controller: undefined },
  ): void {
    if (/^(?:require|include)(?:_once)?_expression$/.test(node.type)) this.mount(node.namedChildren[0], group);
    else if (isCall(node) && this.readChain(node, group)) return;
    const inClass = node.type === "class_declaration" && !group.router;
    for (const child of node.namedChildren) this.read(child, inClass ? { ...group, router: LARAVEL } : group);
  }

  /** Whether it registers something. */
  private readChain(node: SyntaxNode, group: Group): boolean {
    if (calledName(node) === "withRouting") return this.readBootstrap(node, group);
    if (calledName(node) === "loadRoutesFrom") this.mount(argumentsOf(node)[0], group);
    const chain = inEffect(chainOf(node));
    const receiver = chain[0]?.field("scope") ?? chain[0]?.field("object");
    if (!receiver || !/^(?:Route|router)$/.test(lastPart(receiver).text)) return false;
    const main = chain.find((it) => [ROUTE, RESOURCE, /^group$/].some((kind) => kind.test(calledName(it))));
    if (!main) return false;
    const [name, args] = [calledName(main), argumentsOf(main)];
    const [, kind, plural] = RESOURCE.exec(name) ?? [];
    if (name === "group") this.readGroup(args.at(-1), this.nested(this.settingsOf(chain, args[0], group), node, group));
    else if (kind && !plural) this.addResource(node, kind, literalText(args[0]), args[1], args[2], chain, group);
    else if (!kind) return this.addPlainRoute(node, main, chain, group);
    for (const [resource, type] of kind && plural ? entriesOf(args[0]) : [])
      this.addResource(type.parent ?? type, kind ?? "", resource, type, args[1], chain, group);
    return true;
  }

  /** `bootstrap/app.php` puts each route file in the middleware group of its name. */
  private readBootstrap(node: SyntaxNode, outer: Group): boolean {
    const application = { ...outer, router: LARAVEL };
    for (const name of ["web", "api"]) {
      const files = argumentNamed(node, name);
      if (!files) continue;
      const given = argumentNamed(node, "apiPrefix");
      const prefix = name === "web" ? [] : given ? pathOf(given, this.reading) : [name];
      const middleware = [{ name, includes: `${LARAVEL} ${name}`, start: files.start, end: files.end }];
      this.readGroup(files, this.nested({ ...outer, prefix, middleware }, node, application));
    }
    for (const argument of node.child("arguments")?.namedChildren ?? []) this.read(argument, application);
    return true;
  }

  private readGroup(routes: SyntaxNode | undefined, group: Group): void {
    for (const item of itemsOf(routes)) {
      if (item.type.endsWith("_function")) this.read(item, group);
      else this.mount(item, group);
    }
  }

  private settingsOf(chain: readonly SyntaxNode[], options: SyntaxNode | undefined, outer: Group): Settings {
    const { reading } = this;
    const settings: Settings = { prefix: [], middleware: [], namespace: outer.namespace, controller: outer.controller };
    const inArray = [...entriesOf(options)].map(([key, value]) => ({ key, values: [value], at: value }));
    const chained = chain.map((at) => ({ key: calledName(at), values: argumentsOf(at), at }));
    for (const { key, values, at } of [...inArray, ...chained]) {
      const [value] = values;
      if (key === "prefix") settings.prefix = [...settings.prefix, "/", ...pathOf(value, reading)];
      else if (key === "namespace") settings.namespace += `\\${literalText(value) ?? ""}`;
      else if (key === "controller") settings.controller = classNamedBy(value, reading);
      else if (key === "middleware") settings.middleware.push(...middlewareIn(values, reading));
      else if (key === "withoutMiddleware" || key === "excluded_middleware")
        settings.middleware.push(...middlewareIn(values, reading).map((fact) => ({ ...fact, cancels: true })));
      else if (key === "can") {
        const abilities = textsIn(values).length === values.length ? textsIn(values).join() : undefined;
        const span = { start: at.field("name")?.start ?? at.start, end: at.end };
        settings.middleware.push({ name: key, arguments: abilities ?? argumentText(at.child("arguments")), ...span });
      }
    }
    return settings;
  }

  private nested({ prefix, middleware, namespace, controller }: Settings, at: SyntaxNode, outer: Group): Group {
    const [router, parent] = [call(UNKNOWN), this.routerOf(outer)];
    addRouting(this.reading.facts, { kind: "router", value: router, offset: at.start, parent, prefix, middleware });
    return { router, written: `${outer.written}/${writtenPath(prefix)}`, namespace, controller };
  }

  private addPlainRoute(node: SyntaxNode, main: SyntaxNode, chain: SyntaxNode[], group: Group): boolean {
    const verb = calledName(main);
    const shift = verb === "match" ? 1 : 0;
    const [uri, action] = [argumentNamed(main, "uri", shift), argumentNamed(main, "action", shift + 1)];
    const listed = shift ? textsIn([argumentNamed(main, "methods", 0)]) : [VERBS[verb] ?? verb];
    if (!uri || listed.length === 0 || (!action && chain.at(-1) === main)) return false;
    const methods = listed.map((method) => method.toUpperCase());
    const settings = this.settingsOf(chain, verb in VERBS ? undefined : action, group);
    const path = [...settings.prefix, "/", ...pathOf(uri, this.reading)];
    const uses = entriesOf(action).get("uses") ?? argumentsOf(chain.find((it) => calledName(it) === "uses"))[0];
    const handler = verb in VERBS ? undefined : this.handlerOf(uses ?? action, settings);
    const name = routeName(methods.join("|"), group.written, writtenPath(path));
    const namesMethod = handler?.op === "member" && handler.of.op === "classOf";
    const members = namesMethod ? undefined : methods.map((method) => ({ name: "__invoke", method }));
    const route = { name, methods, path, handler, members, middleware: settings.middleware };
    addRoute(this.reading.facts, { ...route, router: this.routerOf(group) }, node);
    return true;
  }

  private addResource(
    node: SyntaxNode,
    kind: string,
    resource: string | undefined,
    type: SyntaxNode | undefined,
    options: SyntaxNode | undefined,
    chain: SyntaxNode[],
    group: Group,
  ): void {
    const settings = this.settingsOf(chain, options, group);
    const { path, members: actions } = resourceRoutes(kind, resource ?? "<resource>", options, chain);
    const limited = middlewareForActions(chain, this.reading);
    const members = actions.map((action) => ({ ...action, middleware: limited(action.name) }));
    const name = routeName("ANY", group.written, writtenPath(settings.prefix), resource ?? "<resource>");
    const handler = this.handlerOf(type, { ...settings, controller: undefined });
    const route = { name, methods: ["ANY"], path: [...settings.prefix, "/", path], handler, members };
    addRoute(this.reading.facts, { ...route, middleware: settings.middleware, router: this.routerOf(group) }, node);
  }

  /** A class, `[Controller::class, 'show']`, `'Controller@show'`, or a method of the group's controller. */
  private handlerOf(action: SyntaxNode | undefined, { namespace, controller }: Settings): Expr | undefined {
    const written = literalText(action);
    if (!action || written === undefined) {
      const [first, method] = itemsOf(action);
      const [type, name] = [classNamedBy(first, this.reading), literalText(method)];
      // Elsewhere such a pair may be data. Here Laravel calls it, so the method has to exist.
      if (type && method && name && entriesOf(action).size === 0)
        this.reading.facts.references.push({ kind: "call", target: member(type, name), offset: method.start + 1 });
      return method ? this.reading.targetOf(method) : type;
    }
    const refer = (target: Expr): Expr => {
      this.reading.facts.references.push({ kind: "reference", target, offset: action.start });
      return target;
    };
    const [type = "", method] = controller && !written.includes("@") ? ["", written] : written.split("@");
    const named = type ? refer(controllerNamed(type.startsWith("\\") ? type : `${namespace}\\${type}`)) : controller;
    return named && method ? refer(member({ op: "classOf", of: instance(named) }, method)) : named;
  }

  private mount(path: SyntaxNode | undefined, group: Group): void {
    const child = routesOfFile(path);
    if (path && child)
      addRouting(this.reading.facts, { kind: "mount", offset: path.start, router: this.routerOf(group), child });
  }

  private routerOf({ router }: Group): RouterRef {
    if (router) return router;
    const { facts } = this.reading;
    if (!this.fileRouter) {
      const index = facts.definitions.push({ name: FILE_ROUTES, kind: "field", start: 0, end: 0, exported: true }) - 1;
      this.fileRouter = definition(index);
      addRouting(facts, { kind: "router", value: this.fileRouter, offset: 0 });
    }
    return this.fileRouter;
  }
}
