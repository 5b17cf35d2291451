import { type Expr, ITEM_MEMBER, member, UNKNOWN } from "../../expression.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { anyOf } from "../../toolkit/walk/rules.js";
import type { Rule, Walker } from "../../toolkit/walk/walker.js";
import { declaredType, itemName, readType, standard } from "./types.js";

/*
 * A pattern is read with the value that it tests as its expected type. Its variables may outlive the
 * statement (`if (x is not Order order) return;`), so they join the block around it.
 */

/** Declares the variables of `x`, `(a, b)` or `(var a, Order b)`, and gives the value back. */
export function bindPattern(target: SyntaxNode | undefined, value: Expr, walker: Walker): Expr {
  if (target?.type === "identifier") walker.scope.declare(target.text, value);
  else if (target?.type === "argument") walker.read(target.children.at(-1), value);
  else
    for (const [at, part] of (target?.namedChildren ?? []).entries())
      bindPattern(part, member(value, itemName(at)), walker);
  return value;
}

const readDeclaration: Rule = (node, walker, tested = UNKNOWN) => {
  const value = declaredType(node.field("type"), walker) ?? tested;
  for (const part of node.namedChildren) {
    if (part.role === "name" || part.type === "parenthesized_variable_designation") bindPattern(part, value, walker);
    else if (part.role !== "type") walker.read(part, node.type === "list_pattern" ? member(value, ITEM_MEMBER) : value);
  }
  return value;
};

/** The grammar takes the argument `a * b` for the declaration of a pointer. */
const readDeclarationOrProduct: Rule = (node, walker, expected) => {
  const pointer = node.child("pointer_type");
  if (!pointer || node.parent?.child("out")) return readDeclaration(node, walker, expected);
  readFactor(pointer.field("type"), walker);
  readFactor(node.field("name"), walker);
  return UNKNOWN;
};

function readFactor(node: SyntaxNode | undefined, walker: Walker): Expr {
  const last = node?.field("name");
  if (node?.type !== "qualified_name" || !last) return walker.read(node);
  return walker.refer("reference", member(readFactor(node.field("qualifier"), walker), last.text), last);
}

const readSubpatterns: Rule = (node, walker, tested = UNKNOWN) => {
  node.namedChildren.forEach((subpattern, position) => {
    const path = subpattern.child(":") && node.type === "property_pattern_clause" ? subpattern.children[0] : undefined;
    walker.read(subpattern.children.at(-1), path ? readPath(path, tested, walker) : member(tested, itemName(position)));
  });
  return undefined;
};

/** `Customer.Address` in `{ Customer.Address: null }`. */
function readPath(path: SyntaxNode, tested: Expr, walker: Walker): Expr {
  const [outer, last = path] = [path.field("expression") ?? path.field("qualifier"), path.field("name")];
  return walker.refer("reference", member(outer ? readPath(outer, tested, walker) : tested, last.text), last);
}

const readParts: Rule = (node, walker, tested) => {
  for (const part of node.children) walker.read(part, tested);
  return undefined;
};

const readIs: Rule = (node, walker) => {
  walker.read(node.field("pattern"), walker.read(node.field("expression")));
  return standard("__bool");
};

const readSwitchExpression: Rule = (node, walker, expected) => {
  const tested = walker.read(node.children[0]);
  const results = node.childrenOfType("switch_expression_arm").map(({ children }) => {
    const inner = walker.inBlock();
    for (const part of children.slice(0, -1)) inner.read(part, tested);
    return inner.read(children.at(-1), expected);
  });
  return anyOf(results);
};

const readSwitchStatement: Rule = (node, walker) => {
  const tested = walker.read(node.field("value"));
  const inner = walker.inBlock();
  for (const part of node.field("body")?.children.flatMap((section) => section.children) ?? []) {
    inner.read(part, part.type.endsWith("_pattern") ? tested : undefined);
  }
  return undefined;
};

export const PATTERN_RULES: Record<string, Rule> = {
  declaration_expression: readDeclarationOrProduct,
  declaration_pattern: readDeclaration,
  recursive_pattern: readDeclaration,
  var_pattern: readDeclaration,
  list_pattern: readDeclaration,
  catch_declaration: readDeclaration,
  type_pattern: (node, walker) => readType(node.field("type"), walker),
  property_pattern_clause: readSubpatterns,
  positional_pattern_clause: readSubpatterns,
  and_pattern: readParts,
  or_pattern: readParts,
  negated_pattern: readParts,
  parenthesized_pattern: readParts,
  is_pattern_expression: readIs,
  switch_expression: readSwitchExpression,
  switch_statement: readSwitchStatement,
};
