import { definition } from "../expression.js";
import type { Facts, Span } from "../facts.js";

/** `GET /api/orders/{id}`, with one slash between the parts and none at the end. */
export function routeName(method: string, ...parts: string[]): string {
  const segments = parts.flatMap((part) => part.split("/")).filter((segment) => segment !== "");
  return `${method.toUpperCase()} /${segments.join("/")}`;
}

/**
 * The routes that one annotation, attribute or decorator gives to a handler. Each starts one character
 * after the last, so that each has a place of its own for its call.
 */
export function addAnnotatedRoutes(
  facts: Facts,
  names: readonly string[],
  { start, end }: Span,
  handler: number,
): void {
  for (const [position, name] of [...new Set(names)].slice(0, end - start).entries()) {
    facts.definitions.push({ name, kind: "route", start: start + position, end });
    facts.references.push({ kind: "call", target: definition(handler), offset: start + position });
  }
}
