import { type Expr, ITEM_MEMBER, member, UNKNOWN } from "../../expression.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { forEachRule, readBlock, readLast, readReturn, skip } from "../../toolkit/walk/rules.js";
import type { Rule, Walker } from "../../toolkit/walk/walker.js";
import { initializerOf, modifiersOf, readAttributes } from "./declarations.js";
import { readParameters } from "./parameters.js";
import { bindPattern } from "./patterns.js";
import { declaredType, declareTypeParameters, identifierOf, readType, standard } from "./types.js";

/** An async function returns what its task holds. */
export function readFunctionBody(node: SyntaxNode, returns: Expr, header: Walker): undefined {
  const isAsync = modifiersOf(node).includes("async");
  const returned = isAsync && returns.op === "instance" ? returns.typeArguments?.[0] : returns;
  const inner = header.inFunction(returned);
  inner.read(node.field("body"), returned);
  // A body that differs by build stands in a directive.
  inner.read(node.child("preproc_if"), returned);
}

export function declareLocalFunctions(statements: readonly SyntaxNode[], walker: Walker): void {
  for (const statement of statements) {
    if (statement.type === "local_function_statement") walker.announceFunction(identifierOf(statement).text);
  }
}

const readStatements: Rule = (node, walker) => {
  const inner = walker.inBlock();
  declareLocalFunctions(node.children, inner);
  return inner.readChildren(node);
};

const readLocalFunction: Rule = (node, walker) => {
  const header = walker.inBlock();
  readAttributes(node, header);
  declareTypeParameters(node, header);
  const returns = readType(node.field("type"), header);
  const parameters = readParameters(node.field("parameters"), header);
  walker.completeFunction(identifierOf(node).text, { parameters, returns });
  return readFunctionBody(node, returns, header);
};

const readLocals: Rule = (node, walker) => {
  const type = declaredType(node.field("type"), walker);
  for (const declarator of node.childrenOfType("variable_declarator")) {
    const initial = walker.read(initializerOf(declarator), type);
    bindPattern(declarator.children[0], type ?? initial, walker);
  }
  return undefined;
};

const readForEach = forEachRule("right", (loop, item, inner) =>
  bindPattern(loop.field("left"), declaredType(loop.field("type"), inner) ?? item, inner),
);

const readQuery: Rule = (node, walker) => {
  const inner = walker.inBlock();
  let selected = UNKNOWN;
  for (const clause of node.namedChildren) {
    const [variable, ...parts] = clause.namedChildren.filter(({ role }) => role !== "type");
    if (clause.type === "identifier") bindPattern(clause, selected, inner);
    else if (clause.type === "select_clause") selected = inner.read(variable);
    else if (clause.type === "group_clause")
      selected = standard("IGrouping", inner.read(parts[0]), inner.read(variable));
    else if (clause.type === "let_clause") bindPattern(variable, inner.read(parts[0]), inner);
    else if (clause.type !== "from_clause" && clause.type !== "join_clause") inner.readChildren(clause);
    else readRange(clause, variable, parts, inner);
  }
  return standard("IEnumerable", selected);
};

/** `from x in source`, and `join x in source on a equals b into group`. */
function readRange(clause: SyntaxNode, variable: SyntaxNode | undefined, parts: SyntaxNode[], walker: Walker): void {
  const source = walker.read(parts[0]);
  bindPattern(variable, declaredType(clause.field("type"), walker) ?? member(source, ITEM_MEMBER), walker);
  for (const part of parts.slice(1)) {
    if (part.type === "join_into_clause") bindPattern(part.child("identifier"), source, walker);
    else walker.read(part);
  }
}

const readBranches: Rule = (node, walker, expected) => {
  for (const child of node.children) if (child.role !== "condition") walker.read(child, expected);
  return undefined;
};

export const STATEMENT_RULES: Record<string, Rule> = {
  block: readStatements,
  for_statement: readBlock,
  using_statement: readBlock,
  catch_clause: readBlock,
  variable_declaration: readLocals,
  local_function_statement: readLocalFunction,
  foreach_statement: readForEach,
  query_expression: readQuery,
  return_statement: readReturn,
  labeled_statement: readLast,
  goto_statement: (node, walker) => (node.child("case") ? walker.readChildren(node) : undefined),
  preproc_if: readBranches,
  preproc_elif: readBranches,
  preproc_pragma: skip,
};
