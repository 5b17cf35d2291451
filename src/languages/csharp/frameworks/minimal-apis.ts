import type { Expr } from "../../expression.js";
import type { RouterRef } from "../../routing.js";
import type { FileReading } from "../../toolkit/routes/file-reading.js";
import { addRoute, addRouting, routeName } from "../../toolkit/routes/routing-facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { initializerOf } from "../extract/declarations.js";
import { identifierOf } from "../extract/types.js";
import { argumentsOf, localNamed, middlewareOn, pathOf, writtenText } from "./attributes.js";
import { asMethodCall, builderDeclaredBy, builderOf, builderOfType, MAP_VERB, type MethodCall } from "./builders.js";

/** The part of the application that minimal APIs are mapped on. */
export const ENDPOINTS = "aspnet-endpoints";

// What a library maps without being given a path or a type.
const LIBRARY_ENDPOINT =
  /^Map(?:RazorPages|OpenApi|Scalar\w*|Swagger|ReverseProxy|Metrics|Prometheus\w*|GraphQL|StaticAssets|BlazorHub|Fallback\w*|Grpc\w+|Health\w+|Mcp)$/;

/** Groups and mapped routes. Each is a router, so that conventions can be added to it anywhere. */
export function readMapping(call: MethodCall, reading: FileReading): void {
  const { node, name, named, receiver } = call;
  const value = reading.values.get(node);
  const [first] = argumentsOf(node);
  const isGiven = named.type === "generic_name" || first?.type.endsWith("string_literal");
  const isLibrarys = LIBRARY_ENDPOINT.test(name) || (isGiven && builderOf(receiver));
  if (!value || !name.startsWith("Map") || !(name === "MapGroup" || MAP_VERB.test(name) || isLibrarys)) return;
  const prefix = name === "MapGroup" && first ? pathOf(first, reading) : undefined;
  addRouting(reading.facts, {
    kind: "router",
    value,
    offset: named.start,
    parent: routerAt(receiver, reading),
    prefix,
  });
  if (first && MAP_VERB.test(name)) readRoute(call, first, value, reading);
}

function routerAt(node: SyntaxNode, reading: FileReading): RouterRef | undefined {
  return builderOf(node) === "application" ? ENDPOINTS : reading.values.get(node);
}

function readRoute(
  { node, name, named, receiver }: MethodCall,
  first: SyntaxNode,
  router: Expr,
  reading: FileReading,
): void {
  const values = argumentsOf(node);
  if (values.length < 2 && !builderOf(receiver)) return;
  // A widely used template has overloads that take the handler first.
  const isReversed = values.length < 2 || values[1]?.type.endsWith("string_literal");
  const [pattern, handler] = isReversed ? [values[1], first] : [first, values.at(-1) as SyntaxNode];
  const listed = values[1]?.text.match(/\b(?:get|post|put|patch|delete|head|options)\b/gi) ?? ["ANY"];
  const methods = (name === "MapMethods" ? listed : [name.slice("Map".length)]).map((verb) => verb.toUpperCase());
  const isInPlace = handler.type === "lambda_expression";
  const route = {
    name: routeName(methods.join("|"), ...shownPrefixes(receiver), values.length < 2 ? "" : writtenText(first)),
    router,
    methods,
    path: pattern ? pathOf(pattern, reading) : [],
    handler: isInPlace ? undefined : reading.targetOf(identifierOf(handler)),
    middleware: isInPlace ? middlewareOn(handler, reading) : [],
  };
  addRoute(reading.facts, route, { start: named.start, end: node.end });
}

/** The groups in the name of a route's symbol: those that its receiver is made by, through untyped variables. */
function shownPrefixes(node: SyntaxNode | undefined): string[] {
  const local = node?.type === "identifier" ? localNamed(node) : undefined;
  if (local) return local.parent?.field("type")?.text === "var" ? shownPrefixes(initializerOf(local)) : [];
  const call = asMethodCall(node);
  const [prefix] = call?.name === "MapGroup" ? argumentsOf(call.node) : [];
  return call ? [...shownPrefixes(call.receiver), prefix ? writtenText(prefix) : ""] : [];
}

/** A variable may be handed to a function, and its declared type hides what it holds. */
export function readBuilderVariable(local: SyntaxNode, reading: FileReading): void {
  const builder = builderDeclaredBy(local);
  const isTyped = local.type === "variable_declarator" && local.parent?.field("type")?.text !== "var";
  if (builder !== "application" && !(builder && isTyped)) return;
  const scope = local.closest(({ type }) =>
    /^(?:block|compilation_unit|lambda_expression|\w+_(?:method|function)\w*|method_declaration)$/.test(type),
  );
  const value = scope && reading.valueOfLocal(identifierOf(local), scope);
  const held = initializerOf(local);
  const standsFor = builder === "application" ? ENDPOINTS : held && reading.values.get(held);
  if (value && standsFor) addRouting(reading.facts, { kind: "router", value, offset: local.start, standsFor });
}

/** A method's declared result stands for the group or route that it makes and returns. */
export function readBuilderResult(method: SyntaxNode, reading: FileReading): void {
  if (!builderOfType(method.field("returns"))) return;
  const value = reading.facts.definitions[reading.declaredBy(method.field("name")) ?? -1]?.signature?.returns;
  const body = method.field("body");
  const [returned] = (body?.type === "block" ? body.child("return_statement") : body)?.namedChildren ?? [];
  const standsFor = returned && isMadeHere(returned) ? reading.values.get(returned) : undefined;
  if (value && standsFor) addRouting(reading.facts, { kind: "router", value, offset: method.start, standsFor });
}

function isMadeHere(node: SyntaxNode | undefined): boolean {
  const local = node?.type === "identifier" ? localNamed(node) : undefined;
  if (local) return isMadeHere(initializerOf(local));
  const call = asMethodCall(node);
  return call !== undefined && (call.name === "MapGroup" || MAP_VERB.test(call.name) || isMadeHere(call.receiver));
}
