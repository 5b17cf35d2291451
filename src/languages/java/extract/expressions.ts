import { builtin, ITEM_MEMBER, instance, member, moduleOf, name, OUTSIDE, union } from "../../expression.js";
import { readConditional, readInner, readSelf, readSuper } from "../../toolkit/walk/rules.js";
import type { Rule } from "../../toolkit/walk/walker.js";
import { readReceiver } from "./calls.js";
import { withDimensions } from "./types.js";

const BOOLEAN = builtin("boolean");
const STRING = builtin("String");
const CHAR = builtin("char");
const [INT, LONG, FLOAT, DOUBLE] = [builtin("int"), builtin("long"), builtin("float"), builtin("double")];

const YIELDS_BOOLEAN = new Set(["==", "!=", "<", ">", "<=", ">=", "&&", "||"]);

const readIdentifier: Rule = (node, walker) => {
  const { text } = node;
  const local = walker.local(text);
  if (local) return local;
  return text === "java" ? moduleOf(text) : walker.refer("reference", name(text, walker.within), node);
};

const readFieldAccess: Rule = (node, walker) => {
  const [object, field] = [node.field("object"), node.field("field")];
  if (!object || !field) return undefined;
  if (field.type === "this") return instance(walker.read(object));
  return walker.refer("reference", member(readReceiver(node, object, walker), field.text), field);
};

const readBinary: Rule = (node, walker) => {
  const operands = [walker.read(node.field("left")), walker.read(node.field("right"))];
  if (YIELDS_BOOLEAN.has(node.field("operator")?.type ?? "")) return BOOLEAN;
  return operands.includes(STRING) ? STRING : OUTSIDE;
};

const readCast: Rule = (node, walker) => {
  const type = union(node.fields("type").map((part) => walker.read(part)));
  walker.read(node.field("value"), type);
  return type;
};

const readAssignment: Rule = (node, walker) => {
  const target = walker.read(node.field("left"));
  walker.read(node.field("right"), target);
  return target;
};

const readArrayAccess: Rule = (node, walker) => {
  walker.read(node.field("index"));
  return member(walker.read(node.field("array")), ITEM_MEMBER);
};

const readArrayCreation: Rule = (node, walker) => {
  for (const size of node.childrenOfType("dimensions_expr")) walker.read(size);
  const value = withDimensions(walker.read(node.field("type")), node);
  walker.read(node.field("value"), value);
  return value;
};

const readArrayInitializer: Rule = (node, walker, expected) => {
  for (const item of node.children) walker.read(item, expected && member(expected, ITEM_MEMBER));
  return expected;
};

const readInteger: Rule = (node) => (/l$/i.test(node.text) ? LONG : INT);

export const EXPRESSION_RULES: Record<string, Rule> = {
  identifier: readIdentifier,
  field_access: readFieldAccess,
  this: readSelf,
  super: readSuper,
  parenthesized_expression: readInner,
  binary_expression: readBinary,
  unary_expression: (node, walker) => walker.read(node.field("operand")),
  ternary_expression: readConditional,
  cast_expression: readCast,
  assignment_expression: readAssignment,
  array_access: readArrayAccess,
  array_creation_expression: readArrayCreation,
  array_initializer: readArrayInitializer,
  class_literal: (node, walker) => builtin("Class", walker.read(node.children[0])),
  string_literal: () => STRING,
  character_literal: () => CHAR,
  true: () => BOOLEAN,
  false: () => BOOLEAN,
  decimal_integer_literal: readInteger,
  hex_integer_literal: readInteger,
  decimal_floating_point_literal: (node) => (/f$/i.test(node.text) ? FLOAT : DOUBLE),
};
