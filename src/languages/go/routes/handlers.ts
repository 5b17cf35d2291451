import { type Expr, lastName } from "../../expression.js";
import type { MiddlewareFact, PathText } from "../../routing.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { CONVERSION, HANDLER_TAKES, HANDLER_TYPE } from "../frameworks/routers.js";
import { pathOf } from "./paths.js";
import { type Call, callOf, elementsOf, exprOf, type RouteFile } from "./route-file.js";

// Each argument of each call is one more way to read a handler.
const MAX_STEPS = 64;

const NAMED_AS_MIDDLEWARE = /^[\w.]*(?:[mM]iddleware|\bmw|MW|Mw)/;

export const HANDLER_NODES = new Set([
  "identifier",
  "selector_expression",
  "func_literal",
  "call_expression",
  "unary_expression",
  "composite_literal",
  "variadic_argument",
]);

/** One way to read `auth(limit(show))`. The text does not say which argument of a call is a handler, if any. */
export interface Layering {
  core: SyntaxNode;
  /** Outermost first. */
  middleware: MiddlewareFact[];
  /** What `http.StripPrefix` takes off. */
  prefix: PathText;
  /** The core is written in place, or is of a handler's type. */
  certain: boolean;
}

/** A call's arguments come before the call itself. */
export function layeringsOf(handler: SyntaxNode, file: RouteFile): Layering[] {
  let steps = MAX_STEPS;
  const read = (node: SyntaxNode): Layering[] => {
    if (steps-- <= 0 || !HANDLER_NODES.has(node.type)) return [];
    const sources = file.sourcesOf(node);
    if (sources.length > 0) return sources.flatMap(read);
    const served = node.field("field")?.text === "ServeHTTP" ? node.field("operand") : undefined;
    if (served) return read(served).map((inner) => ({ ...inner, certain: inner.middleware.length === 0 }));
    const itself = {
      core: node,
      middleware: [],
      prefix: [],
      certain: isHandlerType(exprOf(node)),
    };
    const call = callOf(node);
    if (!call) return [itself];
    const [first, second] = call.operands;
    if (first && CONVERSION.test(call.callee.text))
      return read(first).map((inner) => ({ ...inner, certain: inner.certain || inner.middleware.length === 0 }));
    if (second && call.callee.text === "http.StripPrefix")
      return read(second).map((inner) => ({ ...inner, prefix: [...pathOf(first, file), "/", ...inner.prefix] }));
    const wrapped = call.operands.flatMap((operand) => {
      const inside = read(operand);
      const around = inside.length > 0 ? wrappersIn(call, operand, file) : [];
      return inside.map((inner) => ({ ...inner, middleware: [...around, ...inner.middleware] }));
    });
    return [...wrapped, itself];
  };
  return read(handler);
}

/** What `Use` or a route is given: functions, the calls that make them, and lists of these. */
export function middlewareOf(nodes: readonly SyntaxNode[], file: RouteFile): MiddlewareFact[] {
  return nodes.flatMap((node): MiddlewareFact[] => {
    const { start, end } = node;
    if (node.type === "func_literal") return [{ name: "", start, end }];
    if (node.type === "variadic_argument") return middlewareOf(node.namedChildren, file);
    if (/^\[\]|(?:Middlewares|Chain)$/.test(node.field("type")?.text ?? ""))
      return middlewareOf(elementsOf(node), file);
    const [source] = file.sourcesOf(node);
    if (source) return middlewareOf([source], file);
    const call = callOf(node);
    if (!call) return HANDLER_NODES.has(node.type) ? [named(node, exprOf(node), [])] : [];
    if (call.callee.text === "append" || CONVERSION.test(call.callee.text)) return middlewareOf(call.operands, file);
    return chainOf(node, file) ?? [{ ...named(call.callee, calleeOf(node), call.operands), start, end }];
  });
}

/** The middleware that a call puts around one of its arguments. */
function wrappersIn(call: Call, inner: SyntaxNode, file: RouteFile): MiddlewareFact[] {
  const { callee, method, receiver, node } = call;
  const others = call.operands.filter((operand) => operand !== inner);
  if (receiver && /^Then(?:Func)?$/.test(method)) return middlewareOf([receiver], file);
  if (callee.type === "call_expression" || file.sourcesOf(callee).length > 0) return middlewareOf([callee], file);
  // `chain(show, auth, limit)` lists its middleware.
  if (others.length > 0 && /(?:chain|middlewares?|adapt|^use)$/i.test(method || callee.text))
    return middlewareOf(others, file);
  // So does `adapt(show, guards...)`, after the handler.
  const isListed = ({ type, text, start }: SyntaxNode): boolean =>
    start > inner.start &&
    (type === "variadic_argument" || NAMED_AS_MIDDLEWARE.test(text) || HANDLER_TYPE.test(callee.text));
  const listed = others.filter((operand) => isListed(operand) && HANDLER_NODES.has(operand.type));
  const given = others.filter((operand) => !listed.includes(operand));
  return [named(callee, calleeOf(node), given), ...middlewareOf(listed, file)];
}

/** `alice.New(a, b).Append(c)`, and `chi.Chain(a, b)`. */
function chainOf(node: SyntaxNode, file: RouteFile): MiddlewareFact[] | undefined {
  const { callee, method, receiver, operands } = callOf(node) as Call;
  if (/^(?:alice\.New|chi\.Chain)$/.test(callee.text)) return middlewareOf(operands, file);
  return receiver && method === "Append" ? middlewareOf([receiver, ...operands], file) : undefined;
}

function named(node: SyntaxNode, value: Expr, operands: readonly SyntaxNode[]): MiddlewareFact {
  const written = operands.map(({ text }) => text).join(", ");
  return { name: node.text, arguments: written || undefined, value, includes: value, start: node.start, end: node.end };
}

/** A function that takes a request, a value of a handler's type, or a call that is named after one. */
function isHandlerType(value: Expr): boolean {
  if (value.op === "function") return value.parameters.some((it) => HANDLER_TAKES.test(lastName(it, []) ?? ""));
  const named = value.op === "call" ? value.callee : value.op === "instance" ? value : undefined;
  return HANDLER_TYPE.test((named && lastName(named, [])) ?? "");
}

function calleeOf(node: SyntaxNode): Expr {
  const value = exprOf(node);
  return value.op === "call" ? value.callee : value;
}
