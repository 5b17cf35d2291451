import { SyntaxNode } from "../syntax-node.js";

/** A leaf for a `TokenRule` to put in the tree. Its token is the label, in a form that no identifier has. */
export function marker(label: string, offset: number): SyntaxNode {
  return new SyntaxNode(` ${label}`, undefined, false, offset, offset, undefined, "");
}
