import type { Expr } from "../expression.js";
import { routeName } from "../toolkit/annotated-routes.js";
import type { SyntaxNode } from "../toolkit/syntax-node.js";
import type { Walker } from "../toolkit/walker.js";
import { stringValue } from "./names.js";

export interface MethodCall {
  node: SyntaxNode;
  method: string;
  receiver: Expr;
  operands: SyntaxNode[];
  result: Expr;
}

const VERB = /^(?:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|Any)$/;

// `[METHOD ][HOST]/PATH`, as `ServeMux` reads it.
const MUX_PATTERN = /^(?:([A-Z]+)[ \t]+)?[\w.:-]*(\/.*)$/;

const HANDLERS = new Set([
  "identifier",
  "selector_expression",
  "func_literal",
  "call_expression",
  "unary_expression",
  "composite_literal",
  "variadic_argument",
]);

/** The path of each route group, by the call that made it. */
const groups = new WeakMap<Expr, string>();

/** Notes a call that makes a route group or registers a handler. */
export function noteRouting(call: MethodCall, walker: Walker): void {
  const { node, method, receiver, operands, result } = call;
  const prefix = groups.get(receiver);
  const path = stringValue(operands[0]);
  if (method === "Group" && path !== undefined) groups.set(result, `${prefix ?? ""}/${path}`);
  if (method === "Use" && prefix !== undefined) groups.set(result, prefix);
  if (operands.length < 2 || !HANDLERS.has(operands.at(-1)?.type ?? "")) return;
  const route = registered(call, prefix !== undefined || importsGin(walker));
  if (!route) return;
  // In a chain of registrations, each starts at its own name.
  const start = (receiver.op === "call" && node.field("function")?.field("field")?.start) || node.start;
  walker.define({ name: routeName(route.verb, prefix ?? "", route.path), kind: "route", start, end: node.end });
}

function importsGin({ facts }: Walker): boolean {
  return facts.bindings.some(({ value }) => value.op === "module" && value.specifier === "github.com/gin-gonic/gin");
}

function registered(
  { node, method, operands }: MethodCall,
  isGin: boolean,
): { verb: string; path: string } | undefined {
  const [head, second] = [stringValue(operands[0]), stringValue(operands[1])];
  // A client's `GET` is called for its result, and a router's is not.
  if (VERB.test(method) && head !== undefined && !isResultUsed(node) && (isGin || head.startsWith("/"))) {
    return { verb: method, path: head };
  }
  if (method !== "Handle" && method !== "HandleFunc") return undefined;
  const verb = head ?? /^http\.Method(\w+)$/.exec(operands[0]?.text ?? "")?.[1];
  if (second !== undefined) return verb && VERB.test(verb.toUpperCase()) ? { verb, path: second } : undefined;
  const [, given = "ANY", path] = MUX_PATTERN.exec(head ?? "") ?? [];
  return path === undefined || operands.length > 2 ? undefined : { verb: given, path };
}

function isResultUsed({ parent }: SyntaxNode): boolean {
  if (parent?.type !== "selector_expression" || !parent.parent) return parent?.type !== "expression_statement";
  return !VERB.test(parent.field("field")?.text ?? "") || isResultUsed(parent.parent);
}
