import { UNKNOWN } from "../../expression.js";
import type { Parameter, Signature } from "../../facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { finalName, keywordArgument, parts } from "./syntax.js";

/** With any of these in a class, its constructor's parameters are not simply its fields. */
const IRREGULAR = /\b(?:__init__|__new__|init|kw_only|KW_ONLY|alias|Field)\b/;

/** The constructor that Python writes for a dataclass or named tuple which inherits no fields. */
export function generatedSignature(node: SyntaxNode, decorators: string[]): Signature | undefined {
  const bases = parts(node.field("superclasses"))
    .map(finalName)
    .filter((base) => base !== "Generic");
  const makers = [...decorators, ...bases];
  if (makers.length !== 1 || (decorators[0] !== "dataclass" && bases[0] !== "NamedTuple")) return undefined;
  if (IRREGULAR.test(node.parent?.type === "decorated_definition" ? node.parent.text : node.text)) return undefined;
  const parameters = parts(node.field("body")).flatMap((statement) => fieldIn(statement.child("assignment")) ?? []);
  return { parameters, returns: UNKNOWN, checked: true };
}

function fieldIn(assignment: SyntaxNode | undefined): Parameter | undefined {
  const [target, annotation, initial] = ["left", "type", "right"].map((role) => assignment?.field(role));
  if (!target || !annotation || /\bClassVar\b/.test(annotation.text)) return undefined;
  const isSpecifier = initial?.type === "call" && finalName(initial) === "field";
  const fallback = isSpecifier
    ? (keywordArgument(initial, "default") ?? keywordArgument(initial, "default_factory"))
    : initial;
  return { name: target.text, value: UNKNOWN, optional: fallback !== undefined };
}
