import { type Expr, instance, UNKNOWN, union } from "../../expression.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import type { BranchValues } from "../values/locals.js";
import { narrow } from "../values/narrowing.js";
import { entered, itemOf } from "../values/protocols.js";
import type { Scope } from "../values/scope.js";
import { readAssignment, readAugmentedAssignment, readTypeAlias } from "./assignments.js";
import { DefinitionReader } from "./definitions.js";
import { readExpression } from "./expressions.js";
import { readFromImport, readImport } from "./imports.js";
import { readPattern } from "./patterns.js";
import { parts } from "./syntax.js";
import { assign, globalValues } from "./targets.js";

const JUMPS = new Set(["return_statement", "raise_statement", "continue_statement", "break_statement"]);

const UNCHANGED: BranchValues = new Map();

export function readBlock(block: SyntaxNode | undefined, scope: Scope): void {
  const statements = parts(block);
  const definitions = new DefinitionReader(scope);
  statements.forEach((node, position) => {
    if (!definitions.read(node, statements[position + 1])) readStatement(node, scope);
  });
}

function readStatement(node: SyntaxNode, scope: Scope): void {
  const reader = READERS.get(node.type);
  if (reader) reader(node, scope);
  else readExpression(node, scope);
}

const READERS = new Map<string, (node: SyntaxNode, scope: Scope) => void>([
  ["block", readBlock],
  ["ERROR", readBlock],
  ["expression_statement", readBlock],
  ["else_clause", readBlock],
  ["finally_clause", readBlock],
  ["future_import_statement", () => {}],
  ["import_statement", readImport],
  ["import_from_statement", readFromImport],
  ["assignment", readAssignment],
  ["augmented_assignment", readAugmentedAssignment],
  ["type_alias_statement", readTypeAlias],
  ["return_statement", readReturn],
  ["assert_statement", readAssert],
  ["global_statement", readGlobal],
  ["nonlocal_statement", readGlobal],
  ["if_statement", readIf],
  ["for_statement", readLoop],
  ["while_statement", readLoop],
  ["with_statement", readWith],
  ["try_statement", readTry],
  ["match_statement", readMatch],
]);

function readReturn(node: SyntaxNode, scope: Scope): void {
  const [value] = parts(node);
  if (value && value.type !== "none") scope.returns.push(readExpression(value, scope));
}

function readAssert(node: SyntaxNode, scope: Scope): void {
  readExpression(node, scope);
  narrow(parts(node)[0], true, scope);
}

function readGlobal(node: SyntaxNode, scope: Scope): void {
  const { file } = scope;
  const kind = node.type === "global_statement" ? "global" : "nonlocal";
  for (const { text: name, start, end } of parts(node)) {
    scope.borrowed.set(name, kind);
    if (kind !== "global" || file.globals.has(name)) continue;
    file.define({ name, kind: "field", start, end, value: { op: "union", options: globalValues(name, scope) } });
  }
}

/** Reads a block that may not run. Gives its outcome, unless control never comes out at its end. */
function readBranch(block: SyntaxNode | undefined, scope: Scope, enter: () => void): BranchValues[] {
  const outcome = scope.locals.branch(() => {
    enter();
    readBlock(block, scope);
  });
  return JUMPS.has(parts(block).at(-1)?.type ?? "") ? [] : [outcome];
}

function readIf(node: SyntaxNode, scope: Scope): void {
  const clauses = [node, ...node.childrenOfType("elif_clause")];
  const outcomes = clauses.flatMap((clause) => {
    const condition = clause.field("condition");
    readExpression(condition, scope);
    return readBranch(clause.field("consequence"), scope, () => narrow(condition, true, scope));
  });
  const otherwise = readBranch(node.child("else_clause")?.field("body"), scope, () => {
    for (const clause of clauses) narrow(clause.field("condition"), false, scope);
  });
  scope.locals.join([...outcomes, ...otherwise]);
}

function readLoop(node: SyntaxNode, scope: Scope): void {
  const condition = node.field("condition");
  const source = readExpression(condition ?? node.field("right"), scope);
  assign(node.field("left"), itemOf(source, Boolean(node.child("async"))), scope);
  const outcome = scope.locals.branch(() => {
    narrow(condition, true, scope);
    readBlock(node.field("body"), scope);
  });
  scope.locals.join([outcome, UNCHANGED]);
  readBlock(node.child("else_clause"), scope);
}

/** Reads `value as target`, where the target may be absent. */
function readAs(node: SyntaxNode | undefined, scope: Scope, convert: (value: Expr, source: SyntaxNode) => Expr): void {
  const [source, target] = node?.type === "as_pattern" ? parts(node) : [node];
  if (source?.type === "parenthesized_expression" && !target) readAs(parts(source)[0], scope, convert);
  else if (source) assign(target, convert(readExpression(source, scope), source), scope);
}

function readWith(node: SyntaxNode, scope: Scope): void {
  const isAsync = Boolean(node.child("async"));
  for (const item of parts(node.child("with_clause"))) {
    readAs(item.field("value"), scope, (manager) => entered(manager, isAsync));
  }
  readBlock(node.field("body"), scope);
}

function readTry(node: SyntaxNode, scope: Scope): void {
  readBlock(node.field("body"), scope);
  readBlock(node.child("else_clause"), scope);
  const outcomes = node.childrenOfType("except_clause").flatMap((handler) =>
    readBranch(handler.child("block"), scope, () => {
      for (const value of handler.fields("value")) readAs(value, scope, caught);
    }),
  );
  scope.locals.join([...outcomes, UNCHANGED]);
  readBlock(node.child("finally_clause"), scope);
}

function caught(type: Expr, source: SyntaxNode): Expr {
  if (type.op !== "record") return instance(type);
  return union(parts(source).map((_, position) => instance(type.fields.get(String(position)) ?? UNKNOWN)));
}

function readMatch(node: SyntaxNode, scope: Scope): void {
  const subjects = node.fields("subject");
  const values = subjects.map((subject) => readExpression(subject, scope));
  const [subject, value = UNKNOWN] = subjects.length === 1 ? [subjects[0], values[0]] : [];
  const outcomes = parts(node.field("body")).flatMap((clause) =>
    readBranch(clause.field("consequence"), scope, () => {
      for (const pattern of clause.childrenOfType("case_pattern")) readPattern(pattern, value, scope, subject);
      readExpression(clause.field("guard"), scope);
    }),
  );
  scope.locals.join([...outcomes, UNCHANGED]);
}
