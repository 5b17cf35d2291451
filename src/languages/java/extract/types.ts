import { builtin, type Expr, instance, member, name, OUTSIDE, UNKNOWN } from "../../expression.js";
import type { Reference } from "../../facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { declareGenerics } from "../../toolkit/walk/functions.js";
import type { Rule, Walker } from "../../toolkit/walk/walker.js";
import { isCapitalised, partsOf, qualifiedName } from "./imports.js";

export function arrayOf(element: Expr): Expr {
  return builtin("__Array", element);
}

/** `int grid[][]` and `int[][] grid` alike. */
export function withDimensions(element: Expr, node: SyntaxNode): Expr {
  let value = element;
  for (const dimensions of node.fields("dimensions")) {
    for (const _ of dimensions.childrenOfType("[")) value = arrayOf(value);
  }
  return value;
}

/** The name in a type, without its type arguments and annotations. */
export function nameIn(type: SyntaxNode): SyntaxNode {
  if (type.type === "generic_type") return type.children[0] ?? type;
  return type.type === "annotated_type" ? nameIn(type.children.at(-1) as SyntaxNode) : type;
}

/** The class that a simple or dotted name means. Its qualifiers get references; its last part is left to the caller. */
export function typeName(node: SyntaxNode, walker: Walker): Expr {
  if (node.children.length === 0) return name(node.text, walker.within);
  const parts = partsOf(node);
  const last = node.children.at(-1) as SyntaxNode;
  const qualifier = node.children[0] as SyntaxNode;
  const isInPackage = qualifier.type !== "generic_type" && !parts.slice(0, -1).some(({ text }) => isCapitalised(text));
  if (isInPackage) return qualifiedName(parts);
  const outer = nameIn(qualifier);
  return member(walker.refer("type", typeName(outer, walker), lastPart(outer)), last.text);
}

export function lastPart(node: SyntaxNode): SyntaxNode {
  return node.children.at(-1) ?? node;
}

export function typeArgumentsOf(node: SyntaxNode, walker: Walker): Expr[] | undefined {
  return node.child("type_arguments")?.namedChildren.map((argument) => walker.read(argument));
}

/** A value of a class, interface or type parameter. */
export function readClassType(node: SyntaxNode, walker: Walker, kind: Reference["kind"]): Expr {
  if (node.type === "annotated_type") return readClassType(lastPart(node), walker, kind);
  const named = nameIn(node);
  const typeArguments = typeArgumentsOf(node, walker);
  const local = walker.localType(named.text);
  return local ?? instance(walker.refer(kind, typeName(named, walker), lastPart(named)), typeArguments);
}

/** Puts a declaration's type parameters in scope, and gives their names. */
export function declareTypeParameters(declaration: SyntaxNode, walker: Walker): string[] | undefined {
  const list = declaration.field("type_parameters")?.namedChildren;
  const bounds = new Map(list?.map((node) => [node.child("type_identifier")?.text ?? "", node.child("type_bound")]));
  const boundsOf = (text: string): Expr[] => bounds.get(text)?.namedChildren.map((type) => walker.read(type)) ?? [];
  return list && declareGenerics([...bounds.keys()], walker, boundsOf);
}

const readNamedType: Rule = (node, walker) => readClassType(node, walker, "type");

const readPrimitive: Rule = (node) => builtin(node.text);

const readAnnotation: Rule = (node, walker) => {
  const named = node.field("name");
  if (!named) return undefined;
  const type = walker.refer("type", typeName(named, walker), lastPart(named));
  for (const argument of node.field("arguments")?.namedChildren ?? []) {
    const key = argument.field("key");
    if (key) walker.refer("call", member(instance(type), key.text), key, { positional: [] });
    walker.read(key ? argument.field("value") : argument);
  }
  return undefined;
};

export const TYPE_RULES: Record<string, Rule> = {
  type_identifier: readNamedType,
  scoped_type_identifier: readNamedType,
  generic_type: readNamedType,
  integral_type: readPrimitive,
  floating_point_type: readPrimitive,
  boolean_type: readPrimitive,
  void_type: () => OUTSIDE,
  array_type: (node, walker) => withDimensions(walker.read(node.field("element")), node),
  annotated_type: (node, walker) => node.children.map((child) => walker.read(child)).at(-1),
  wildcard: (node, walker) => (node.children.length > 2 ? walker.read(lastPart(node)) : UNKNOWN),
  annotation: readAnnotation,
  marker_annotation: readAnnotation,
};
