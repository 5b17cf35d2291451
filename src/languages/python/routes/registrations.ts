import { definition } from "../../expression.js";
import type { MiddlewareFact } from "../../routing.js";
import {
  addHandlerRoutes,
  addRoute,
  type NamedRoute,
  routeName,
  writtenPath,
} from "../../toolkit/routes/routing-facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import type { PythonFile } from "../extract/file.js";
import { finalName, keywordArgument, positionalArguments, stringValue } from "../extract/syntax.js";
import { VIEW_MEMBERS } from "../frameworks/django.js";
import { DECORATORS_WITH_METHODS, REGISTRATIONS, ROUTER_NAME, VERBS } from "../frameworks/flask-fastapi.js";
import { listedDependencies, parameterDependencies } from "./dependencies.js";
import { type Declared, type RouteSyntax, receiverOf } from "./route-syntax.js";
import { shownPrefix } from "./routers.js";
import { decoratorsAsMiddleware, methodsIn, unwrapView } from "./views.js";

/** Notes the routes that Flask's and FastAPI's decorators give a function or a class. False when there are none. */
export function readRouteDecorators({ node, decorators, index }: Declared, file: PythonFile): boolean {
  const { routeSyntax: syntax, facts } = file;
  const routing = decorators.filter((decorator) => isRoute(decorator.child("call"), syntax));
  for (const decorator of routing) {
    // The framework keeps the function as it finds it, so a decorator above the route's is not in effect.
    const below = decorators.filter((other) => other.start > decorator.start && !routing.includes(other));
    const around = decoratorsAsMiddleware(below, syntax);
    const call = decorator.child("call") as SyntaxNode;
    const route = routeIn(call, pathNode(call), around, syntax);
    const { methods } = route;
    if (index === undefined) {
      const middleware = [...(route.middleware ?? []), ...parameterDependencies(node, syntax)];
      addRoute(facts, { ...route, middleware }, { start: decorator.start, end: node.end });
    } else if (node.type === "class_definition") {
      addHandlerRoutes(facts, [{ ...route, handler: definition(index), members: VIEW_MEMBERS }], decorator, index);
    } else {
      const nameFor = (method: string): string => route.name.replace(/^\S+/, method);
      const routes = methods.map((method) => ({ ...route, name: nameFor(method), methods: [method] }));
      addHandlerRoutes(facts, routes, decorator, index);
    }
  }
  return routing.length > 0;
}

/** Notes `add_url_rule`, `add_api_route` and Flask-RESTful's `add_resource`. */
export function readRegistration(call: SyntaxNode, file: PythonFile): void {
  const { routeSyntax: syntax, facts } = file;
  const callee = call.field("function");
  if (callee?.type === "call") {
    readAppliedDecorator(call, callee, file);
    return;
  }
  const method = finalName(call);
  const isResource = method === "add_resource";
  if (!isResource && !REGISTRATIONS.has(method)) return;
  const operands = positionalArguments(call);
  const given = method === "add_url_rule" ? operands[2] : (operands[1] ?? keywordArgument(call, "endpoint"));
  const view = isResource ? operands[0] : (keywordArgument(call, "view_func") ?? given);
  const { handler, middleware, members } = unwrapView(view, syntax);
  const paths = (isResource ? operands.slice(1) : [pathNode(call)]).filter((path) => isPath(path, call, syntax));
  for (const [position, path] of paths.entries()) {
    const route = routeIn(call, path, middleware, syntax);
    const served = members?.filter((it) => !keywordArgument(call, "methods") || route.methods.includes(it.method));
    const span = { start: call.start + position, end: call.end };
    addRoute(facts, { ...route, handler, members: served ?? VIEW_MEMBERS }, span);
  }
}

/** `app.get("/loans")(show)`. */
function readAppliedDecorator(
  call: SyntaxNode,
  decorator: SyntaxNode,
  { routeSyntax: syntax, facts }: PythonFile,
): void {
  if (!isRoute(decorator, syntax)) return;
  const { handler, middleware } = unwrapView(positionalArguments(call)[0], syntax);
  addRoute(facts, { ...routeIn(decorator, pathNode(decorator), middleware, syntax), handler }, call);
}

function routeIn(
  call: SyntaxNode,
  at: SyntaxNode | undefined,
  around: MiddlewareFact[],
  syntax: RouteSyntax,
): NamedRoute {
  const [receiver, verb] = [receiverOf(call), finalName(call)];
  const listed = methodsIn(keywordArgument(call, "methods"), syntax);
  const methods = listed.length > 0 ? listed : [VERBS.has(verb) ? verb.toUpperCase() : "GET"];
  const path = syntax.pathOf(at);
  const name = routeName(methods.join("|"), shownPrefix(receiver?.text ?? "", syntax), writtenPath(path));
  const middleware = [...listedDependencies(keywordArgument(call, "dependencies"), syntax), ...around];
  return { name, router: syntax.exprOf(receiver), methods, path, middleware };
}

function isRoute(call: SyntaxNode | undefined, syntax: RouteSyntax): boolean {
  const method = finalName(call);
  if (!call || !(VERBS.has(method) || DECORATORS_WITH_METHODS.has(method))) return false;
  return isPath(pathNode(call), call, syntax);
}

/** `@mock.patch("os.getcwd")` is no route. */
function isPath(node: SyntaxNode | undefined, call: SyntaxNode, syntax: RouteSyntax): boolean {
  const receiver = receiverOf(call);
  if (!node || !receiver) return false;
  const [head] = syntax.pathOf(node);
  const isRooted = stringValue(node) === "" || (typeof head === "string" && head.startsWith("/"));
  return isRooted || ROUTER_NAME.test(receiver.text);
}

function pathNode(call: SyntaxNode): SyntaxNode | undefined {
  return positionalArguments(call)[0] ?? keywordArgument(call, "path") ?? keywordArgument(call, "rule");
}
