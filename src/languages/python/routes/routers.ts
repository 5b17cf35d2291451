import { groupBy } from "../../../model/collections.js";
import { definition } from "../../expression.js";
import type { MiddlewareFact, PathText, RouterFact } from "../../routing.js";
import { addRouting } from "../../toolkit/routes/routing-facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import type { PythonFile } from "../extract/file.js";
import { argumentsOf, finalName, keywordArgument, parts, positionalArguments, stringValue } from "../extract/syntax.js";
import { APPLICATION, HOOKS, MOUNTS, ROUTER, ROUTER_NAME } from "../frameworks/flask-fastapi.js";
import { listedDependencies } from "./dependencies.js";
import { definitionAround, type RouteSyntax, receiverOf, targetOf } from "./route-syntax.js";

/** Notes the applications, routers and blueprints that a file makes and mounts, and the middleware that it adds. */
export function readRouters(file: PythonFile): void {
  const { routeSyntax: syntax, facts } = file;
  const receivers = new Set(syntax.calls.filter(isDecorator).map((call) => receiverOf(call)?.text));
  for (const call of syntax.calls) {
    const name = finalName(call);
    const holder = call.parent?.type === "assignment" ? targetOf(call.parent) : "";
    const mayBeSubclass = /^[A-Z]/.test(name) && (ROUTER_NAME.test(holder) || receivers.has(holder));
    if (APPLICATION.test(name) || ROUTER.test(name) || mayBeSubclass) addRouting(facts, routerMadeBy(call, syntax));
    else if (name === "__init__") readSubclass(call, file);
    else if (MOUNTS.has(name) || name === "mount") readMount(call, name, file);
  }
  for (const { node, index } of syntax.declared) {
    const isApplication = parts(node.field("superclasses")).some((base) => APPLICATION.test(finalName(base)));
    if (isApplication && index !== undefined)
      addRouting(facts, { kind: "router", offset: node.start, value: definition(index), root: true });
  }
  readHooks(file);
}

/** The prefix that the symbols of a router's routes bear: what this file alone shows of it in literals. */
export function shownPrefix(router: string, { calls }: RouteSyntax): string {
  const made = calls.findLast(
    (call) => call.parent && targetOf(call.parent) === router && /^(?:Blueprint|APIRouter)$/.test(finalName(call)),
  );
  const given = (method: string): string | undefined =>
    calls
      .filter((call) => finalName(call) === method && positionalArguments(call)[0]?.text === router)
      .map((call) => stringValue(prefixNode(call)))
      .findLast((prefix) => prefix !== undefined);
  if (!made) return "";
  return `${given("include_router") ?? ""}/${given("register_blueprint") ?? stringValue(prefixNode(made)) ?? ""}`;
}

function routerMadeBy(call: SyntaxNode, syntax: RouteSyntax): RouterFact {
  const name = finalName(call);
  const [first, second] = positionalArguments(call);
  const fact = { ...settingsIn(call, syntax), value: syntax.exprOf(call), root: APPLICATION.test(name) };
  if (name === "Api" && first) return { ...fact, parent: syntax.exprOf(first) };
  if (name === "Namespace") return { ...fact, prefix: syntax.pathOf(keywordArgument(call, "path") ?? first) };
  // A nested router of Django REST Framework stands under one item of its parent.
  if (!name.startsWith("Nested") || !second) return fact;
  const lookup = stringValue(keywordArgument(call, "lookup")) ?? "nested";
  return { ...fact, parent: syntax.exprOf(first), prefix: [...syntax.pathOf(second), `/{${lookup}_pk}`] };
}

function settingsIn(call: SyntaxNode, syntax: RouteSyntax): Omit<RouterFact, "value"> {
  const wrappers = syntax.itemsOf(keywordArgument(call, "middleware")).flatMap((item) => classAndOptions(item, syntax));
  const decorators = syntax.itemsOf(keywordArgument(call, "decorators")).map((item) => syntax.middlewareOf(item));
  const middleware = [...wrappers, ...decorators, ...listedDependencies(keywordArgument(call, "dependencies"), syntax)];
  return { kind: "router", offset: call.start, prefix: prefixIn(call, syntax), middleware };
}

