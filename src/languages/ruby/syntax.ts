import type { Span } from "../facts.js";
import type { SyntaxNode } from "../toolkit/syntax-node.js";
import type { SyntaxTree } from "../toolkit/tree-sitter.js";

/** The parts of a call. A bare name that is no local is one too. */
export interface Call {
  node: SyntaxNode;
  name: string;
  /** Where the name stands. */
  at: SyntaxNode;
  /** Undefined for `self`, written or not. */
  receiver: SyntaxNode | undefined;
  positional: SyntaxNode[];
  /** The keyword arguments, by name. */
  options: Map<string, SyntaxNode>;
  block: SyntaxNode | undefined;
}

export function callOf(node: SyntaxNode): Call {
  const [method, written] = [node.field("method"), node.field("receiver")];
  const all = node.field("arguments")?.namedChildren ?? [];
  return {
    node,
    name: method?.text ?? (written ? "call" : node.text),
    at: method ?? node.field("operator") ?? node,
    receiver: written?.type === "self" ? undefined : written,
    positional: all.filter(({ type }) => !/^(?:pair|block_argument|hash_splat_argument)$/.test(type)),
    options: optionsIn(all),
    block: node.field("block"),
  };
}

/** The pairs among these nodes whose keys are literal. `name:` alone has its key for a value. */
export function optionsIn(nodes: readonly SyntaxNode[]): Map<string, SyntaxNode> {
  const pairs = nodes.flatMap((pair): [string, SyntaxNode][] => {
    const key = pair.type === "pair" ? pair.field("key") : undefined;
    const name = key?.type === "hash_key_symbol" ? key.text : literalOf(key);
    return key && name !== undefined ? [[name, pair.field("value") ?? key]] : [];
  });
  return new Map(pairs);
}

/** What a symbol, or a string without interpolation, says. */
export function literalOf(node: SyntaxNode | undefined): string | undefined {
  if (node?.type === "simple_symbol") return node.text.slice(1);
  if (!node || !/^(?:(?:bare_)?string|(?:bare|delimited)_symbol)$/.test(node.type)) return undefined;
  return node.child("interpolation") ? undefined : node.namedChildren.map(({ text }) => text).join("");
}

/** The literals among the nodes, and in those that are lists. */
export function namesIn(...nodes: (SyntaxNode | undefined)[]): { name: string; at: SyntaxNode }[] {
  return nodes.flatMap((at) => {
    if (at?.type.endsWith("array")) return namesIn(...at.namedChildren);
    const name = literalOf(at);
    return at && name !== undefined ? [{ name, at }] : [];
  });
}

export function statementsOf(node: SyntaxNode | undefined): SyntaxNode[] {
  const body = node?.field("body");
  if (!body) return [];
  return /^(?:body_statement|block_body)$/.test(body.type) ? body.namedChildren : [body];
}

export const isMethod = ({ type }: SyntaxNode): boolean => type === "method" || type === "singleton_method";

export const isBlock = ({ type }: SyntaxNode): boolean => type === "block" || type === "do_block";

export const isType = ({ type }: SyntaxNode): boolean => type === "class" || type === "module";

/** The grammar puts a heredoc's text wherever its line ends. This hangs each under its `<<NAME`. */
export function withHeredocsInPlace(tree: SyntaxTree): SyntaxTree {
  if (!tree.root.text.includes("<<")) return tree;
  const waiting: SyntaxNode[] = [];
  for (const node of tree.root.descendants(({ type }) => type === "heredoc_beginning" || type === "heredoc_body")) {
    const opening = node.type === "heredoc_body" ? waiting.shift() : void waiting.push(node);
    if (!opening || !node.parent) continue;
    node.parent.children = node.parent.children.filter((sibling) => sibling !== node);
    opening.append(node);
  }
  return tree;
}

/** With the text of any heredoc that starts in it. */
export function spanOf(node: SyntaxNode): Span {
  const heredocs = node.text.includes("<<") ? node.outermost(({ type }) => type === "heredoc_body") : [];
  return { start: node.start, end: Math.max(node.end, heredocs.at(-1)?.end ?? 0) };
}
