import { type Expr, instance, moduleOf, UNKNOWN } from "../../expression.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { anyOf } from "../../toolkit/walk/rules.js";
import type { Rule, Walker } from "../../toolkit/walk/walker.js";
import { assign, itemOf, readStatement } from "./expressions.js";
import { className, enterNamespace, referToClass } from "./names.js";
import { forTypes, NAMES } from "./syntax.js";
import { allOf, readType } from "./types.js";

const ENDS_FUNCTION = /^(?:return|throw)\b/;
const LEAVES = /^(?:return|throw|continue|break)\b/;

/** Declares the types that `instanceof` proves where the condition has this outcome. */
function narrow(condition: SyntaxNode | undefined, holds: boolean, walker: Walker): void {
  const [left, right] = condition?.namedChildren ?? [];
  const operator = condition?.field("operator")?.type;
  if (condition?.type === "parenthesized_expression" || condition?.child("!"))
    narrow(left, condition.child("!") ? !holds : holds, walker);
  else if (holds ? operator === "&&" || operator === "and" : operator === "||" || operator === "or") {
    for (const operand of [left, right]) narrow(operand, holds, walker);
  } else if (holds && operator === "instanceof" && left && right && NAMES.has(right.type)) {
    const known = walker.scope.find(left.text) ?? (left.text === "$this" ? walker.self : UNKNOWN);
    walker.declare(left, allOf([instance(className(right.text, walker)), known]));
  }
}

function enterBranch(walker: Walker, condition: SyntaxNode | undefined, holds: boolean): Walker {
  const narrowed = walker.inBlock();
  narrow(condition, holds, narrowed);
  return narrowed.inBlock();
}

/** A variable outlives the branches that assign it. It may keep its old value, unless one of them has to run. */
function leaveBranches(branches: readonly Walker[], walker: Walker, isExhaustive = false): void {
  for (const name of new Set(branches.flatMap(({ scope }) => [...scope.own.keys()]))) {
    const assigned = branches.flatMap(({ scope }) => scope.own.get(name) ?? []);
    const old = isExhaustive && assigned.length === branches.length ? undefined : walker.scope.find(name);
    walker.scope.declare(name, anyOf(old && old !== UNKNOWN ? [...assigned, old] : assigned));
  }
}

/** Reads code that may not run. */
function inBranch(walker: Walker, read: (inner: Walker) => Expr, condition?: SyntaxNode, holds = true): Expr {
  const inner = enterBranch(walker, condition, holds);
  const value = read(inner);
  leaveBranches([inner], walker);
  return value;
}

function lastStatement(node: SyntaxNode | undefined): string {
  const isBlock = node?.type === "compound_statement" || node?.type === "else_clause";
  return isBlock ? lastStatement(node.namedChildren.at(-1)) : (node?.text ?? "");
}

const readIf: Rule = (node, walker) => {
  const [condition, body, others] = [node.field("condition"), node.field("body"), node.fields("alternative")];
  walker.read(condition);
  const continuing = [body, ...others].flatMap((branch) => {
    const inner = enterBranch(walker, condition, branch === body);
    inner.read(branch);
    return ENDS_FUNCTION.test(lastStatement(branch)) ? [] : [inner];
  });
  leaveBranches(continuing, walker, others.at(-1)?.type === "else_clause");
  if (node.type === "if_statement" && LEAVES.test(lastStatement(body))) narrow(condition, false, walker);
  return undefined;
};

const readConditional: Rule = (node, walker) => {
  const [condition, body] = [node.field("condition"), node.field("body")];
  const tested = walker.read(condition);
  const taken = body ? inBranch(walker, (inner) => inner.read(body), condition) : tested;
  return anyOf([taken, inBranch(walker, (inner) => inner.read(node.field("alternative")), condition, false)]);
};

const readBinary: Rule = (node, walker) => {
  const [left, right, operator = ""] = [node.field("left"), node.field("right"), node.field("operator")?.type];
  const value = walker.read(left);
  if (operator === "instanceof" && right && NAMES.has(right.type)) return void referToClass(right, "type", walker);
  if (operator === "??") return anyOf([value, walker.read(right)]);
  if (!/^(?:&&|and|\|\||or)$/.test(operator)) return void walker.read(right);
  return void inBranch(walker, (inner) => inner.read(right), left, /&&|and/.test(operator));
};

const readMatch: Rule = (node, walker) => {
  walker.read(node.field("condition"));
  const results = (node.field("body")?.namedChildren ?? []).map((arm) => {
    const tests = arm.field("conditional_expressions");
    walker.read(tests);
    const only = tests?.children.length === 1 ? tests.children[0] : undefined;
    return inBranch(walker, (inner) => inner.read(arm.field("return_expression")), only);
  });
  return anyOf(results);
};

const readForEach: Rule = (node, walker) => {
  const [list, target, body] = node.namedChildren;
  const [key, value] = target?.type === "pair" ? target.namedChildren : [undefined, target];
  assign(value, itemOf(walker.read(list)), walker);
  assign(key, UNKNOWN, walker);
  return void inBranch(walker, (inner) => inner.read(body));
};

const readCatch: Rule = (node, walker) => {
  walker.declare(node.field("name"), readType(node.field("type"), walker) ?? UNKNOWN);
  return void inBranch(walker, (inner) => inner.read(node.field("body")));
};

const readStatements: Rule = (node, walker) => {
  for (const statement of node.children) {
    readStatement(statement, walker);
    const call = statement.children[0];
    const isAssertion = /^\\?assert$/.test(call?.field("function")?.text ?? "");
    if (isAssertion) narrow(call?.child("arguments")?.child("argument")?.children[0], true, walker);
  }
  return undefined;
};

const readFile: Rule = (node, walker) => {
  let inner = walker;
  for (const statement of node.children) {
    const starts = statement.type === "namespace_definition";
    if (starts) inner = enterNamespace(statement.field("name")?.text.replaceAll("\\", ".") ?? "", walker);
    for (const part of starts ? (statement.field("body")?.children ?? []) : [statement]) readStatement(part, inner);
  }
  walker.facts.wildcards.push({ value: moduleOf(""), offset: 0, visible: "inside" });
  return undefined;
};

export const BRANCH_RULES: Record<string, Rule> = {
  program: readFile,
  ...forTypes("if_statement else_if_clause while_statement", readIf),
  ...forTypes("compound_statement colon_block", readStatements),
  ...forTypes<Rule>("case_statement default_statement", (node, walker) =>
    inBranch(walker, (inner) => readStatements(node, inner, undefined) ?? UNKNOWN),
  ),
  conditional_expression: readConditional,
  binary_expression: readBinary,
  match_expression: readMatch,
  foreach_statement: readForEach,
  catch_clause: readCatch,
};
