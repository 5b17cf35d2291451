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

/** The departures that most languages share, each by the types of node that it applies to. */
export interface Layout {
  /** They leave no tokens, as imports do. */
  dropped: ReadonlySet<string>;
  /** Only what they hold counts, as for brackets that only group. */
  unwrapped: ReadonlySet<string>;
  /** A `block` of one statement means the same in them as that statement. */
  optionalBraces?: ReadonlySet<string>;
  /** The nesting does not say what their separators do: `for (;a;)`. */
  separated?: ReadonlySet<string>;
}

/** Asks the language's own rule first. */
export function withLayout({ dropped, unwrapped, optionalBraces, separated }: Layout, own: TokenRule): TokenRule {
  return (node) => {
    const [replacement, { type }, around] = [own(node), node, node.parent?.type ?? ""];
    if (replacement !== undefined) return replacement;
    if (dropped.has(type)) return [];
    if (SEPARATORS.has(type)) return separated?.has(around) ? `:${type}` : undefined;
    const isNeedless = type === "block" && optionalBraces?.has(around) && node.namedChildren.length === 1;
    return isNeedless || unwrapped.has(type) ? node.namedChildren : undefined;
  };
}
