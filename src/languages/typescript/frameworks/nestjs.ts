import type * as t from "@babel/types";
import { definition } from "../../expression.js";
import type { Framework, MiddlewareFact, PathText, RoutingFact } from "../../routing.js";
import { addHandlerRoutes, addRouting, routeName } from "../../toolkit/routes/routing-facts.js";
import type { Extractor } from "../extract/extractor.js";
import type { Place } from "../extract/place.js";
import { itemsOf, RouteArguments, stringsOf } from "../routes/arguments.js";
import { methodOf } from "../routes/endpoints.js";
import type { ReadCall } from "../routes/router-calls.js";
import { dottedName, isNamed, keyName, propertyValue, spanOf, startOf, stringOf } from "../syntax/nodes.js";

const NEST = "nestjs";

const VERB = /^(?:Get|Post|Put|Patch|Delete|Head|Options|All|Sse)$/;

/** Decorators whose arguments are the middleware. */
const LISTS = /^Use(?:Guards|Interceptors|Pipes|Filters)$/;

/** Decorators that only describe a route. */
const DESCRIBES = /^(?:Api[A-Z]\w*|Controller|Injectable|HttpCode|Header|Version)$/;

const GLOBAL_PROVIDER = /^APP_(?:GUARD|INTERCEPTOR|PIPE|FILTER)$/;

/** Matches every function body in which `readNestCall` or `readNestProvider` may find something. */
export const NEST_WIRING =
  /\b(?:useGlobal[A-Z]\w+|setGlobalPrefix|enableVersioning|forRoutes|APP_(?:GUARD|INTERCEPTOR|PIPE|FILTER))\b/;

