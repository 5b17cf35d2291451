import { compareText } from "../../../model/collections.js";
import type { Token } from "../../facts.js";
import { markLocals } from "../../toolkit/meaning/locals.js";
import { type TokenRule, treeTokens } from "../../toolkit/meaning/tree-tokens.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { isInferredType, javaLocals } from "./locals.js";

const TAKES_ONE_STATEMENT = new Set([
  "if_statement",
  "for_statement",
  "enhanced_for_statement",
  "while_statement",
  "do_statement",
]);

const rule: TokenRule = (node) => {
  if (isInferredType(node)) return "var";
  switch (node.type) {
    case "import_declaration":
    case "package_declaration":
      return [];
    case "parenthesized_expression":
    case "inferred_parameters":
      return node.namedChildren;
    case "binary_expression":
      return continuesSum(node) ? node.children : undefined;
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

/** The left part of `a + b + c`, whose nesting goes without saying. */
function continuesSum(node: SyntaxNode): boolean {
  let operand = node;
  while (operand.parent?.type === "parenthesized_expression") operand = operand.parent;
  const sums = [node, operand.parent].every((sum) => sum?.field("operator")?.type === "+");
  return sums && operand.role === "left";
}

/** Formatters wrap a long string by splitting it anew, so `"a" + "b"` is `"ab"`. */
function joinStrings(tokens: readonly Token[]): Token[] {
  const joined: Token[] = [];
  for (const token of tokens) {
    const [before, last] = [joined.at(-2), joined.at(-1)];
    if (before && last?.text === ":+" && isPlainString(before) && isPlainString(token)) {
      joined.splice(-2, 2, { ...before, text: before.text.slice(0, -1) + token.text.slice(1) });
    } else if (last && before?.text === "(binary_expression" && token.text === "binary_expression)") {
      joined.splice(-2, 2, last);
    } else joined.push(token);
  }
  return joined;
}

/** Not a text block, and not one that ends in an octal escape, which a digit after it would extend. */
function isPlainString({ text }: Token): boolean {
  return text.startsWith('"') && !text.startsWith('"""') && !/\\\d+"$/.test(text.slice(-5));
}

/** The compiler strips a text block's common indentation and the spaces at its line ends. */
function withoutMargin(block: SyntaxNode): string {
  const lines = block.text.split("\n").slice(1);
  const margin = lines.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), Infinity);
  return `"""${lines.map((line) => line.slice(margin).trimEnd()).join("\n")}`;
}

export function javaTokens(root: SyntaxNode): Token[] {
  return markLocals(joinStrings(treeTokens(root, rule)), javaLocals(root));
}
