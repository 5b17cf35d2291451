import { builtin, type Expr, OUTSIDE, UNKNOWN, union } from "../../expression.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { noteTemplateName } from "../frameworks/templates.js";
import { mention, use } from "../values/names.js";
import { narrow, readAssuming } from "../values/narrowing.js";
import { indexed, itemOf, listOf, tupleOf } from "../values/protocols.js";
import type { Scope } from "../values/scope.js";
import { readCall, readLambda } from "./calls.js";
import { isSpecialised, parts } from "./syntax.js";
import { assign } from "./targets.js";

// A table of thousands of entries says no more about their type than its first few.
const MAX_SAMPLED_ITEMS = 32;

const PLAIN_VALUES = new Set(
  "string concatenated_string integer float true false none comparison_operator not_operator".split(" "),
);

/** Records the references in an expression, and gives its value. */
export function readExpression(node: SyntaxNode | undefined, scope: Scope): Expr {
  if (!node) return UNKNOWN;
  if (node.type === "call") {
    const value = readCall(node, scope);
    scope.file.routeSyntax.calls.push(node);
    scope.file.routeSyntax.values.set(node, value);
    return value;
  }
  switch (node.type) {
    case "identifier":
    case "attribute":
      return use(mention(node, scope), "reference", scope);
    case "lambda":
      return readLambda(node, scope, () => UNKNOWN);
    case "subscript":
      return readSubscript(node, scope);
    case "parenthesized_expression":
    case "await":
      return readExpression(parts(node)[0], scope);
    case "keyword_argument":
      return readExpression(node.field("value"), scope);
    case "named_expression":
      return readWalrus(node, scope);
    case "conditional_expression":
      return readConditional(node, scope);
    case "boolean_operator":
    case "binary_operator":
      return readOperator(node, scope);
    case "tuple":
    case "expression_list": {
      const items = readItems(node, scope);
      return node.child("list_splat") ? listOf(union(items)) : tupleOf(items);
    }
    case "list":
    case "set":
      return container(scope, readItems(node, scope), listOf);
    case "dictionary":
      return readDictionary(node, scope);
    case "list_comprehension":
    case "set_comprehension":
    case "dictionary_comprehension":
    case "generator_expression":
      return readComprehension(node, scope);
    case "yield": {
      const value = readExpression(parts(node)[0], scope);
      scope.yields.push(node.child("from") ? itemOf(value) : value);
      return UNKNOWN;
    }
    default:
      if (node.type === "string") noteTemplateName(node.text, node.start, scope.file.facts);
      for (const child of node.children) if (child.named) readExpression(child, scope);
      return PLAIN_VALUES.has(node.type) ? OUTSIDE : UNKNOWN;
  }
}

function readSubscript(node: SyntaxNode, scope: Scope): Expr {
  const [value = UNKNOWN] = parts(node).map((part) => readExpression(part, scope));
  const index = node.field("subscript");
  if (index?.type === "slice" || isSpecialised(node)) return value;
  return indexed(value, index?.type === "integer" ? index.text : undefined);
}

function readWalrus(node: SyntaxNode, scope: Scope): Expr {
  const value = readExpression(node.field("value"), scope);
  let around = scope;
  while (around.kind === "inline" && around.outer) around = around.outer;
  assign(node.field("name"), value, around);
  return value;
}

function readConditional(node: SyntaxNode, scope: Scope): Expr {
  const [whenTrue, condition, whenFalse] = parts(node);
  readExpression(condition, scope);
  return union([readAssuming(condition, true, whenTrue, scope), readAssuming(condition, false, whenFalse, scope)]);
}

function readOperator(node: SyntaxNode, scope: Scope): Expr {
  const [left, right] = parts(node);
  const operator = node.field("operator")?.type;
  const value = readExpression(left, scope);
  if (operator === "and") return readAssuming(left, true, right, scope);
  if (operator === "or") return union([value, readAssuming(left, false, right, scope)]);
  const other = readExpression(right, scope);
  if (operator === "%" && value.op === "outside") return OUTSIDE;
  const isList = (operand: SyntaxNode | undefined): boolean => operand?.type.startsWith("list") ?? false;
  return operator === "+" && (isList(left) || isList(right)) ? union([value, other]) : UNKNOWN;
}

function readItems(node: SyntaxNode, scope: Scope): Expr[] {
  const read = (item: SyntaxNode): Expr =>
    item.type === "list_splat" ? itemOf(readExpression(parts(item)[0], scope)) : readExpression(item, scope);
  return parts(node).map(read).slice(0, MAX_SAMPLED_ITEMS);
}

function readDictionary(node: SyntaxNode, scope: Scope): Expr {
  const values = parts(node).map((entry) => parts(entry).map((part) => readExpression(part, scope))[1] ?? UNKNOWN);
  return container(scope, values.slice(0, MAX_SAMPLED_ITEMS), (value) => builtin("dict", UNKNOWN, value));
}

/** A literal whose items later code may add to. */
function container(scope: Scope, items: Expr[], create: (item: Expr) => Expr): Expr {
  const value = create({ op: "union", options: items });
  scope.file.contents.set(value, items);
  return value;
}

function readComprehension(node: SyntaxNode, outer: Scope): Expr {
  const scope = outer.inner("inline");
  const [body, ...clauses] = parts(node);
  for (const clause of clauses) {
    if (clause.type === "for_in_clause") {
      const sources = clause.fields("right").map((source) => readExpression(source, scope));
      assign(clause.field("left"), itemOf(sources[0] ?? UNKNOWN, Boolean(clause.child("async"))), scope);
    } else {
      readExpression(clause, scope);
      narrow(parts(clause)[0], true, scope);
    }
  }
  if (body?.type !== "pair") return listOf(readExpression(body, scope));
  return builtin("dict", ...parts(body).map((part) => readExpression(part, scope)));
}
