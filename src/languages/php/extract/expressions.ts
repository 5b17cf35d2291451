import { type Expr, first, ITEM_MEMBER, instance, member, OUTSIDE, UNKNOWN } from "../../expression.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { anyOf, readInner, skip } from "../../toolkit/walk/rules.js";
import type { Rule, Walker } from "../../toolkit/walk/walker.js";
import { readScope } from "./calls.js";
import { DocComment } from "./doc-comments.js";
import { forTypes, lastPart, literalText, NAMES } from "./syntax.js";
import { arrayOf } from "./types.js";

// A longer array is a table of data, whose items say nothing new.
const MAX_ITEMS = 16;

/** A library's array or object may hold values of the repository's types. */
export function itemOf(list: Expr): Expr {
  return first(member(list, ITEM_MEMBER), UNKNOWN);
}

const readVariable: Rule = (node, walker) => {
  const own: Expr = walker.type ? { op: "self", declared: walker.self } : UNKNOWN;
  return walker.scope.find(node.text) ?? (node.text === "$this" ? own : UNKNOWN);
};

const readProperty: Rule = (node, walker) => {
  const [scope, named] = [node.field("scope"), node.field("name")];
  const owner = scope ? readScope(scope, walker) : walker.read(node.field("object"));
  if (named?.type !== (scope ? "variable_name" : "name")) return first(walker.read(named), UNKNOWN);
  const property = walker.refer("reference", member(owner, `$${lastPart(named).text}`), named);
  return walker.scope.find(node.text) ?? first(property, UNKNOWN);
};

const readClassConstant: Rule = (node, walker) => {
  const [scope, named = node] = node.namedChildren;
  const owner = readScope(scope, walker);
  if (!/^class$/i.test(named.text)) return walker.refer("reference", member(owner, named.text), named);
  return { op: "classOf", of: owner.op !== "self" && NAMES.has(scope?.type ?? "") ? instance(owner) : owner };
};

/** `[$this, 'save']` and `[Mailer::class, 'send']` name a method. */
const readArray: Rule = (node, walker) => {
  const elements = node.namedChildren;
  const values = elements.map((element) => element.children.map((part) => walker.read(part)).at(-1) ?? OUTSIDE);
  const [owner = OUTSIDE, second] = [values[0], elements[1]?.children[0]];
  const isPair = elements.length === 2 && elements.every(({ children }) => children.length === 1);
  const method = isPair && owner !== OUTSIDE ? literalText(second) : undefined;
  if (second && method && /^\w+$/.test(method)) walker.refer("reference", member(owner, method), second);
  const items = values.slice(0, MAX_ITEMS);
  const fields = new Map(items.map((item, at) => [keyOf(elements[at]?.children.at(-3)) ?? `[${at}]`, item]));
  return items.every((item) => item === OUTSIDE) ? UNKNOWN : { op: "record", fields, rest: [arrayOf(anyOf(items))] };
};

/** The member under which a literal array keeps the value of a literal key. */
function keyOf(key: SyntaxNode | undefined): string | undefined {
  const text = key?.type === "integer" ? key.text : literalText(key);
  return text === undefined ? undefined : `[${text}]`;
}

/** `[$a, 'key' => $b] = $value`. */
function destructure({ children }: SyntaxNode, value: Expr, walker: Walker): void {
  let position = 0;
  for (const [at, part] of children.entries()) {
    if (part.type === ",") position++;
    if (!part.named || children[at + 1]?.type === "=>") continue;
    const key = children[at - 1]?.type === "=>" ? keyOf(children[at - 2]) : `[${position}]`;
    assign(part, first(member(value, key ?? ITEM_MEMBER), itemOf(value)), walker);
  }
}

/** Gives a variable its value from here on, and tells an untyped property or an array what it may hold. */
export function assign(target: SyntaxNode | undefined, value: Expr, walker: Walker): void {
  const [inner] = target?.namedChildren ?? [];
  if (target?.type === "variable_name") walker.declare(target, value);
  else if (target?.type === "by_ref") assign(inner, value, walker);
  else if (target?.type === "list_literal") destructure(target, value, walker);
  else if (target) {
    const held = walker.read(target.type === "subscript_expression" ? inner : target);
    if (target.type === "subscript_expression") {
      walker.read(target.namedChildren[1]);
      if (inner?.type === "variable_name" && value !== OUTSIDE) walker.declare(inner, anyOf([held, arrayOf(value)]));
    }
    const [, name, index] = /^(?:\$this->|(?:self|static)::\$)(\w+)(\[[^[]*\])?$/.exec(target.text) ?? [];
    const untyped = walker.scope.find(`untyped $${name}`);
    if (untyped?.op === "union") untyped.options.push(index ? arrayOf(value) : value);
  }
}

const readAssignment: Rule = (node, walker) => {
  const target = node.field("left");
  const assigned = walker.read(node.field("right"));
  if (node.field("operator") && !node.child("??=")) return void walker.read(target);
  const kept = node.child("??=") ? (walker.scope.find(target?.text ?? "") ?? OUTSIDE) : OUTSIDE;
  const value = anyOf([kept, assigned]);
  assign(target, value, walker);
  return assigned;
};

/** A `@var` comment types the variable that the statement assigns, or one that it uses. */
export function readStatement(node: SyntaxNode, walker: Walker): void {
  const assigned = node.children[0]?.type === "assignment_expression" ? node.children[0].field("left") : undefined;
  const hints = node.named ? new DocComment(node).typed("var", walker) : [];
  for (const { type, variable } of hints)
    if (variable && variable !== assigned?.text) walker.scope.declare(variable, type);
  walker.read(node);
  for (const { type, variable = assigned?.text } of hints) if (variable) walker.scope.declare(variable, type);
}

const readSubscript: Rule = (node, walker) => {
  const [list, index] = node.namedChildren;
  // In a string, `$row[id]` has a key and no constant.
  if (index?.type !== "name" || !node.parent?.type.match(/string|heredoc/)) walker.read(index);
  const [value, key] = [walker.read(list), keyOf(index)];
  return key ? first(member(value, key), itemOf(value)) : itemOf(value);
};

export const EXPRESSION_RULES: Record<string, Rule> = {
  variable_name: readVariable,
  ...forTypes("member_access_expression nullsafe_member_access_expression", readProperty),
  scoped_property_access_expression: readProperty,
  class_constant_access_expression: readClassConstant,
  array_creation_expression: readArray,
  subscript_expression: readSubscript,
  ...forTypes("assignment_expression reference_assignment_expression augmented_assignment_expression", readAssignment),
  ...forTypes("parenthesized_expression clone_expression error_suppression_expression", readInner),
  ...forTypes("goto_statement named_label_statement string nowdoc", skip),
  ...forTypes<Rule>("dynamic_variable_name require_expression include_expression yield_expression", (node, walker) => {
    for (const part of node.children) if (part.type !== "name") walker.read(part);
    return UNKNOWN;
  }),
};
