import { groupBy } from "../../../model/collections.js";
import { type Expr, UNKNOWN } from "../../expression.js";
import type { Facts } from "../../facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";

/** What the walker made of each node. */
export const values = new WeakMap<SyntaxNode, Expr>();

const ASSIGNMENTS = new Set(["short_var_declaration", "assignment_statement", "var_spec", "const_spec"]);

/** A call, taken apart. */
export interface Call {
  node: SyntaxNode;
  callee: SyntaxNode;
  /** Empty for a plain function. */
  method: string;
  receiver: SyntaxNode | undefined;
  operands: SyntaxNode[];
}

export interface Assignment {
  statement: SyntaxNode;
  target: SyntaxNode;
  source: SyntaxNode;
}

export function exprOf(node: SyntaxNode | undefined): Expr {
  return (node && values.get(node)) ?? UNKNOWN;
}

export function callOf(node: SyntaxNode | undefined): Call | undefined {
  const callee = node?.type === "call_expression" ? node.field("function") : undefined;
  if (!node || !callee) return undefined;
  const receiver = callee.type === "selector_expression" ? callee.field("operand") : undefined;
  const operands = node.field("arguments")?.namedChildren ?? [];
  return { node, callee, receiver, method: callee.field("field")?.text ?? "", operands };
}

/** The values that a composite literal lists. */
export function elementsOf(literal: SyntaxNode): SyntaxNode[] {
  return (literal.field("body")?.namedChildren ?? []).flatMap((element) => element.namedChildren[0] ?? []);
}

/** A file that has been walked, and is now searched for routes. */
export class RouteFile {
  /** Inner nodes come before those around them. */
  readonly nodes: SyntaxNode[] = [];
  readonly assignments: Assignment[];
  /** For each router that the file makes, the prefix that the symbols of its routes bear. */
  readonly made = new Map<Expr, string>();
  private readonly byTarget: Map<string, Assignment[]>;

  constructor(
    root: SyntaxNode,
    readonly facts: Facts,
  ) {
    const pending = [root];
    for (let node = pending.pop(); node; node = pending.pop()) {
      this.nodes.push(node);
      for (const child of node.children) if (child.children.length > 0) pending.push(child);
    }
    this.nodes.reverse();
    this.assignments = this.nodes.filter(({ type }) => ASSIGNMENTS.has(type)).flatMap(assignmentsIn);
    this.byTarget = groupBy(this.assignments, ({ target }) => target.text);
  }

  imports(path: string): boolean {
    return this.facts.bindings.some(({ value }) => value.op === "module" && value.specifier.includes(path));
  }

  /** What a local may hold where it is used, latest first. */
  sourcesOf(node: SyntaxNode): SyntaxNode[] {
    if (node.type !== "identifier" || exprOf(node).op === "name") return [];
    const around = functionAround(node);
    const earlier = (this.byTarget.get(node.text) ?? []).filter(
      ({ statement }) => around && statement.start > around.start && statement.end <= node.start,
    );
    const isCertain = ({ statement }: Assignment): boolean => blockOf(statement).end >= node.end;
    const inSight = earlier.filter((it) => isCertain(it) || it.statement.type === "assignment_statement");
    const possible = inSight.slice(Math.max(inSight.findLastIndex(isCertain), 0));
    return possible.map(({ source }) => source).reverse();
  }
}

export function functionAround(node: SyntaxNode): SyntaxNode | undefined {
  let around = node.parent;
  while (around && !/^(?:function|method)_declaration$/.test(around.type)) around = around.parent;
  return around;
}

function blockOf(node: SyntaxNode): SyntaxNode {
  return node.type === "statement_list" || !node.parent ? node : blockOf(node.parent);
}

function assignmentsIn(statement: SyntaxNode): Assignment[] {
  const targets = statement.field("left")?.namedChildren ?? statement.fields("name").filter(({ named }) => named);
  const sources = (statement.field("right") ?? statement.field("value"))?.namedChildren ?? [];
  return targets.flatMap((target, position) => {
    const source = sources[position];
    return source ? [{ statement, target, source }] : [];
  });
}
