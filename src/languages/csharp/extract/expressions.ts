import { awaited, type Expr, INDEX_MEMBER, ITEM_MEMBER, member, moduleOf, OUTSIDE, UNKNOWN } from "../../expression.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { anyOf, readConditional, readInner, readSelf, readSuper } from "../../toolkit/walk/rules.js";
import type { Rule, Walker } from "../../toolkit/walk/walker.js";
import { sidesOf } from "./calls.js";
import { bindPattern } from "./patterns.js";
import { arrayOf, identifierOf, memberNamed, readName, readType, standard, tupleOf, typeArgumentsOf } from "./types.js";

const BOOLEAN = standard("__bool");
const STRING = standard("__string");

const COMPARISON = /^(?:[=!<>]=|[<>]|&&|\|\|)$/;

/** The key in a type's scope for the declared type of a field or property, which `new()` needs by name. */
export function memberKey(text: string): string {
  return `member ${text}`;
}

const readIdentifier: Rule = (node, walker) => {
  const { text } = node;
  const local = walker.local(text);
  if (local) return local;
  return text === "System" ? moduleOf(text) : readName(node, walker);
};

const readMemberAccess: Rule = (node, walker) => {
  const [owner, named] = sidesOf(node);
  const value = walker.read(owner);
  if (!named) return readIndex(value, node.children.at(-1), walker);
  typeArgumentsOf(named, walker);
  return walker.refer("reference", memberNamed(value, named), named);
};

function readIndex(collection: Expr, subscript: SyntaxNode | undefined, walker: Walker): Expr {
  walker.read(subscript);
  return subscript?.child("argument")?.child("range_expression") ? collection : member(collection, INDEX_MEMBER);
}

const readBinary: Rule = (node, walker, expected) => {
  const operator = node.field("operator")?.type ?? "";
  const left = walker.read(node.field("left"));
  const right = walker.read(node.field("right"), operator === "??" ? (expected ?? left) : undefined);
  if (operator === "??") return anyOf([left, right]);
  if (COMPARISON.test(operator)) return BOOLEAN;
  return left === STRING || right === STRING ? STRING : operator === "|" ? left : UNKNOWN;
};

const readAssignment: Rule = (node, walker) => {
  const [left, right] = [node.field("left"), node.field("right")];
  if (left?.type === "tuple_expression") return bindPattern(left, walker.read(right), walker);
  const target = walker.read(left);
  const isOwn = target.op === "name" || (target.op === "member" && left?.field("expression")?.type === "this");
  walker.read(right, (isOwn && walker.scope.find(memberKey(target.name))) || target);
  return target;
};

/** `{ Name = x }` sets members of the new object; anything else in the braces is an item. */
const readInitializer: Rule = (node, walker, expected = UNKNOWN) => {
  const items: Expr[] = [];
  for (const entry of node.namedChildren) {
    const isSetting = entry.type === "assignment_expression" || entry.type === "with_initializer";
    const key = isSetting ? entry.children[0] : undefined;
    if (!key) items.push(walker.read(entry, itemOf(expected)));
    else if (key.type !== "identifier") walker.read(entry.children.at(-1), readIndex(expected, key, walker));
    else walker.read(entry.children.at(-1), walker.refer("reference", member(expected, key.text), key));
  }
  return arrayOf(items[0] ?? UNKNOWN);
};

/** As written, where the collection's type has just one argument, so that `new()` can name it. */
function itemOf(collection: Expr): Expr {
  const [item, another] = (collection.op === "instance" && collection.typeArguments) || [];
  return item && !another ? item : member(collection, ITEM_MEMBER);
}

const readCollection: Rule = (node, walker, expected = UNKNOWN) => {
  const items = node.namedChildren.map((element) => {
    const [written] = element.children;
    if (written?.type === "expression_element") return walker.read(written.children[0], itemOf(expected));
    return member(walker.read(written?.children.at(-1)), ITEM_MEMBER);
  });
  return arrayOf(items[0] ?? UNKNOWN);
};

const readWith: Rule = (node, walker) => {
  const value = walker.read(node.children[0]);
  for (const { children } of node.childrenOfType("with_initializer")) {
    const key = children[0] as SyntaxNode;
    walker.read(children.at(-1), walker.refer("reference", member(value, key.text), key));
  }
  return value;
};

const readAnonymousObject: Rule = (node, walker) => {
  const fields = new Map<string, Expr>();
  node.children.forEach((child, position) => {
    if (!child.named || node.children[position + 1]?.type === "=") return;
    const isNamed = node.children[position - 1]?.type === "=";
    fields.set(identifierOf((isNamed && node.children[position - 2]) || child).text, walker.read(child));
  });
  return { op: "record", fields };
};

const readTuple: Rule = (node, walker) =>
  tupleOf(
    node.namedChildren.map((item) => {
      const expression = item.children.at(-1) ?? item;
      const named = item.field("name") ?? identifierOf(expression);
      return { name: named.type === "identifier" ? named.text : undefined, value: walker.read(expression) };
    }),
  );

const readCast: Rule = (node, walker) => {
  const type = readType(node.field("type") ?? node.field("right"), walker);
  walker.read(node.field("value") ?? node.field("left") ?? node.child("initializer_expression"), type);
  return node.type === "is_expression" ? BOOLEAN : type;
};

const readTypeOf: Rule = (node, walker) => {
  readType(node.field("type"), walker);
  return standard("Type");
};

const readInterpolated: Rule = (node, walker) => walker.readChildren(node) ?? STRING;

export const EXPRESSION_RULES: Record<string, Rule> = {
  identifier: readIdentifier,
  this: readSelf,
  base: readSuper,
  member_access_expression: readMemberAccess,
  conditional_access_expression: readMemberAccess,
  element_access_expression: (node, walker) =>
    readIndex(walker.read(node.field("expression")), node.field("subscript"), walker),
  binary_expression: readBinary,
  conditional_expression: readConditional,
  assignment_expression: readAssignment,
  initializer_expression: readInitializer,
  collection_expression: readCollection,
  with_expression: readWith,
  anonymous_object_creation_expression: readAnonymousObject,
  implicit_array_creation_expression: (node, walker) => walker.read(node.child("initializer_expression")),
  tuple_expression: readTuple,
  cast_expression: readCast,
  as_expression: readCast,
  is_expression: readCast,
  array_creation_expression: readCast,
  default_expression: readCast,
  typeof_expression: readTypeOf,
  await_expression: (node, walker) => awaited(walker.read(node.children[1])),
  parenthesized_expression: readInner,
  prefix_unary_expression: readInner,
  postfix_unary_expression: (node, walker, expected) => walker.read(node.children[0], expected),
  ref_expression: readInner,
  arrow_expression_clause: readInner,
  interpolated_string_expression: readInterpolated,
  string_literal: () => STRING,
  verbatim_string_literal: () => STRING,
  raw_string_literal: () => STRING,
  boolean_literal: () => BOOLEAN,
  character_literal: () => standard("__char"),
  integer_literal: (node) => (/[ul]$/i.test(node.text) ? OUTSIDE : standard("__int")),
};
