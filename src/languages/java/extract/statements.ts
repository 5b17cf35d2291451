import { builtin, type Expr, member, name, UNKNOWN, union } from "../../expression.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { anyOf, forEachRule, readBlock, readLast, readReturn, skip } from "../../toolkit/walk/rules.js";
import type { Rule, Walker } from "../../toolkit/walk/walker.js";
import { lastPart, typeName, withDimensions } from "./types.js";

/** Undefined for `var`, and for Lombok's `val`. */
function declaredType(type: SyntaxNode | undefined, walker: Walker): Expr | undefined {
  return !type || /^va[rl]$/.test(type.text) ? undefined : walker.read(type);
}

function declareVariable(declarator: SyntaxNode, type: Expr | undefined, walker: Walker): undefined {
  const declared = type && withDimensions(type, declarator);
  const initial = walker.read(declarator.field("value"), declared);
  walker.declare(declarator.field("name"), declared ?? initial);
}

const readLocals: Rule = (node, walker) => {
  walker.read(node.child("modifiers"));
  const type = declaredType(node.field("type"), walker);
  for (const declarator of node.fields("declarator")) declareVariable(declarator, type, walker);
  return undefined;
};

const readResource: Rule = (node, walker) =>
  node.field("name")
    ? declareVariable(node, declaredType(node.field("type"), walker), walker)
    : walker.readChildren(node);

const readForEach = forEachRule("value", (loop, item, inner) =>
  inner.declare(loop.field("name"), withDimensions(declaredType(loop.field("type"), inner) ?? item, loop)),
);

const readCaught: Rule = (node, walker) => {
  const types = node.child("catch_type")?.namedChildren ?? [];
  return walker.declare(node.field("name"), union(types.map((type) => walker.read(type))));
};

/** A pattern's variable may outlive its statement (`if (!(x instanceof A a)) return;`), so it joins the block. */
const readInstanceOf: Rule = (node, walker) => {
  walker.read(node.field("left"));
  walker.read(node.field("pattern"));
  walker.declare(node.field("name"), walker.read(node.field("right")));
  return builtin("boolean");
};

const readTypePattern: Rule = (node, walker) => {
  const parts = node.namedChildren;
  return parts.length < 2 ? undefined : walker.declare(parts.at(-1), declaredType(parts.at(-2), walker) ?? UNKNOWN);
};

const readRecordPattern: Rule = (node, walker) => {
  const type = node.children[0] as SyntaxNode;
  if (type.type === "generic_type") walker.read(type);
  else {
    // The grammar is shown a qualified name as one word. Of `a.b.Shape.Circle`, only `Shape` may be in scope.
    const [outer = ""] = type.text.split(".");
    if (outer === type.text) walker.refer("type", typeName(type, walker), lastPart(type));
    else if (/^[A-Z]/.test(outer)) walker.refer("type", name(outer, walker.within), type);
  }
  walker.read(node.child("record_pattern_body"));
  return undefined;
};

const readSwitch: Rule = (node, walker, expected) => {
  const selector = walker.read(node.field("condition"));
  const shared = walker.inBlock();
  const results: Expr[] = [];
  for (const branch of node.field("body")?.namedChildren ?? []) {
    const inner = branch.type === "switch_rule" ? walker.inBlock() : shared;
    for (const part of branch.namedChildren) {
      if (part.type === "switch_label") readLabel(part, selector, inner);
      else if (part.type !== "expression_statement" || inner === shared) inner.read(part);
      else results.push(inner.read(part.children[0], expected));
    }
  }
  return anyOf(results);
};

/** A bare label is a constant of the selector's enum, or else any constant in sight. */
function readLabel(label: SyntaxNode, selector: Expr, walker: Walker): void {
  for (const part of label.namedChildren) {
    if (part.type === "identifier") walker.refer("reference", member(selector, part.text), part);
    walker.read(part);
  }
}

export const STATEMENT_RULES: Record<string, Rule> = {
  block: readBlock,
  for_statement: readBlock,
  catch_clause: readBlock,
  try_with_resources_statement: readBlock,
  local_variable_declaration: readLocals,
  resource: readResource,
  enhanced_for_statement: readForEach,
  catch_formal_parameter: readCaught,
  instanceof_expression: readInstanceOf,
  type_pattern: readTypePattern,
  record_pattern_component: readTypePattern,
  record_pattern: readRecordPattern,
  switch_expression: readSwitch,
  return_statement: readReturn,
  labeled_statement: readLast,
  break_statement: skip,
  continue_statement: skip,
};
