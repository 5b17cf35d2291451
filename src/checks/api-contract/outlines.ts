import type { Outline } from "../../languages/outline.js";

export function childrenOf(node: Outline): Outline[] {
  switch (node.kind) {
    case "text":
      return node.parts.filter((part) => typeof part !== "string");
    case "name":
      return [];
    case "list":
    case "group":
      return node.items;
    case "record":
      return [...node.fields.values()];
    case "call":
      return [...(node.receiver ? [node.receiver] : []), ...node.positional, ...node.named.values()];
    case "function":
      return node.body;
    case "binding":
      return [node.value];
    case "loop":
      return [node.over, ...node.body];
  }
}

/** The node and all below it, in the order of the text. */
export function nodesOf(root: Outline | undefined): Outline[] {
  const nodes: Outline[] = [];
  const pending = root ? [root] : [];
  for (let node = pending.pop(); node; node = pending.pop()) {
    nodes.push(node);
    for (const child of childrenOf(node).toReversed()) pending.push(child);
  }
  return nodes;
}

/** A string with nothing interpolated. */
export function literalOf(node: Outline | undefined): string | undefined {
  const isLiteral = node?.kind === "text" && node.parts.every((part) => typeof part === "string");
  return isLiteral ? node.parts.join("") : undefined;
}
