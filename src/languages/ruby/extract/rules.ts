import { type Expr, instance, member, OUTSIDE, UNKNOWN } from "../../expression.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { anyOf, readConditional, skip } from "../../toolkit/walk/rules.js";
import { forAll, type Rule, ruleTable, type Walker } from "../../toolkit/walk/walker.js";
import { callOf, isMethod } from "../syntax.js";
import { readBlock, readCall, readName } from "./calls.js";
import { defineConstant, readClass } from "./classes.js";
import { readAlias } from "./macros.js";
import { readMethod } from "./methods.js";
import { constantAt, selfAt } from "./place.js";
import { itemOf, listOf, orNamed, slot } from "./values.js";
import { assignLocal, widen } from "./variables.js";

function assign(target: SyntaxNode | undefined, value: Expr, walker: Walker): void {
  if (!target) return;
  if (target.type === "identifier") assignLocal(target, value, walker);
  else if (/^(?:instance|class)_variable$/.test(target.type)) widen(target, value, walker);
  else if (target.type === "constant") defineConstant(target, target, undefined, walker);
  else if (target.type === "call") {
    const { receiver, name, at } = callOf(target);
    const owner = receiver ? walker.read(receiver) : selfAt(walker);
    walker.refer("call", member(owner, `${name}=`), at);
    if (target.parent?.type === "operator_assignment") walker.refer("call", member(owner, name), at);
  } else if (target.type.includes("assignment")) for (const part of target.namedChildren) assign(part, UNKNOWN, walker);
  else walker.read(target);
}

const readAssignment: Rule = (node, walker) => {
  const [left, right] = [node.field("left"), node.field("right")];
  if (left && constantAt(left) && !node.closest(isMethod)) return void defineConstant(node, left, right, walker);
  // The local exists on the right side already.
  if (left?.type === "identifier" && !walker.scope.find(left.text) && right?.text.includes(left.text))
    assignLocal(left, UNKNOWN, walker);
  const value = right?.type === "nil" ? UNKNOWN : walker.read(right);
  assign(left, value, walker);
  return node.type === "assignment" || left?.type === "call" ? value : anyOf([value, walker.read(left)]);
};

const readConstant: Rule = (node, walker) => {
  const named = constantAt(node);
  if (named) return walker.refer("reference", named, node.field("name") ?? node);
  walker.read(node.field("scope"));
  return UNKNOWN;
};

/** It has the value of its last statement. */
const readSequence: Rule = (node, walker) => {
  const values = node.namedChildren.map((statement) => walker.read(statement));
  return values[node.namedChildren.findLastIndex(({ type }) => type !== "rescue" && type !== "ensure")];
};

const readBranches: Rule = (node, walker) => {
  const parts = node.namedChildren;
  const values = parts.map((part) => walker.read(part));
  return anyOf(values.filter((_, position) => !/^(?:value|condition)$/.test(parts[position]?.role ?? "")));
};

const readBinary: Rule = (node, walker) => {
  const [left, right] = [walker.read(node.field("left")), walker.read(node.field("right"))];
  const operator = node.field("operator")?.type ?? "";
  if (operator === "<<") widen(node.field("left"), listOf(right), walker);
  if (operator === "&&" || operator === "and") return right;
  return operator === "||" || operator === "or" ? anyOf([left, right]) : UNKNOWN;
};

const readRescue: Rule = (node, walker) => {
  const caught = node.field("exceptions")?.namedChildren.map((type) => instance(walker.read(type))) ?? [];
  assign(node.field("variable")?.namedChildren[0], anyOf([...caught, UNKNOWN]), walker);
  return void walker.read(node.field("body"));
};

/** The bare names in a pattern are new locals, unless they are pinned. */
const readMatch: Rule = (node, walker) => {
  const pattern = node.field("pattern");
  const binds = (it: SyntaxNode): boolean =>
    it.type === "identifier"
      ? !/^(?:call|.*reference_pattern)$/.test(it.parent?.type ?? "")
      : it.type === "hash_key_symbol" && !it.parent?.field("value");
  for (const named of pattern ? [pattern, ...pattern.outermost(binds)].filter(binds) : [])
    assignLocal(named, UNKNOWN, walker);
  return node.namedChildren.map((part) => walker.read(part)).at(-1);
};

export const RULES = ruleTable(
  forAll("class module", readClass),
  forAll("method singleton_method", readMethod),
  forAll("call super", readCall),
  forAll("assignment operator_assignment", readAssignment),
  forAll("constant scope_resolution", readConstant),
  forAll("body_statement block_body begin then else when parenthesized_statements argument_list", readSequence),
  forAll("if unless elsif conditional", readConditional),
  forAll("case case_match if_modifier unless_modifier rescue_modifier", readBranches),
  forAll("in_clause match_pattern test_pattern", readMatch),
  forAll("yield global_variable unary", (node, walker) => walker.readChildren(node) ?? UNKNOWN),
  forAll("instance_variable class_variable", (node, walker) => orNamed(slot(walker, node.text), node.text, node)),
  {
    identifier: readName,
    alias: readAlias,
    undef: skip,
    singleton_class: (node, walker) => void walker.read(node.field("body")),
    binary: readBinary,
    rescue: readRescue,
    self: (_node, walker) => selfAt(walker),
    lambda: (node, walker) => void readBlock(node, UNKNOWN, walker),
    return: (node, walker) => void walker.returns?.values.push(walker.read(node.child("argument_list"))),
    array(node, walker) {
      // With a literal in it, it is a tuple whose items have nothing in common.
      const items = node.namedChildren.map((item) => walker.read(item));
      return listOf(items.includes(OUTSIDE) ? UNKNOWN : anyOf([UNKNOWN, ...items]));
    },
    hash_key_symbol: (key, walker) => (key.parent?.field("value") ? OUTSIDE : readName(key, walker, undefined)),
    element_reference: (node, walker) => itemOf(node.namedChildren.map((part) => walker.read(part))[0] ?? UNKNOWN),
    for(node, walker) {
      assign(node.field("pattern"), itemOf(walker.read(node.field("value")?.namedChildren[0])), walker);
      return void walker.read(node.field("body"));
    },
  },
);
