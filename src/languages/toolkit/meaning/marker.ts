import { SyntaxNode } from "../syntax-node.js";

/** A leaf for a `TokenRule` to put in the tree. Its token is the label, in a form that no identifier has. */
export function marker(label: string, offset: number): SyntaxNode {
  return new SyntaxNode(` ${label}`, undefined, false, offset, offset, undefined, "");
}

/** The parts between two markers, for a node that may be written with other brackets or keywords than its own. */
export function enclosed(label: string, node: SyntaxNode, parts: readonly (SyntaxNode | undefined)[]): SyntaxNode[] {
  const present = parts.filter((part) => part !== undefined);
  return [marker(`(${label}`, node.start), ...present, marker(`${label})`, node.end - 1)];
}
