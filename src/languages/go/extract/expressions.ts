import { type Expr, first, member, OUTSIDE } from "../../expression.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import type { Rule, Walker } from "../../toolkit/walk/walker.js";
import { itemOf, keyOf } from "../prelude.js";
import { mention, use } from "./names.js";
import { functionValue, readSignature, readType } from "./types.js";

const COMPARISONS = new Set(["==", "!=", "<", "<=", ">", ">=", "&&", "||"]);

const readName: Rule = (node, walker) => use(mention(node, walker), "reference", walker);

const readTypeAsValue: Rule = (node, walker) => ({ op: "classOf", of: readType(node, walker) });

export const EXPRESSION_RULES: Record<string, Rule> = {
  identifier: readName,
  type_identifier: readName,
  package_identifier: readName,
  selector_expression: readName,
  qualified_type: readName,
  pointer_type: readTypeAsValue,
  slice_type: readTypeAsValue,
  array_type: readTypeAsValue,
  map_type: readTypeAsValue,
  channel_type: readTypeAsValue,
  function_type: readTypeAsValue,
  struct_type: readTypeAsValue,
  interface_type: readTypeAsValue,
  parenthesized_expression: (node, walker) => walker.read(node.namedChildren[0]),
  unary_expression(node, walker) {
    const operand = walker.read(node.field("operand"));
    return node.field("operator")?.type === "<-" ? keyOf(operand) : operand;
  },
  binary_expression(node, walker) {
    const sides = [walker.read(node.field("left")), walker.read(node.field("right"))];
    if (COMPARISONS.has(node.field("operator")?.type ?? "") || sides.every(({ op }) => op === "outside"))
      return OUTSIDE;
    return first(...sides);
  },
  index_expression(node, walker) {
    const operand = walker.read(node.field("operand"));
    walker.read(node.field("index"));
    return itemOf(operand);
  },
  slice_expression: (node, walker) => node.namedChildren.map((part) => walker.read(part))[0],
  type_assertion_expression(node, walker) {
    walker.read(node.field("operand"));
    return readType(node.field("type"), walker);
  },
  func_literal(node, walker) {
    const body = walker.inBlock();
    const signature = readSignature(node, walker, body);
    body.read(node.field("body"));
    return functionValue(signature);
  },
  composite_literal(node, walker) {
    const type = node.field("type");
    const value = readConstructed(type, walker);
    readElements(node.field("body"), type, walker);
    if (isNamed(type)) referToFields(node.field("body"), value, walker);
    return value;
  },
};

/** Building a value of a named type counts as a call of that type. */
function readConstructed(type: SyntaxNode | undefined, walker: Walker): Expr {
  return readType(type, walker, isNamed(type) ? "call" : "type");
}

function isNamed(type: SyntaxNode | undefined): boolean {
  return type?.type === "type_identifier" || type?.type === "qualified_type" || type?.type === "generic_type";
}

/** The keys of a struct literal name its fields. */
function referToFields(body: SyntaxNode | undefined, value: Expr, walker: Walker): void {
  for (const element of body?.namedChildren ?? []) {
    const key = element.field("key")?.child("identifier");
    if (key) walker.refer("reference", member(value, key.text), key);
  }
}

/** @param type As written, where it is: inner literals may leave theirs out. */
function readElements(body: SyntaxNode | undefined, type: SyntaxNode | undefined, walker: Walker): void {
  const itemType = type?.field("element") ?? type?.field("value");
  const readElement = (element: SyntaxNode | undefined, expected: SyntaxNode | undefined): void => {
    const inner = element?.namedChildren[0];
    if (inner?.type === "literal_value") readElements(inner, expected, walker);
    else walker.read(inner);
  };
  for (const element of body?.namedChildren ?? []) {
    const key = element.field("key");
    // A bare name before the colon is a field's, unless the literal is visibly a map or an array.
    if (key && (itemType || !key.child("identifier"))) readElement(key, type?.field("key"));
    readElement(element.field("value") ?? element, itemType);
  }
}
