import type { Token } from "../../facts.js";
import type { SyntaxNode } from "../syntax-node.js";

/**
 * How a language departs from the plain flattening of one node: a string stands for the whole node
 * (a literal in its normal form), a list of nodes takes its place (none for a docstring, the inner
 * expression for brackets that only group), and undefined changes nothing.
 */
export type TokenRule = (node: SyntaxNode) => string | readonly SyntaxNode[] | undefined;

// The tree's nesting already says what these separate, and formatters add and drop them.
const SEPARATORS = new Set([",", ";", "\n"]);

export function treeTokens(root: SyntaxNode, rule: TokenRule): Token[] {
  const tokens: Token[] = [];
  const visit = (node: SyntaxNode): void => {
    const replacement = rule(node);
    if (typeof replacement === "string") tokens.push({ text: replacement, offset: node.start });
    else if (replacement) replacement.forEach(visit);
    else if (node.children.length > 0) {
      tokens.push({ text: `(${node.type}`, offset: node.start });
      node.children.forEach(visit);
      tokens.push({ text: `${node.type})`, offset: node.end - 1 });
    } else if (node.named) tokens.push({ text: node.text, offset: node.start });
    else if (!SEPARATORS.has(node.type)) tokens.push({ text: `:${node.type}`, offset: node.start });
  };
  root.children.forEach(visit);
  return tokens;
}
