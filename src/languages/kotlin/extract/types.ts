import { type Expr, instance, member, name, UNKNOWN, union } from "../../expression.js";
import type { Reference } from "../../facts.js";
import { isCapitalised, qualifiedName } from "../../java/extract/imports.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { declareGenerics } from "../../toolkit/walk/functions.js";
import type { Rule, Walker } from "../../toolkit/walk/walker.js";

const isType = ({ type }: SyntaxNode): boolean => type.endsWith("_type");

/** The type that follows the declaration's colon. */
export function typeIn(node: SyntaxNode | undefined): SyntaxNode | undefined {
  return node?.children.find((child, at) => isType(child) && node.children[at - 1]?.type === ":");
}

/** The type that a function, property or function type extends. */
export function receiverIn({ children }: SyntaxNode): SyntaxNode | undefined {
  return children.find((child, at) => isType(child) && children[at + 1]?.type === ".");
}

export function readType(node: SyntaxNode | undefined, walker: Walker): Expr | undefined {
  return node && walker.read(node);
}

/** `Entry` for `Map.Entry<K, V>?`. */
export function erased(type: SyntaxNode | undefined): string {
  if (type?.type === "function_type") return "Function";
  return type?.childrenOfType("identifier").at(-1)?.text ?? (type ? erased(type.children.find(isType)) : "");
}

/** The class that a simple or dotted name means, with a reference for each part that is no package. */
function typeName(node: SyntaxNode, walker: Walker, kind: Reference["kind"]): Expr {
  const parts = node.childrenOfType("identifier");
  const firstCapitalised = parts.findIndex(({ text }) => isCapitalised(text));
  const first = Math.max(0, firstCapitalised);
  return parts.slice(first).reduce<Expr>((outer, part, at) => {
    const head = first > 0 ? qualifiedName(parts.slice(0, first + 1)) : name(part.text, walker.within);
    return walker.refer(part === parts.at(-1) ? kind : "type", at > 0 ? member(outer, part.text) : head, part);
  }, UNKNOWN);
}

export function typeArgumentsOf(node: SyntaxNode, walker: Walker): Expr[] | undefined {
  const list = node.childrenOfType("type_arguments").at(-1);
  return list?.namedChildren.map((argument) => walker.read(argument));
}

/** A value of a class, interface or type parameter. */
export function readUserType(node: SyntaxNode, walker: Walker, kind: Reference["kind"]): Expr {
  walker.read(node.child("type_modifiers"));
  return walker.localType(erased(node)) ?? instance(typeName(node, walker, kind), typeArgumentsOf(node, walker));
}

/** Puts a declaration's type parameters in scope, and gives their names. */
export function declareTypeParameters(declaration: SyntaxNode, walker: Walker): string[] | undefined {
  const list = declaration.child("type_parameters")?.namedChildren;
  const bounded = [...(list ?? []), ...(declaration.child("type_constraints")?.namedChildren ?? [])];
  const nameOf = (node: SyntaxNode): string => node.child("identifier")?.text ?? "";
  const boundsOf = (text: string): Expr[] =>
    bounded.flatMap(
      (node) => (nameOf(node) === text && erased(typeIn(node)) !== "Any" && readType(typeIn(node), walker)) || [],
    );
  return list && declareGenerics(list.map(nameOf), walker, boundsOf);
}

const readInnerType: Rule = (node, walker) => union(node.children.filter(isType).map((type) => walker.read(type)));

const readFunctionType: Rule = (node, walker) => {
  const declared = node.child("function_type_parameters")?.namedChildren ?? [];
  const parameters = declared.map((parameter) => walker.read(typeIn(parameter) ?? parameter));
  const receiver = readType(receiverIn(node), walker);
  return { op: "function", parameters, receiver, returns: walker.read(node.children.at(-1)) };
};

export const TYPE_RULES: Record<string, Rule> = {
  user_type: (node, walker) => readUserType(node, walker, "type"),
  nullable_type: readInnerType,
  non_nullable_type: readInnerType,
  parenthesized_type: readInnerType,
  type_projection: readInnerType,
  function_type: readFunctionType,
};
