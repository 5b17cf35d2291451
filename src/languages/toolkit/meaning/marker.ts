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

/** The text of a string as one marker between each two interpolations, however the grammar cut it up. */
export function joinedText(parts: readonly (string | SyntaxNode)[], { start }: SyntaxNode): SyntaxNode[] {
  const nodes: SyntaxNode[] = [];
  let text = "";
  for (const part of parts) {
    if (typeof part === "string") text += part;
    else {
      nodes.push(marker(`"${text}`, part.start), part);
      text = "";
    }
  }
  return [...nodes, marker(`"${text}"`, nodes.at(-1)?.end ?? start)];
}
