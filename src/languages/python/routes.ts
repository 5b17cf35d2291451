import type { Span } from "../facts.js";
import { addAnnotatedRoutes, routeName } from "../toolkit/annotated-routes.js";
import type { SyntaxNode } from "../toolkit/syntax-node.js";
import type { Scope } from "./scope.js";
import { finalName, keywordArgument, parts, positionalArguments, stringValue } from "./syntax.js";

const VERBS = new Set(["get", "post", "put", "patch", "delete", "head", "options", "websocket"]);

const DECORATORS_WITH_METHODS = new Set(["route", "api_route"]);

const REGISTRATIONS = new Set(["add_url_rule", "add_api_route"]);

const ROUTERS = new Set(["Blueprint", "APIRouter"]);

/** Remembers the prefix in `users = Blueprint(..., url_prefix="/users")`. */
export function noteRouter(target: SyntaxNode, value: SyntaxNode, { file }: Scope): void {
  if (value.type !== "call" || !ROUTERS.has(finalName(value))) return;
  file.routePrefixes.set(target.text, { own: prefixIn(value) });
}

/** Notes a method call that registers a route or mounts a router. */
export function noteRouteCall(call: SyntaxNode, method: string, scope: Scope): void {
  if (REGISTRATIONS.has(method)) defineRoutes(call, call, undefined, scope);
  if (method !== "register_blueprint" && method !== "include_router") return;
  const prefixes = scope.file.routePrefixes.get(positionalArguments(call)[0]?.text ?? "");
  const prefix = prefixIn(call);
  // Flask's prefix replaces the blueprint's own; FastAPI's goes before it.
  if (prefixes && prefix !== undefined) prefixes[method === "include_router" ? "mount" : "own"] = prefix;
}

/** @param handler Undefined for a closure, whose code then belongs to the route itself. */
export function noteRouteDecorators(
  decorators: SyntaxNode[],
  handler: number | undefined,
  whole: Span,
  scope: Scope,
): void {
  for (const decorator of decorators) {
    const call = decorator.child("call");
    const method = finalName(call);
    if (!call || !(VERBS.has(method) || DECORATORS_WITH_METHODS.has(method))) continue;
    defineRoutes(call, handler === undefined ? { start: decorator.start, end: whole.end } : decorator, handler, scope);
  }
}

function defineRoutes(call: SyntaxNode, span: Span, handler: number | undefined, { file }: Scope): void {
  const router = call.field("function")?.field("object");
  const path = stringValue(
    positionalArguments(call)[0] ?? keywordArgument(call, "path") ?? keywordArgument(call, "rule"),
  );
  if (!router || path === undefined || (path !== "" && !path.startsWith("/"))) return;
  const method = finalName(call);
  const listed = parts(keywordArgument(call, "methods")).flatMap((node) => stringValue(node) ?? []);
  const verbs = listed.length > 0 ? listed : [VERBS.has(method) ? method : "GET"];
  // A router is often mounted below its routes.
  file.deferred.push(() => {
    const { mount = "", own = "" } = file.routePrefixes.get(router.text) ?? {};
    const nameFor = (verb: string): string => routeName(verb, mount, own, path);
    if (handler !== undefined) addAnnotatedRoutes(file.facts, verbs.map(nameFor), span, handler);
    else file.define({ name: nameFor(verbs.join("|")), kind: "route", start: span.start, end: span.end });
  });
}

function prefixIn(call: SyntaxNode): string | undefined {
  return stringValue(keywordArgument(call, "url_prefix") ?? keywordArgument(call, "prefix"));
}
