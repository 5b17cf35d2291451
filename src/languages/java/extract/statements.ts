import { builtin, type Expr, ITEM_MEMBER, member, UNKNOWN, union } from "../../expression.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { anyOf, type Rule, readBlock, readReturn, type Walker } from "../../toolkit/walk/walker.js";
import { lastPart, typeName, withDimensions } from "./types.js";

/** Undefined for `var`, and for Lombok's `val`. */
function declaredType(type: SyntaxNode | undefined, walker: Walker): Expr | undefined {
  return !type || /^va[rl]$/.test(type.text) ? undefined : walker.read(type);
}

function declare(named: SyntaxNode | undefined, value: Expr, walker: Walker): undefined {
  if (named) walker.scope.declare(named.text, value);
}

function declareVariable(declarator: SyntaxNode, type: Expr | undefined, walker: Walker): undefined {
  const declared = type && withDimensions(type, declarator);
  const initial = walker.read(declarator.field("value"), declared);
  declare(declarator.field("name"), declared ?? initial, walker);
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

const readForEach: Rule = (node, walker) => {
  const inner = walker.inBlock();
  const item = member(walker.read(node.field("value")), ITEM_MEMBER);
  declare(node.field("name"), withDimensions(declaredType(node.field("type"), walker) ?? item, node), inner);
  inner.read(node.field("body"));
  return undefined;
};

const readCaught: Rule = (node, walker) => {
  const types = node.child("catch_type")?.namedChildren ?? [];
  return declare(node.field("name"), union(types.map((type) => walker.read(type))), walker);
};

/** A pattern's variable may outlive its statement (`if (!(x instanceof A a)) return;`), so it joins the block. */
const readInstanceOf: Rule = (node, walker) => {
  walker.read(node.field("left"));
  walker.read(node.field("pattern"));
  declare(node.field("name"), walker.read(node.field("right")), walker);
  return builtin("boolean");
};

const readTypePattern: Rule = (node, walker) => {
  const parts = node.namedChildren;
  return parts.length < 2 ? undefined : declare(parts.at(-1), declaredType(parts.at(-2), walker) ?? UNKNOWN, walker);
};

const readRecordPattern: Rule = (node, walker) => {
  const type = node.children[0] as SyntaxNode;
  if (type.type === "generic_type") walker.read(type);
  else walker.refer("type", typeName(type, walker), lastPart(type));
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
  labeled_statement: (node, walker) => void walker.read(lastPart(node)),
  break_statement: () => undefined,
  continue_statement: () => undefined,
};
