import { type Expr, UNKNOWN } from "../../expression.js";
import type { MiddlewareFact, PathText } from "../../routing.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { argumentsOf, parts, unwrap } from "../extract/syntax.js";

// Variables are made of other variables, which may double at each step.
const MAX_VARIABLES = 4;

const SEQUENCES = /^(?:list|tuple|set|expression_list|list_splat|parenthesized_expression)$/;

/** A `def` or `class` statement. */
export interface Declared {
  node: SyntaxNode;
  /** Each with its `@`, outermost first. */
  decorators: SyntaxNode[];
  /** Undefined inside a function. */
  index: number | undefined;
}

/** What the walk keeps of a file, so that its routes can be read afterwards. */
export class RouteSyntax {
  readonly values = new Map<SyntaxNode, Expr>();
  readonly calls: SyntaxNode[] = [];
  /** Plain and augmented ones. */
  readonly assignments: SyntaxNode[] = [];
  readonly declared: Declared[] = [];

  /** Lets go of the nodes, once the routes have been read. */
  forget(): void {
    this.values.clear();
    for (const nodes of [this.calls, this.assignments, this.declared]) nodes.length = 0;
  }

  exprOf(node: SyntaxNode | undefined): Expr {
    return (node && this.values.get(node)) ?? UNKNOWN;
  }

  /** What a name was last given in the function that uses it, or else at the top level. */
  sourceOf(node: SyntaxNode): SyntaxNode | undefined {
    if (node.type !== "identifier") return undefined;
    const isGlobal = this.exprOf(node).op === "name";
    const isInSight = (assignment: SyntaxNode): boolean => {
      const around = definitionAround(assignment);
      return isGlobal ? !around : around !== undefined && around.end >= node.end;
    };
    return this.assignments
      .findLast((it) => it.end <= node.start && it.type === "assignment" && targetOf(it) === node.text && isInSight(it))
      ?.field("right");
  }

  /** The items of a list, however it is put together. Anything else is its own item. */
  itemsOf(node: SyntaxNode | undefined, depth = 0): SyntaxNode[] {
    if (!node) return [];
    const isSum = node.type === "binary_operator" && node.field("operator")?.type === "+";
    if (SEQUENCES.test(node.type) || isSum) return parts(node).flatMap((part) => this.itemsOf(part, depth));
    if (node.type === "conditional_expression")
      return parts(node).flatMap((part, position) => (position === 1 ? [] : this.itemsOf(part, depth)));
    const source = depth < MAX_VARIABLES ? (loopSourceOf(node) ?? this.sourceOf(node)) : undefined;
    return source && SEQUENCES.test(source.type) ? this.itemsOf(source, depth + 1) : [node];
  }

  /** A literal, or what `+` and f-strings make of literals, locals and constants. */
  pathOf(wrapped: SyntaxNode | undefined, depth = 0): PathText {
    if (!wrapped || wrapped.type === "none") return [];
    const node = unwrap(wrapped);
    const read = (part: SyntaxNode | undefined): PathText => this.pathOf(part, depth);
    if (node.type === "string_content") return [node.text];
    if (node.type === "interpolation") return read(parts(node)[0]);
    if (node.type === "string") return parts(node).slice(1, -1).flatMap(read);
    if (node.type === "concatenated_string" || node.field("operator")?.type === "+") return parts(node).flatMap(read);
    const value = this.exprOf(node);
    const local = value.op !== "name" && depth < MAX_VARIABLES ? this.sourceOf(node) : undefined;
    return local ? this.pathOf(local, depth + 1) : [{ written: node.text.replaceAll("/", ""), value }];
  }

  /** `limit` or `limit(5)`, as middleware. */
  middlewareOf(node: SyntaxNode, operands = node.type === "call" ? argumentsOf(node) : []): MiddlewareFact {
    const named = node.type === "call" ? (node.field("function") ?? node) : node;
    const { start, end } = node;
    if (named.type === "lambda") return { name: "", start, end };
    const written = operands.map(({ text }) => text).join(", ");
    return { name: named.text, arguments: written || undefined, value: this.exprOf(named), start, end };
  }
}

export function targetOf(assignment: SyntaxNode): string {
  return assignment.field("left")?.text ?? "";
}

/** The `def` or `class` whose body holds the node. */
export function definitionAround({ parent }: SyntaxNode): SyntaxNode | undefined {
  return !parent || /^(?:function|class)_definition$/.test(parent.type) ? parent : definitionAround(parent);
}

/** What a method is called on. */
export function receiverOf(call: SyntaxNode): SyntaxNode | undefined {
  return call.field("function")?.field("object");
}

function loopSourceOf(name: SyntaxNode): SyntaxNode | undefined {
  if (name.type !== "identifier") return undefined;
  for (let around = name.parent; around; around = around.parent) {
    if (around.type === "for_statement" && targetOf(around) === name.text) return around.field("right");
  }
  return undefined;
}
