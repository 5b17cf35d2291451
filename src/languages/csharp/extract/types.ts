import { type Expr, instance, moduleOf, OUTSIDE, PRELUDE, UNKNOWN } from "../../expression.js";
import type { Reference } from "../../facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { declareGenerics } from "../../toolkit/walk/functions.js";
import { type Rule, returning, type Walker } from "../../toolkit/walk/walker.js";

export const ATTRIBUTE_SUFFIX = "Attribute";

const NAMES = new Set(["identifier", "generic_name", "qualified_name", "alias_qualified_name"]);

/** A value of a type in the prelude. */
export function standard(type: string, ...typeArguments: Expr[]): Expr {
  return instance({ op: "member", of: moduleOf(PRELUDE), name: type, arity: typeArguments.length }, typeArguments);
}

export function arrayOf(element: Expr): Expr {
  return standard("__Array", element);
}

/** Positions are named as .NET names them, so that tuples, pairs and records come apart alike. */
export function itemName(position: number): string {
  return `Item${position + 1}`;
}

export function tupleOf(items: readonly { name: string | undefined; value: Expr }[]): Expr {
  const fields = new Map<string, Expr>();
  for (const [position, item] of items.entries()) {
    fields.set(itemName(position), item.value);
    if (item.name) fields.set(item.name, item.value);
  }
  return { op: "record", fields };
}

/** The parts of a dotted name, each with its type arguments. */
export function partsOf(node: SyntaxNode | undefined): SyntaxNode[] {
  if (!node || !NAMES.has(node.type)) return [];
  const last = node.field("name");
  return last ? [...partsOf(node.field("qualifier")), last] : [node];
}

/** The last identifier of a name. */
export function identifierOf(node: SyntaxNode): SyntaxNode {
  const last = node.field("name") ?? node;
  return last.type === "generic_name" ? (last.children[0] as SyntaxNode) : last;
}

export function typeArgumentsOf(node: SyntaxNode, walker: Walker): Expr[] | undefined {
  const list = (node.field("name") ?? node).child("type_argument_list");
  return list?.namedChildren.map((argument) => readType(argument, walker));
}

/** `Pair<,>` has two. */
export function arityOf(node: SyntaxNode): number {
  const list = (node.field("name") ?? node).child("type_argument_list");
  return list ? list.childrenOfType(",").length + 1 : 0;
}

/** The type or namespace that a name means. Its qualifiers get references; its last part is left to the caller. */
export function typeName(node: SyntaxNode, walker: Walker, text = identifierOf(node).text): Expr {
  const filter = { name: text, typeOnly: true, arity: arityOf(node) };
  const qualifier = node.field("qualifier");
  if (qualifier) {
    typeArgumentsOf(qualifier, walker);
    const outer = walker.refer("type", typeName(qualifier, walker), identifierOf(qualifier));
    return { op: "member", of: outer, ...filter };
  }
  if (text === "System") return moduleOf(text);
  return node.field("alias")
    ? { op: "member", of: moduleOf(""), ...filter }
    : { op: "name", within: walker.within, ...filter };
}

/** A value of the type. */
export function readType(node: SyntaxNode | undefined, walker: Walker, kind: Reference["kind"] = "type"): Expr {
  if (!node || !NAMES.has(node.type)) return walker.read(node);
  const { text } = identifierOf(node);
  const parameter = node.type === "identifier" ? walker.localType(text) : undefined;
  if (parameter) return parameter;
  if (text === "dynamic") return UNKNOWN;
  const typeArguments = typeArgumentsOf(node, walker);
  const delegate = typeArguments && standardDelegate(text, typeArguments);
  return delegate ?? instance(walker.refer(kind, typeName(node, walker), identifierOf(node)), typeArguments);
}

function standardDelegate(type: string, typeArguments: Expr[]): Expr | undefined {
  if (type === "Func") return returning(typeArguments.at(-1) ?? UNKNOWN, typeArguments.slice(0, -1));
  if (type === "Action" || type === "Predicate") return returning(OUTSIDE, typeArguments);
  return type === "Expression" && typeArguments[0]?.op === "function" ? typeArguments[0] : undefined;
}

/** Undefined for `var`. */
export function declaredType(node: SyntaxNode | undefined, walker: Walker): Expr | undefined {
  const type = node?.type === "ref_type" ? node.field("type") : node;
  return !type || type.text === "var" ? undefined : readType(type, walker);
}

/** Puts a declaration's type parameters in scope, and gives their names. */
export function declareTypeParameters(declaration: SyntaxNode, walker: Walker): string[] | undefined {
  const list = declaration.child("type_parameter_list")?.childrenOfType("type_parameter");
  const clauses = declaration.childrenOfType("type_parameter_constraints_clause");
  const boundsOf = (text: string): Expr[] => {
    const constraints = clauses.find((clause) => clause.child("identifier")?.text === text)?.children ?? [];
    return constraints.flatMap((constraint) => constraint.fields("type")).map((type) => readType(type, walker));
  };
  return (
    list &&
    declareGenerics(
      list.map((node) => identifierOf(node).text),
      walker,
      boundsOf,
    )
  );
}

const readInnerType: Rule = (node, walker) => readType(node.field("type"), walker);

const readArrayType: Rule = (node, walker) => {
  walker.read(node.field("rank"));
  return arrayOf(readType(node.field("type"), walker));
};

const readTupleType: Rule = (node, walker) =>
  tupleOf(
    node.namedChildren.map((item) => ({ name: item.field("name")?.text, value: readType(item.field("type"), walker) })),
  );

/** A name where a value is expected. It may also be a type before a dot, or a method that is not called. */
export function readName(node: SyntaxNode, walker: Walker): Expr {
  typeArgumentsOf(node, walker);
  const { text } = identifierOf(node);
  return walker.refer("reference", { op: "name", name: text, within: walker.within, arity: arityOf(node) }, node);
}

const readQualifiedName: Rule = (node, walker) => walker.refer("reference", typeName(node, walker), identifierOf(node));

export function memberNamed(owner: Expr, named: SyntaxNode): Expr {
  return { op: "member", of: owner, name: identifierOf(named).text, arity: arityOf(named) };
}

export const TYPE_RULES: Record<string, Rule> = {
  predefined_type: (node) => (node.text === "void" ? OUTSIDE : standard(`__${node.text}`)),
  nullable_type: readInnerType,
  ref_type: readInnerType,
  scoped_type: readInnerType,
  pointer_type: readInnerType,
  array_type: readArrayType,
  tuple_type: readTupleType,
  generic_name: readName,
  qualified_name: readQualifiedName,
  alias_qualified_name: readQualifiedName,
};
