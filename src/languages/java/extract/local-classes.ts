import type { Expr } from "../../expression.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import type { Walker } from "../../toolkit/walk/walker.js";

/*
 * Local and anonymous classes are no symbols: their code belongs to the symbol around them. Each is
 * kept as a field with bases and members, which is enough to look names up in it.
 */

const MEMBER_LISTS = new Set([
  "program",
  "ERROR",
  "class_body",
  "interface_body",
  "enum_body",
  "enum_body_declarations",
  "annotation_type_body",
]);

export function isLocal(declaration: SyntaxNode, walker: Walker): boolean {
  const isInLocalClass = walker.type?.kind === "field";
  return isInLocalClass || !MEMBER_LISTS.has(declaration.parent?.type ?? "");
}

export function defineLocalClass({ start, end }: SyntaxNode, walker: Walker, bases?: Expr[]): number {
  return walker.define({ name: "<local>", kind: "field", start, end, parent: walker.within, bases });
}

/** The key in the scope for a local class's method, which hides inherited and outer ones that take as many arguments. */
export function methodKey(name: string, argumentCount: number): string {
  return `${name}/${argumentCount}`;
}

export function readLocalBody(body: SyntaxNode, inner: Walker): void {
  for (const method of body.childrenOfType("method_declaration")) {
    const key = methodKey(method.field("name")?.text ?? "", method.field("parameters")?.namedChildren.length ?? 0);
    inner.announceFunction(key);
  }
  inner.readChildren(body);
}
