import { definition } from "../../expression.js";
import type { Facts, Span } from "../../facts.js";
import type { MiddlewareFact, PathText, RouteFact, RouterRef, RoutingFact, UseFact } from "../../routing.js";

export function addRouting(facts: Facts, fact: RoutingFact): void {
  facts.routing ??= [];
  facts.routing.push(fact);
}

export type Use = Omit<UseFact, "kind" | "router">;

/** Adds the same middleware to each of the routers. */
export function addUse(facts: Facts, routers: readonly RouterRef[], use: Use): void {
  for (const router of routers) addRouting(facts, { ...use, kind: "use", router });
}

/** The annotations or attributes of a handler, or of a class of handlers. */
export function addDecorators(facts: Facts, index: number, middleware: readonly MiddlewareFact[]): void {
  const [first] = middleware;
  if (first) addUse(facts, [definition(index)], { middleware, offset: first.start });
}

/** A path as one file can tell it: `/users/<VERSION>`. */
export function writtenPath(path: PathText): string {
  return path.map((part) => (typeof part === "string" ? part : `<${part.written.replace(/\s/g, "")}>`)).join("");
}

/** `GET /api/orders/{id}`, with one slash between the parts and none at the end. */
export function routeName(method: string, ...parts: string[]): string {
  const segments = parts.flatMap((part) => part.split("/")).filter((segment) => segment !== "");
  return `${method.toUpperCase()} /${segments.join("/")}`;
}

/** A route, with the name of its symbol. The name is part of the symbol's id, so it comes from this file alone. */
export type NamedRoute = Omit<RouteFact, "kind" | "definition" | "offset"> & { name: string };

/** Defines a route's symbol over its registration, and records its fact. */
export function addRoute(facts: Facts, { name, ...route }: NamedRoute, { start, end }: Span): void {
  const index = facts.definitions.push({ name, kind: "route", start, end }) - 1;
  addRouting(facts, { ...route, kind: "route", definition: index, offset: start });
}

/**
 * The routes that one annotation, attribute or decorator gives to a handler. Each starts one character
 * after the last, so that each has a place of its own for its call.
 */
export function addHandlerRoutes(facts: Facts, routes: readonly NamedRoute[], span: Span, handler: number): void {
  const distinct = [...new Map(routes.map((route) => [route.name, route])).values()];
  for (const [position, route] of distinct.slice(0, span.end - span.start).entries()) {
    const start = span.start + position;
    addRoute(facts, { handler: definition(handler), ...route }, { start, end: span.end });
    facts.references.push({ kind: "call", target: definition(handler), offset: start });
  }
}
