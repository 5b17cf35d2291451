import { type Expr, instance, OUTSIDE } from "../../expression.js";
import type { Definition } from "../../facts.js";
import { lastPart, outwardsFrom } from "../../toolkit/modules/namespaces.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import type { Rule, Walker } from "../../toolkit/walk/walker.js";
import { completeRailsClass } from "../frameworks/classes.js";
import { constant } from "../modules/specifiers.js";
import { callOf, isType, spanOf, statementsOf } from "../syntax.js";
import { constantAt, fullNameOf, SELF, selfOf } from "./place.js";
import { defineNamesakes } from "./values.js";

const MAKES_CLASS = /^(?:(?:::)?(?:Struct|Class|Module)\.new|Data\.define)\b/;

/** Every constant is a top-level definition in its namespace, since any file may add to any namespace. */
function describeConstant(node: SyntaxNode, named: SyntaxNode): Omit<Definition, "kind"> {
  const full = fullNameOf(named);
  const namespace = outwardsFrom(full)[1] ?? "";
  return { name: lastPart(full), ...spanOf(node), namespace, owner: namespace || undefined, exported: true };
}

/** The `module Shop` around a file's class says only where that class lives. */
function isWrapper(node: SyntaxNode): boolean {
  const isConstant = (statement: SyntaxNode): boolean => statement.field("left")?.type === "constant";
  const statements = statementsOf(node);
  if (!isType(node) || statements.length === 0 || node.field("superclass")) return false;
  return statements.every((statement) => isType(statement) || (node.type === "module" && isConstant(statement)));
}

/** A base that is computed, such as `Struct.new(:a)`, may have any member. */
function readBase(node: SyntaxNode, walker: Walker): Expr {
  const named = constantAt(node);
  if (named) return instance(walker.refer("inherit", named, node.field("name") ?? node));
  walker.read(node);
  return OUTSIDE;
}

function defineClass(
  node: SyntaxNode,
  named: SyntaxNode,
  holder: SyntaxNode | undefined,
  bases: Expr[],
  walker: Walker,
): void {
  const type: Definition = {
    ...describeConstant(node, named),
    kind: "class",
    bodyStart: holder?.field("body")?.start,
    extends: constant([], fullNameOf(named)),
    bases,
    staticBases: [],
    mixin: node.type === "module",
  };
  const index = walker.define(type);
  const inner = walker.apart(index);
  inner.scope.declare(SELF, selfOf(index, true));
  if (node.type !== "module") defineNamesakes(inner, index);
  inner.read(holder?.field("body"));
  // A prepended module may hand any method other arguments, and the class's own `new` may do so to `initialize`.
  const isWrapped = statementsOf(holder).some((statement) => callOf(statement).name === "prepend");
  const makesItself = inner.members.some(({ name }) => name === "new");
  for (const { constructs, signature } of inner.members)
    if (signature && (isWrapped || (constructs && makesItself))) signature.checked = false;
  completeRailsClass(node, inner);
}

export const readClass: Rule = (node, walker) => {
  const [named, base] = [node.field("name") ?? node, node.field("superclass")?.namedChildren[0]];
  if (isWrapper(node)) {
    walker.define({ ...describeConstant(node, named), kind: "namespace" });
    walker.apart(undefined).read(node.field("body"));
  } else defineClass(node, named, node, base ? [readBase(base, walker)] : [], walker);
  return undefined;
};

/** `LIMIT = 3`, or a class that is made by a call. */
export function defineConstant(
  node: SyntaxNode,
  named: SyntaxNode,
  value: SyntaxNode | undefined,
  walker: Walker,
): void {
  if (value?.type === "call" && value.field("receiver")?.type !== "call" && MAKES_CLASS.test(value.text)) {
    const { positional, block } = callOf(value);
    const bases = positional.map((argument) => readBase(argument, walker));
    defineClass(node, named, block, bases.length > 0 ? bases : [OUTSIDE], walker);
    return;
  }
  const held = walker.read(value);
  walker.define({ ...describeConstant(node, named), kind: "variable", bodyStart: value?.start, value: held });
}
