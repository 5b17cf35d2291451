import type { MiddlewareFact, PathText, RouterRef } from "../../routing.js";
import type { FileReading } from "../../toolkit/routes/file-reading.js";
import { addRoute, routeName, writtenPath } from "../../toolkit/routes/routing-facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { asCall, type Call, chainOf, middlewareOf, sourceOf } from "./syntax.js";

export const VERB = /^(get|post|put|patch|delete|head|options|trace|any)(?:_service)?$/;

const METHOD_NAME =
  /\b(?:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|(?<=guard::)(?:Get|Post|Put|Patch|Delete|Head|Options))\b/g;

interface Endpoint {
  call: Call;
  methods: string[];
  handler: SyntaxNode;
  middleware: MiddlewareFact[];
}

/** The HTTP methods that a filter or guard names. */
export function methodsIn(text: string): string[] {
  return (text.match(METHOD_NAME) ?? []).map((method) => method.toUpperCase());
}

/** What axum's `get(list).post(add).layer(auth)` or actix-web's `web::get().to(list).wrap(auth)` serves. */
export function endpointsOf(node: SyntaxNode, fallback: string[], reading: FileReading): Endpoint[] {
  const endpoints: Endpoint[] = [];
  const wrapping: MiddlewareFact[] = [];
  let methods = fallback;
  for (const call of chainOf(sourceOf(node))) {
    const [verb, last] = [VERB.exec(call.name)?.[1]?.toUpperCase(), call.args.at(-1)];
    const named = methodsIn(call.args[0]?.text ?? "");
    if (verb) methods = [verb];
    else if (/^(?:on|method|guard)$/.test(call.name) && named.length > 0) methods = named;
    if (!last) continue;
    if (verb || call.name === "to" || call.name === "on") endpoints.push({ call, methods, ...unwrap(last, reading) });
    else if (call.name === "merge") endpoints.push(...endpointsOf(last, fallback, reading));
    else if (call.name === "wrap") wrapping.unshift(...middlewareOf(last, reading));
    else if (call.name.endsWith("layer")) {
      const layers = middlewareOf(last, reading);
      for (const { middleware } of endpoints) middleware.unshift(...layers);
    }
  }
  return endpoints.map((endpoint) => ({ ...endpoint, middleware: [...wrapping, ...endpoint.middleware] }));
}

/** A handler may have layers of its own: `list.layer(auth)`. */
export function unwrap(handler: SyntaxNode, reading: FileReading): Pick<Endpoint, "handler" | "middleware"> {
  const call = asCall(handler);
  if (!call?.receiver || call.name !== "layer") return { handler, middleware: [] };
  const inner = unwrap(call.receiver, reading);
  return { ...inner, middleware: [...call.args.flatMap((it) => middlewareOf(it, reading)), ...inner.middleware] };
}

/** Where routes are registered, and the prefix that their own chain shows. */
export interface Registration {
  call: Call;
  router: RouterRef | undefined;
  path: PathText;
  shownPrefix: string;
}

/** A lone endpoint's symbol covers the registration. Several each cover their own call. */
export function addEndpoints(endpoints: Endpoint[], place: Registration, reading: FileReading): void {
  const { call: registration, router, path, shownPrefix } = place;
  for (const [position, { call, methods, handler, middleware }] of endpoints.entries()) {
    const isInside = call.named.start > registration.named.start && call.node.end <= registration.node.end;
    const own = isInside && endpoints.length > 1 ? call : undefined;
    const span = {
      start: own?.named.start ?? registration.named.start + position,
      end: (own ?? registration).node.end,
    };
    const name = routeName(methods.join("|"), shownPrefix, writtenPath(path));
    const value = handler.type === "closure_expression" ? undefined : reading.values.get(handler);
    addRoute(reading.facts, { name, router, methods, path, handler: value, middleware }, span);
  }
}
