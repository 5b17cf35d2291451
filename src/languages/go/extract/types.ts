import { type Expr, instance, name, OUTSIDE, tuple, UNKNOWN } from "../../expression.js";
import type { Parameter, Reference, Signature } from "../../facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import type { Walker } from "../../toolkit/walk/walker.js";
import { BASIC_TYPES, mapOf, sliceOf, standardType, streamOf } from "../prelude.js";
import { mention, use } from "./names.js";

const ALIASES = new Map([
  ["byte", "uint8"],
  ["rune", "int32"],
]);

export interface Member {
  name: SyntaxNode;
  node: SyntaxNode;
  /** Undefined for a method. */
  value?: Expr | undefined;
}

/** A value of the type. A pointer is what it points to. */
export function readType(node: SyntaxNode | undefined, walker: Walker, kind: Reference["kind"] = "type"): Expr {
  switch (node?.type) {
    case undefined:
      return UNKNOWN;
    case "identifier":
    case "type_identifier":
    case "qualified_type":
    case "selector_expression":
      return readNamedType(node, [], walker, kind);
    case "generic_type":
      return readNamedType(node.field("type") ?? node, readTypeArguments(node, walker), walker, kind);
    case "pointer_type":
    case "parenthesized_type":
      return readType(node.namedChildren[0], walker, kind);
    case "type_elem":
    case "type_constraint":
    case "negated_type": {
      const terms = node.namedChildren;
      if (terms.length === 1) return readType(terms[0], walker, kind);
      for (const term of terms) readType(term, walker);
      return OUTSIDE;
    }
    case "slice_type":
    case "array_type":
    case "implicit_length_array_type":
      walker.read(node.field("length"));
      return sliceOf(readType(node.field("element"), walker));
    case "map_type":
      return mapOf(readType(node.field("key"), walker), readType(node.field("value"), walker));
    case "channel_type":
      return streamOf(readType(node.field("value"), walker));
    case "function_type":
      return functionValue(readSignature(node, walker));
    case "struct_type":
    case "interface_type":
      return readAnonymous(node, walker);
    default:
      return walker.read(node);
  }
}

export function readTypeArguments(node: SyntaxNode, walker: Walker): Expr[] {
  return node.field("type_arguments")?.namedChildren.map((argument) => readType(argument, walker)) ?? [];
}

/** With `body`, also declares the parameters and named results in it. */
export function readSignature(node: SyntaxNode, walker: Walker, body?: Walker): Signature {
  const parameters = readParameters(node.field("parameters"), walker);
  const result = node.field("result");
  const results =
    result?.type === "parameter_list" || !result
      ? readParameters(result, walker)
      : [{ name: "", value: readType(result, walker) }];
  for (const { name: local, value, rest } of [...parameters, ...results]) {
    body?.scope.declare(local, rest ? sliceOf(value) : value);
  }
  const returns = (results.length === 1 && results[0]?.value) || tuple(results.map(({ value }) => value));
  return { parameters, returns, checked: true };
}

export function functionValue({ parameters, returns }: Signature): Expr {
  return { op: "function", parameters: parameters.map(({ value }) => value), returns };
}

/** Declares them in the walker's scope, and gives their names. */
export function declareTypeParameters(node: SyntaxNode, walker: Walker): string[] {
  // A constraint may mention any of the parameters, so all are declared before any is read.
  const declared = (node.field("type_parameters")?.namedChildren ?? []).map((declaration) => ({
    constraint: declaration.field("type"),
    generics: declaration.fields("name").map(({ text }) => declareGeneric(text, walker)),
  }));
  return declared.flatMap(({ constraint, generics }) => {
    const bound = readType(constraint, walker);
    for (const generic of generics) generic.bound = bound;
    return generics.map((generic) => generic.name);
  });
}

export function declareGeneric(text: string, walker: Walker): Extract<Expr, { op: "generic" }> {
  const generic = { op: "generic", name: text } as const;
  walker.scope.declare(text, { op: "classOf", of: generic });
  return generic;
}

/** The fields or methods of a struct or interface. Whatever it embeds is added to `bases`. */
export function readMembers(type: SyntaxNode, walker: Walker, bases: Expr[]): Member[] {
  const list = type.child("field_declaration_list") ?? type;
  return list.namedChildren.flatMap((node): Member[] => {
    const names = node.fields("name");
    if (node.type === "method_elem") return names.map((own) => ({ name: own, node }));
    const written = node.field("type") ?? node;
    const value = readType(written, walker, names.length > 0 ? "type" : "inherit");
    if (names.length > 0) return names.map((own) => ({ name: own, node, value }));
    bases.push(value);
    return node.type === "field_declaration" ? [{ name: lastIdentifier(written), node, value }] : [];
  });
}

/** `List` in `*pkg.List[T]`. */
export function lastIdentifier(type: SyntaxNode): SyntaxNode {
  const inner = type.field("name") ?? type.field("type") ?? type.namedChildren[0];
  return inner ? lastIdentifier(inner) : type;
}

function readNamedType(node: SyntaxNode, typeArguments: Expr[], walker: Walker, kind: Reference["kind"]): Expr {
  const found = mention(node, walker);
  const { text } = node;
  if (found.value.op === "classOf") return found.value.of;
  if (BASIC_TYPES.has(text)) return text === "any" ? OUTSIDE : instance(name(ALIASES.get(text) ?? text));
  const type = use(found, kind, walker);
  return standardType(text, typeArguments) ?? instance(type, typeArguments);
}

function readParameters(list: SyntaxNode | undefined, walker: Walker): Parameter[] {
  return (list?.namedChildren ?? []).flatMap((declaration): Parameter[] => {
    const value = readType(declaration.field("type"), walker);
    const rest = declaration.type === "variadic_parameter_declaration" ? "positional" : undefined;
    const names = declaration.fields("name").map(({ text }) => text);
    return (names.length > 0 ? names : [""]).map((text) => ({ name: text, value, rest }));
  });
}

function readAnonymous(type: SyntaxNode, walker: Walker): Expr {
  const bases: Expr[] = [];
  const members = readMembers(type, walker, bases);
  if (members.length + bases.length === 0) return OUTSIDE;
  const fields = new Map<string, Expr>();
  for (const { name: own, node, value } of members) {
    // The methods of an unnamed interface are left unknown, so that a call of one is a possible caller.
    if (value) fields.set(own.text, value);
    else readSignature(node, walker);
  }
  return { op: "record", fields, rest: bases };
}