export const nestjs: Framework = {
  name: NEST,
  packages: ["@nestjs"],
  declares: /@Controller\(/,
  wires: NEST_WIRING,
  middlewareMethods: ["canActivate", "intercept", "transform", "catch", "use"],
};

/** `@Controller("users")` makes its class a router. */
export function readController(x: Extractor, node: t.Class, index: number, place: Place): void {
  const controller = controllerOf(node);
  if (!controller) return;
  const read = new RouteArguments(x, place);
  const [value, offset] = [definition(index), startOf(node)];
  addRouting(x.facts, { kind: "router", value, offset, middleware: middlewareOf(node.decorators, read) });
  for (const prefix of pathsOf(controller, read))
    addRouting(x.facts, { kind: "mount", router: NEST, child: value, prefix, offset });
}

/** `@Get(":id")` on a method of a controller. */
export function readHandler(
  x: Extractor,
  owner: t.Class,
  decorators: t.Decorator[],
  index: number,
  place: Place,
): void {
  const controller = controllerOf(owner);
  const { parent } = x.definitionAt(index);
  if (!controller || parent === undefined) return;
  const read = new RouteArguments(x, place);
  const middleware = middlewareOf(decorators, read);
  const [prefix = ""] = stringsOf(pathArgument(controller));
  const [own] = decorators.filter((decorator) => nameOf(decorator) === "Version").flatMap(argumentsOf);
  const versions = versionsIn(own ?? propertyValue(argumentsOf(controller)[0], "version"));
  for (const decorator of decorators) {
    const verb = nameOf(decorator);
    if (!VERB.test(verb)) continue;
    const method = verb === "Sse" ? "GET" : methodOf(verb);
    const routes = pathsOf(decorator, read).map((path) => {
      const name = routeName(method, prefix, path.every((part) => typeof part === "string") ? path.join("") : "");
      return { name, router: definition(parent), methods: [method], path, middleware, versions };
    });
    addHandlerRoutes(x.facts, routes, spanOf(decorator), index);
  }
}

/** Calls on the application, and on a module's middleware consumer. */
export function readNestCall(x: Extractor, { node, callee, place }: ReadCall): void {
  if (callee.op !== "member" || !NEST_WIRING.test(callee.name)) return;
  const read = new RouteArguments(x, place);
  const on = { router: NEST, offset: startOf(node) };
  const [first, options] = node.arguments;
  if (callee.name === "forRoutes") for (const fact of consumerFacts(node, read)) addRouting(x.facts, fact);
  else if (callee.name === "enableVersioning") readVersioning(x, node, first);
  else if (callee.name !== "setGlobalPrefix")
    addRouting(x.facts, { kind: "use", ...on, middleware: read.middleware(node.arguments) });
  else if (first) {
    const except = itemsOf(propertyValue(options, "exclude")).map((item) => patternOf(item, read));
    addRouting(x.facts, { kind: "prefix", ...on, prefix: read.path(first), except });
  }
}

/** `{ provide: APP_GUARD, useClass: AuthGuard }`. */
export function readNestProvider(x: Extractor, node: t.ObjectExpression, place: Place): void {
  const token = propertyValue(node, "provide");
  if (token?.type !== "Identifier" || !GLOBAL_PROVIDER.test(token.name)) return;
  const provided = ["useClass", "useExisting", "useValue", "useFactory"].map((key) => propertyValue(node, key));
  const middleware = new RouteArguments(x, place).middleware(provided);
  addRouting(x.facts, { kind: "use", router: NEST, offset: startOf(node), middleware });
}

/** Only versions in the URI, which is the default kind, change a path. */
function readVersioning(x: Extractor, node: t.Node, options: t.Node | undefined): void {
  const kind = propertyValue(options, "type");
  if (kind && !dottedName(kind)?.endsWith("URI")) return;
  const given = propertyValue(options, "prefix");
  const prefix = [given ? (stringOf(given) ?? "") : "v"];
  const defaultVersions = versionsIn(propertyValue(options, "defaultVersion")) ?? [[]];
  addRouting(x.facts, { kind: "prefix", router: NEST, offset: startOf(node), prefix, defaultVersions });
}

function versionsIn(node: t.Node | undefined): PathText[] | undefined {
  const versionOf = (item: t.Node): PathText =>
    isNamed(item, "VERSION_NEUTRAL") ? [] : [stringOf(item) ?? { written: dottedName(item) ?? "version" }];
  return node && itemsOf(node).map(versionOf);
}

/** `consumer.apply(Logger).exclude("health").forRoutes("cats", DogsController)`. */
function consumerFacts(node: t.CallExpression | t.NewExpression, read: RouteArguments): RoutingFact[] {
  const steps = new Map<string | undefined, t.Node[]>();
  for (
    let step: t.Node = node;
    step.type === "CallExpression" && step.callee.type === "MemberExpression";
    step = step.callee.object
  )
    steps.set(keyName(step.callee.property), step.arguments);
  const use = { kind: "use", offset: startOf(node), middleware: read.middleware(steps.get("apply") ?? []) } as const;
  const except = steps.get("exclude")?.map((item) => patternOf(item, read));
  return node.arguments.map((target) => {
    if (target.type === "Identifier") return { ...use, router: read.value(target) };
    const method = dottedName(propertyValue(target, "method") ?? target)?.split(".")[1];
    const methods = method && method !== "ALL" ? [method] : undefined;
    return { ...use, router: NEST, only: [[...patternOf(target, read), methods ? "" : "/**"]], except, methods };
  });
}

function patternOf(target: t.Node, read: RouteArguments): PathText {
  const path = propertyValue(target, "path") ?? target;
  const literal = stringOf(path);
  return literal === undefined ? read.path(path) : [literal.replace(/\{?\/?(?:\(\.\*\)|\*\w*)\}?$/, "/**")];
}

function middlewareOf(decorators: t.Decorator[] | null | undefined, read: RouteArguments): MiddlewareFact[] {
  return (decorators ?? []).flatMap((decorator) => {
    const name = nameOf(decorator);
    if (VERB.test(name) || DESCRIBES.test(name)) return [];
    return read.middleware(LISTS.test(name) ? argumentsOf(decorator) : [decorator.expression]);
  });
}

function controllerOf({ decorators }: t.Class): t.Decorator | undefined {
  return decorators?.find((decorator) => nameOf(decorator) === "Controller");
}

function pathsOf(decorator: t.Decorator, read: RouteArguments): PathText[] {
  const paths = itemsOf(pathArgument(decorator)).map((item) => read.path(item));
  return paths.length > 0 ? paths : [[]];
}

function pathArgument(decorator: t.Decorator): t.Node | undefined {
  const [argument] = argumentsOf(decorator);
  return argument?.type === "ObjectExpression" ? propertyValue(argument, "path") : argument;
}

function nameOf({ expression }: t.Decorator): string {
  return expression.type === "CallExpression" ? (dottedName(expression.callee) ?? "") : "";
}

function argumentsOf({ expression }: t.Decorator): t.Node[] {
  return expression.type === "CallExpression" ? expression.arguments : [];
}
