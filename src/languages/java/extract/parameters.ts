import { type Expr, lastName } from "../../expression.js";
import type { Parameter } from "../../facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import type { Walker } from "../../toolkit/walk/walker.js";
import { arrayOf, lastPart, nameIn, withDimensions } from "./types.js";

// Their last type argument is what they return, so a lambda passed for one can settle a type parameter.
const FUNCTION_TYPES = new Set(["Function", "BiFunction", "Supplier", "Callable"]);

export function parametersIn(list: SyntaxNode | undefined): SyntaxNode[] {
  return list?.children.filter(({ type }) => type === "formal_parameter" || type === "spread_parameter") ?? [];
}

export function parameterName(parameter: SyntaxNode): SyntaxNode {
  return (parameter.child("variable_declarator") ?? parameter).field("name") ?? parameter;
}

function typeOf(parameter: SyntaxNode): SyntaxNode | undefined {
  return parameter.field("type") ?? parameter.namedChildren.find(({ type }) => type !== "modifiers");
}

/** The parameters of a record's compact constructor. */
export function componentsOf(member: SyntaxNode): SyntaxNode | undefined {
  return member.type === "compact_constructor_declaration" ? member.parent?.parent?.field("parameters") : undefined;
}

/** Puts them in scope as well. */
export function readParameters(list: SyntaxNode | undefined, walker: Walker): Parameter[] {
  return parametersIn(list).map((node) => {
    walker.read(node.child("modifiers"));
    const name = parameterName(node).text;
    const value = withDimensions(walker.read(typeOf(node)), node);
    const isRest = node.type === "spread_parameter";
    walker.scope.declare(name, isRest ? arrayOf(value) : value);
    return { name, value: asCallback(value), rest: isRest ? "positional" : undefined };
  });
}

function asCallback(value: Expr): Expr {
  if (value.op !== "instance" || !FUNCTION_TYPES.has(lastName(value, []) ?? "")) return value;
  const returns = value.typeArguments?.at(-1);
  return returns ? { op: "function", parameters: value.typeArguments?.slice(0, -1) ?? [], returns } : value;
}

/** `(int,List,String...)`: the erased types, which is what tells Java's overloads apart. */
export function variantOf(list: SyntaxNode): string {
  const types = parametersIn(list).map((node) => {
    const suffix = node.type === "spread_parameter" ? "..." : brackets(node);
    return erased(typeOf(node) ?? node) + suffix;
  });
  return `(${types.join(",")})`;
}

function erased(type: SyntaxNode): string {
  const element = type.field("element");
  return element ? erased(element) + brackets(type) : lastPart(nameIn(type)).text;
}

function brackets(node: SyntaxNode): string {
  return "[]".repeat(node.field("dimensions")?.childrenOfType("[").length ?? 0);
}
