import { type Expr, member, OUTSIDE, UNKNOWN } from "../../expression.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { readBlock } from "../../toolkit/walk/rules.js";
import type { Rule, Walker } from "../../toolkit/walk/walker.js";
import { ranged } from "../prelude.js";
import { readType } from "./types.js";

const readLocals: Rule = (spec, walker) => declareAll(namesIn(spec), readSpec(spec, walker), walker);

const readLocalType: Rule = (spec, walker) => {
  // Declared first, since the type may refer to itself.
  const options: Expr[] = [];
  walker.scope.declare(spec.field("name")?.text ?? "", { op: "classOf", of: { op: "union", options } });
  options.push(readType(spec.field("type"), walker));
  return undefined;
};

export const STATEMENT_RULES: Record<string, Rule> = {
  block: readBlock,
  if_statement: readBlock,
  for_statement: readBlock,
  expression_switch_statement: readBlock,
  expression_case: readBlock,
  communication_case: readBlock,
  default_case: readBlock,
  var_spec: readLocals,
  const_spec: readLocals,
  type_spec: readLocalType,
  type_alias: readLocalType,
  short_var_declaration: (node, walker) =>
    bindLeft(node, readValues(node.field("right"), leftOf(node).length, walker), walker),
  receive_statement: (node, walker) => bindLeft(node, [walker.read(node.field("right"))], walker),
  range_clause: (node, walker) => bindLeft(node, ranged(walker.read(node.field("right"))), walker),
  type_switch_statement: readTypeSwitch,
};

/** The value of each name that a `var` or `const` line declares. */
export function readSpec(spec: SyntaxNode, walker: Walker): Expr[] {
  const names = namesIn(spec);
  const type = spec.field("type");
  const declared = type && readType(type, walker);
  const values = readValues(spec.field("value"), names.length, walker);
  return names.map((_, position) => declared ?? values[position] ?? UNKNOWN);
}

/** In a `const` line the grammar gives the commas the role of names too. */
export function namesIn(spec: SyntaxNode): SyntaxNode[] {
  return spec.fields("name").filter(({ named }) => named);
}

function readValues(list: SyntaxNode | undefined, count: number, walker: Walker): Expr[] {
  const nodes = list?.namedChildren ?? [];
  const values = nodes.map((node) => walker.read(node));
  const [only] = values;
  if (!only || values.length === count) return values;
  // Anything but a call that gives two values gives the second as `ok`.
  const isCall = nodes[0]?.type === "call_expression" || nodes[0]?.type === "type_conversion_expression";
  return isCall ? Array.from({ length: count }, (_, position) => member(only, String(position))) : [only];
}

function leftOf(node: SyntaxNode): SyntaxNode[] {
  return node.field("left")?.namedChildren ?? [];
}

function bindLeft(node: SyntaxNode, values: Expr[], walker: Walker): undefined {
  if (node.child(":=")) return declareAll(leftOf(node), values, walker);
  walker.read(node.field("left"));
  return undefined;
}

function declareAll(names: SyntaxNode[], values: Expr[], walker: Walker): undefined {
  names.forEach(({ text }, at) => void walker.scope.declare(text, values[at] ?? OUTSIDE));
}

function readTypeSwitch(node: SyntaxNode, outer: Walker): undefined {
  const walker = outer.inBlock();
  walker.read(node.field("initializer"));
  const subject = walker.read(node.field("value"));
  const alias = node.field("alias")?.text;
  for (const clause of [...node.childrenOfType("type_case"), ...node.childrenOfType("default_case")]) {
    const types = clause
      .fields("type")
      .flatMap((type) => (type.named && type.text !== "nil" ? readType(type, walker) : []));
    const body = walker.inBlock();
    if (alias) body.scope.declare(alias, (types.length === 1 && types[0]) || subject);
    body.read(clause.child("statement_list"));
  }
}
