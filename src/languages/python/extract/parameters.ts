import { builtin, type Expr, OUTSIDE, UNKNOWN } from "../../expression.js";
import type { Parameter } from "../../facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { readAnnotation } from "../values/annotations.js";
import { listOf } from "../values/protocols.js";
import type { Scope } from "../values/scope.js";
import { parts } from "./syntax.js";

const RESTS = new Map<string, Parameter["rest"]>([
  ["list_splat_pattern", "positional"],
  ["dictionary_splat_pattern", "keyword"],
]);

/** The value of a rest parameter is that of each argument that it takes. */
export function readParameters(list: SyntaxNode | undefined, scope: Scope): Parameter[] {
  const parameters: Parameter[] = [];
  let keywordOnly = false;
  for (const node of parts(list)) {
    if (node.type === "keyword_separator") keywordOnly = true;
    if (node.type.endsWith("_separator")) continue;
    const target = node.type.endsWith("_parameter") ? (parts(node)[0] ?? node) : node;
    const rest = RESTS.get(target.type);
    const [annotation, initial] = [node.field("type"), node.field("value")];
    const declared = readAnnotation(annotation, scope);
    const fallback = scope.file.read.expression(initial, scope);
    // A default hints at the type only when it is built on the spot: `None` and sentinels say nothing.
    const value = annotation ? declared : initial?.type === "call" ? fallback : UNKNOWN;
    parameters.push({
      name: (rest ? parts(target)[0] : target)?.text ?? "",
      // A parameter may be handed a router, and routers are told apart by the identity of their expressions.
      value: value === UNKNOWN ? { op: "unknown" } : value,
      optional: initial !== undefined,
      rest,
      keywordOnly: keywordOnly && !rest,
    });
    keywordOnly ||= rest === "positional";
  }
  return parameters;
}

/** What the parameter's name holds inside the function. */
export function valueInside({ rest, value }: Parameter): Expr {
  if (rest === "keyword") return builtin("dict", OUTSIDE, value);
  return rest ? listOf(value) : value;
}
