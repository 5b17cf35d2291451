import { compareText } from "../../../model/collections.js";
import type { Token } from "../../facts.js";
import { markLocals } from "../../toolkit/meaning/locals.js";
import type { Layout } from "../../toolkit/meaning/tree-tokens.js";
import { treeTokens, withLayout } from "../../toolkit/meaning/tree-tokens.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { setOf } from "../../toolkit/words.js";
import { isInferredType, javaLocals } from "./locals.js";

const LAYOUT: Layout = {
  dropped: setOf("import_declaration package_declaration"),
  unwrapped: setOf("parenthesized_expression inferred_parameters enum_body_declarations"),
  optionalBraces: setOf("if_statement for_statement enhanced_for_statement while_statement do_statement"),
  separated: setOf("for_statement"),
};

const rule = withLayout(LAYOUT, (node) => {
  switch (node.type) {
    case "binary_expression":
      return continuesSum(node) ? node.children : undefined;
    case "modifiers":
      return node.children.toSorted((a, b) => compareText(a.named ? "" : a.type, b.named ? "" : b.type));
    case "string_literal":
      return node.text.startsWith('"""') ? withoutMargin(node) : node.text;
    default:
      return isInferredType(node) ? "var" : undefined;
  }
});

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
