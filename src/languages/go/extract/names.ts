import { type Arguments, type Expr, member, name } from "../../expression.js";
import type { Reference } from "../../facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import type { Walker } from "../../toolkit/walk/walker.js";

/** A name or selector that has been read, and whose reference waits to learn how it is used. */
export interface Mention {
  value: Expr;
  /** Its last name, unless it cannot lead to a symbol. */
  at?: SyntaxNode | undefined;
}

/** The grammar cannot always tell a type from a value, so both spellings of each are taken. */
export function mention(node: SyntaxNode, walker: Walker): Mention {
  if (node.type.endsWith("identifier")) {
    const local = walker.scope.find(node.text);
    return local ? { value: local } : { value: name(node.text), at: node };
  }
  if (node.type !== "selector_expression" && node.type !== "qualified_type") return { value: walker.read(node) };
  const [operand, selected] = node.namedChildren;
  const owner = walker.read(operand);
  return selected && owner.op !== "outside" ? { value: member(owner, selected.text), at: selected } : { value: owner };
}

export function use({ value, at }: Mention, kind: Reference["kind"], walker: Walker, args?: Arguments): Expr {
  return at ? walker.refer(kind, value, at, args) : value;
}

export function isExported(identifier: string): boolean {
  return /^\p{Lu}/u.test(identifier);
}

/** The text between the quotes, with escapes as written. */
export function stringValue(node: SyntaxNode | undefined): string | undefined {
  return node?.type.endsWith("string_literal") ? node.text.slice(1, -1) : undefined;
}