/** A subclass of a router gives its settings in `super().__init__(...)`. A prefix that it passes on is its caller's. */
function readSubclass(call: SyntaxNode, { routeSyntax: syntax, facts }: PythonFile): void {
  const method = definitionAround(call);
  const owner = method && definitionAround(method);
  if (!keywordArgument(call, "dependencies") && !/Router|Blueprint/.test(owner?.field("superclasses")?.text ?? ""))
    return;
  const index = syntax.declared.find(({ node }) => node === owner)?.index;
  const settings = settingsIn(call, syntax);
  const prefix = prefixNode(call)?.type === "identifier" ? undefined : settings.prefix;
  if (index !== undefined) addRouting(facts, { ...settings, prefix, value: definition(index) });
}

function readMount(call: SyntaxNode, method: string, { routeSyntax: syntax, facts }: PythonFile): void {
  const [first, second] = positionalArguments(call);
  const mounted =
    method === "mount" ? (second ?? keywordArgument(call, "app")) : (first ?? keywordArgument(call, "router"));
  const path = method === "mount" ? first : (prefixNode(call) ?? keywordArgument(call, "path") ?? second);
  const fact = {
    kind: "mount",
    offset: call.start,
    router: syntax.exprOf(receiverOf(call)),
    prefix: syntax.pathOf(path),
    replacesPrefix: MOUNTS.get(method) && path !== undefined,
    middleware: listedDependencies(keywordArgument(call, "dependencies"), syntax),
  } as const;
  for (const child of syntax.itemsOf(mounted)) addRouting(facts, { ...fact, child: syntax.exprOf(child) });
}

function readHooks({ routeSyntax: syntax, facts }: PythonFile): void {
  const called = syntax.calls.flatMap((call) => {
    const [name, [first]] = [finalName(call), positionalArguments(call)];
    if (name === "add_middleware") return { at: call, middleware: classAndOptions(call, syntax) };
    return first && HOOKS.test(name) && first.type !== "string"
      ? { at: call, middleware: [syntax.middlewareOf(first)] }
      : [];
  });
  const decorated = syntax.declared.flatMap(({ node, decorators, index }) => {
    const hook = { name: finalName(node.field("name")), start: node.start, end: node.end };
    const middleware = [{ ...hook, value: index === undefined ? undefined : definition(index) }];
    return decorators.flatMap((it) => parts(it)).flatMap((at) => (HOOKS.test(finalName(at)) ? { at, middleware } : []));
  });
  const hooks = [...called, ...decorated].sort((a, b) => a.at.start - b.at.start);
  const ownerOf = (at: SyntaxNode): SyntaxNode | undefined => receiverOf(at) ?? at.field("object");
  for (const group of groupBy(hooks, ({ at }) => `${definitionAround(at)?.start} ${ownerOf(at)?.text}`).values()) {
    const [{ at } = { at: undefined }] = group;
    if (!at) continue;
    // Starlette puts each middleware around those before it. Flask runs its hooks in order.
    const ordered = finalName(at).endsWith("middleware") ? group.reverse() : group;
    const middleware = ordered.flatMap((hook) => hook.middleware);
    addRouting(facts, { kind: "use", offset: at.start, router: syntax.exprOf(ownerOf(at)), middleware });
  }
}

/** `add_middleware(Limit, per=5)` and `Middleware(Limit, per=5)`. */
function classAndOptions(call: SyntaxNode, syntax: RouteSyntax): MiddlewareFact[] {
  const [type, ...options] = argumentsOf(call);
  return type ? [syntax.middlewareOf(type, options)] : [];
}

function prefixNode(call: SyntaxNode): SyntaxNode | undefined {
  return keywordArgument(call, "url_prefix") ?? keywordArgument(call, "prefix");
}

function prefixIn(call: SyntaxNode, syntax: RouteSyntax): PathText | undefined {
  return prefixNode(call) && syntax.pathOf(prefixNode(call));
}

function isDecorator(call: SyntaxNode): boolean {
  return call.parent?.type === "decorator" && /^(?:get|post|put|patch|delete|route)$/.test(finalName(call));
}
