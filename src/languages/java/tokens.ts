import { compareText } from "../../model/collections.js";
import type { Token } from "../facts.js";
import type { SyntaxNode } from "../toolkit/syntax-node.js";
import { type TokenRule, treeTokens } from "../toolkit/tree-tokens.js";

const TAKES_ONE_STATEMENT = new Set([
  "if_statement",
  "for_statement",
  "enhanced_for_statement",
  "while_statement",
  "do_statement",
]);

const rule: TokenRule = (node) => {
  switch (node.type) {
    case "import_declaration":
    case "package_declaration":
      return [];
    case "parenthesized_expression":
    case "inferred_parameters":
      return node.namedChildren;
    case "modifiers":
      return node.children.toSorted((a, b) => compareText(a.named ? "" : a.type, b.named ? "" : b.type));
    case "block":
      return TAKES_ONE_STATEMENT.has(node.parent?.type ?? "") && node.namedChildren.length === 1
        ? node.namedChildren
        : undefined;
    case "enum_body_declarations":
      return node.namedChildren;
    case ";":
      return node.parent?.type === "for_statement" ? ":;" : undefined;
    case "string_literal":
      return node.text.startsWith('"""') ? withoutMargin(node) : node.text;
    default:
      return undefined;
  }
};

/** The compiler strips a text block's common indentation and the spaces at its line ends. */
function withoutMargin(block: SyntaxNode): string {
  const lines = block.text.split("\n").slice(1);
  const margin = lines.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), Infinity);
  return `"""${lines.map((line) => line.slice(margin).trimEnd()).join("\n")}`;
}

export function javaTokens(root: SyntaxNode): Token[] {
  return treeTokens(root, rule);
}
