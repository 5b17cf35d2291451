import { builtin, type Expr, first, instance, OUTSIDE, tuple, UNKNOWN, union } from "../../expression.js";
import type { Reference } from "../../facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { CLOSED_TRAITS, CONTAINERS, POINTERS } from "../prelude.js";
import { type Context, isDeclaredHere, refer } from "./context.js";
import { lastSegment, type Path, pathOf, resolvePath } from "./paths.js";

type Generic = Extract<Expr, { op: "generic" }>;

export function classOf(of: Expr): Expr {
  return { op: "classOf", of };
}

/** A value of the type that a path resolved to. `Self` and type parameters resolve to a `classOf`. */
export function valueOfType(type: Expr, typeArguments?: Expr[]): Expr {
  return type.op === "classOf" ? type.of : instance(type, typeArguments);
}

/** The value that a type describes. References, pointers and futures stand for what they hold. */
export function readType(node: SyntaxNode | undefined, context: Context, kind: Reference["kind"] = "type"): Expr {
  switch (node?.type) {
    case undefined:
    case "primitive_type":
    case "unit_type":
    case "never_type":
      return OUTSIDE;
    case "type_identifier":
    case "scoped_type_identifier":
    case "generic_type":
      return node.text === "_" ? UNKNOWN : namedType(node, context, kind);
    case "reference_type":
    case "pointer_type":
    case "higher_ranked_trait_bound":
    case "type_binding":
      return readType(node.field("type"), context, kind);
    case "abstract_type":
    case "dynamic_type":
      return readType(node.field("trait"), context, kind);
    case "qualified_type":
      return first(readType(node.field("type"), context), readType(node.field("alias"), context));
    case "bounded_type":
    case "trait_bounds":
      return union(readBounds(node, context, kind));
    case "array_type":
      return arrayType(node, context);
    case "tuple_type": {
      const items = node.namedChildren.map((item) => readType(item, context));
      return node.child(",") ? tuple(items) : (items[0] ?? OUTSIDE);
    }
    case "function_type": {
      const parameters = node.field("parameters")?.namedChildren ?? [];
      return {
        op: "function",
        parameters: parameters.map((item) => readType(item.type === "parameter" ? item.field("type") : item, context)),
        returns: readType(node.field("return_type"), context),
      };
    }
    default:
      return UNKNOWN;
  }
}

/** `A + B + 'a`, without the traits that add no members worth following. */
export function readBounds(node: SyntaxNode | undefined, context: Context, kind: Reference["kind"] = "type"): Expr[] {
  return (node?.namedChildren ?? []).flatMap((bound) => {
    if (bound.type === "lifetime" || bound.type === "removed_trait_bound" || bound.type === "use_bounds") return [];
    const value = readType(bound, context, kind);
    const trait = bound.type === "type_identifier" ? bound.text : "";
    return CLOSED_TRAITS.get(trait)?.length === 0 && !isDeclaredHere(trait, context) ? [] : [value];
  });
}

/** The types in a `<…>`, with those of bindings such as `Item = T` last. */
export function readTypeArguments(list: SyntaxNode | undefined, context: Context): Expr[] {
  return (list?.namedChildren ?? []).filter(({ type }) => type !== "lifetime").map((type) => readType(type, context));
}

/** What a path names, and the type arguments of its last `<…>`. */
export function readPath(path: Path, context: Context): { target: Expr; typeArguments: Expr[] } {
  const start = path.qualifier && classOf(readType(path.qualifier, context));
  const lists = path.typeArguments.map((list) => readTypeArguments(list, context));
  return { target: resolvePath(path, context, start), typeArguments: lists.at(-1) ?? [] };
}

/** Like `readPath`, with a reference to what the path names. */
export function readPathAs(kind: Reference["kind"], node: SyntaxNode, context: Context): ReturnType<typeof readPath> {
  const path = pathOf(node);
  const read = readPath(path, context);
  refer(context, kind, read.target, (path.segments.at(-1) ?? node).start);
  return read;
}

/** Declares an item's type parameters with their bounds, also those in its `where`, and returns their names. */
export function readGenerics(item: SyntaxNode, context: Context): string[] | undefined {
  const parameters = item.field("type_parameters")?.namedChildren.filter(isTypeOrConstant) ?? [];
  const generics = new Map<string, Generic>();
  for (const parameter of parameters) {
    const generic: Generic = { op: "generic", name: parameter.field("name")?.text ?? "" };
    generics.set(generic.name, generic);
    context.names.declare(generic.name, classOf(generic));
  }
  for (const clause of [...parameters, ...(item.child("where_clause")?.namedChildren ?? [])]) {
    const generic = generics.get((clause.field("name") ?? clause.field("left"))?.text ?? "");
    const bounds = readBounds(clause.field("bounds"), context);
    readType(clause.field("default_type"), context);
    if (!generic || bounds.length === 0) continue;
    generic.bound = union(generic.bound ? [generic.bound, ...bounds] : bounds);
    // `F: Fn(A) -> B` says all there is to know of `F`, and lets `B` be inferred from a closure.
    const callable = bounds.find(({ op }) => op === "function");
    if (callable) context.names.declare(generic.name, classOf(callable));
  }
  return generics.size > 0 ? [...generics.keys()] : undefined;
}

function isTypeOrConstant({ type }: SyntaxNode): boolean {
  return type === "type_parameter" || type === "const_parameter";
}

function arrayType(node: SyntaxNode, context: Context): Expr {
  const length = node.field("length");
  if (length?.type === "identifier" || length?.type === "scoped_identifier") readPathAs("reference", length, context);
  return builtin("__Items", readType(node.field("element"), context));
}

function namedType(node: SyntaxNode, context: Context, kind: Reference["kind"]): Expr {
  const path = pathOf(node);
  const { target, typeArguments } = readPathAs(kind, node, context);
  const own = valueOfType(target, typeArguments);
  const text = lastSegment(path);
  const [held] = typeArguments;
  if (!held || (path.segments.length === 1 && isDeclaredHere(text, context))) return own;
  if (POINTERS.has(text)) return held;
  const container = CONTAINERS.get(text);
  if (!container) return own;
  // Other crates' `Result` and `Mutex` behave like the standard ones; the repository's own come first.
  const standard = builtin(container, ...typeArguments);
  return text === "Option" || text === "Vec" ? standard : first(own, standard);
}
