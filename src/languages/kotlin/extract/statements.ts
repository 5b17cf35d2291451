import { type Expr, member, OUTSIDE } from "../../expression.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { anyOf, forEachRule, readBlock } from "../../toolkit/walk/rules.js";
import type { Rule, Walker } from "../../toolkit/walk/walker.js";
import { narrow } from "./names.js";
import { implyCall } from "./operators.js";
import { readType, typeIn } from "./types.js";

/** Puts one variable in scope, or the parts of `(key, value)`. */
export function bindPattern(pattern: SyntaxNode | undefined, value: Expr, walker: Walker): undefined {
  if (pattern?.type !== "multi_variable_declaration")
    return walker.declare(pattern?.child("identifier"), readType(typeIn(pattern), walker) ?? value);
  for (const [at, part] of pattern.namedChildren.entries()) {
    implyCall(value, `component${at + 1}`, part, walker);
    bindPattern(part, member(value, `component${at + 1}`), walker);
  }
}

/** Gives the value of the last. */
export function readStatements(statements: readonly SyntaxNode[], walker: Walker, expected?: Expr): Expr {
  return statements.map((it) => walker.read(it, it === statements.at(-1) ? expected : undefined)).at(-1) ?? OUTSIDE;
}

export const patternIn = (node: SyntaxNode | undefined): SyntaxNode | undefined =>
  node?.children.find(({ type }) => type.endsWith("variable_declaration"));

const readWhen: Rule = (node, walker, expected) => {
  const [subject, outer] = [node.child("when_subject"), walker.inBlock()];
  const [tested, variable] = [subject?.namedChildren.at(-1), patternIn(subject)];
  bindPattern(variable, outer.read(tested), outer);
  const readEntry = (entry: SyntaxNode): Expr => {
    const inner = outer.inBlock();
    for (const test of entry.fields("condition")) {
      if (test.child("is") && test.type === "type_test")
        narrow(variable?.child("identifier") ?? tested, inner.read(test.children[1]), inner);
      else inner.read(test);
    }
    return inner.read(entry.namedChildren.at(-1), expected);
  };
  return anyOf(node.childrenOfType("when_entry").map(readEntry));
};

const readCatch: Rule = (node, walker, expected) => {
  const inner = walker.inBlock();
  bindPattern(node, OUTSIDE, inner);
  return inner.read(node.child("block"), expected);
};

export const STATEMENT_RULES: Record<string, Rule> = {
  block: (node, walker, expected) => readStatements(node.namedChildren, walker.inBlock(), expected),
  // The condition sees what the body declares.
  do_while_statement: (node, walker) =>
    void readStatements(
      node.namedChildren.flatMap((it) => (it.type === "block" ? it.namedChildren : it)),
      walker.inBlock(),
    ),
  while_statement: readBlock,
  for_statement: forEachRule("value", (loop, item, inner) => {
    if (item.op === "member") implyCall(item.of, "iterator", loop, inner);
    bindPattern(patternIn(loop), item, inner);
  }),
  when_expression: readWhen,
  try_statement: (node, walker, expected) => anyOf(node.namedChildren.map((part) => walker.read(part, expected))),
  catch_clause: readCatch,
  return_expression: (node, walker) =>
    void walker.read(
      node.namedChildren.find(({ role }) => role !== "label"),
      node.field("label") ? undefined : walker.returns?.declared,
    ),
};
