import { compareText } from "../../../model/collections.js";
import type { Span, Token } from "../../facts.js";
import { withTokens } from "../../toolkit/meaning/directives.js";
import { markLocals } from "../../toolkit/meaning/locals.js";
import { marker } from "../../toolkit/meaning/marker.js";
import { type Layout, treeTokens, withLayout } from "../../toolkit/meaning/tree-tokens.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { setOf } from "../../toolkit/words.js";
import { typeIn } from "../extract/types.js";
import { kotlinLocals } from "./locals.js";

const LAYOUT: Layout = {
  dropped: setOf("import package_header"),
  unwrapped: setOf("expression_statement"),
  optionalBraces: setOf("if_expression for_statement while_statement do_while_statement when_entry"),
};

const HOLDS_A_VALUE =
  /^(?:value_argument|variable_declarator|function_body|return_expression|assignment|parenthesized_expression)$/;

const rule = withLayout(LAYOUT, (node) => {
  const { type, children } = node;
  if (type.endsWith("_modifier")) return `:${node.text}`;
  if (type.endsWith("class_body") || type === "value_arguments") return isNeedless(node) ? [] : undefined;
  if (type === "modifiers") return children.toSorted((a, b) => compareText(keywordOf(a), keywordOf(b)));
  if (type === "parenthesized_expression") return onlyGroups(node) ? node.namedChildren : undefined;
  if (type === "function_body") return resultOf(node);
  if (type === "string_content") return `"${withoutMargin(node)}`;
  if (type === "," && node.text === "i") return ":if";
  return node.named ? undefined : startsStatement(node);
});

const keywordOf = ({ type, text }: SyntaxNode): string => (type === "annotation" ? "" : text);

/** The grammar's precedence is trusted only for `&&` and `||`. Other brackets count, unless they hold all of a value. */
function onlyGroups({ parent, children }: SyntaxNode): boolean {
  const isOperand = /&&|\|\|/.test(parent?.field("operator")?.type ?? "") && children[1]?.type === "binary_expression";
  return isOperand || HOLDS_A_VALUE.test(parent?.type ?? "");
}

/** An empty body, or empty brackets before a lambda. */
function isNeedless({ type, children, parent }: SyntaxNode): boolean {
  return children.length === 2 && (type !== "value_arguments" || parent?.child("annotated_lambda") !== undefined);
}

/** Where the result's type is written, `{ return a }` is `= a`. */
function resultOf(body: SyntaxNode): SyntaxNode[] | undefined {
  const [only, another] = body.child("block")?.namedChildren ?? [];
  const returned = only?.child("return") ? only.namedChildren[0] : only?.child("throw") && only;
  const value = body.child("=") ? body.children[1] : another ? undefined : returned;
  return value && typeIn(body.parent) ? [marker("result", body.start), value] : undefined;
}

/** A sign at the start of a line may begin a statement, which the grammar joins to the one before. */
function startsStatement(sign: SyntaxNode): string | undefined {
  const { parent } = sign;
  const before = /^(?:[-+[]|::)$/.test(sign.type) ? parent?.children[parent.children.indexOf(sign) - 1] : undefined;
  const gap = before && parent?.text.slice(before.end - parent.start, sign.start - parent.start);
  return gap?.includes("\n") ? `:\n${sign.type}` : undefined;
}

/** Formatters indent a raw string anew when it is trimmed. A template's value would be trimmed along with it. */
function withoutMargin({ text, parent }: SyntaxNode): string {
  const lines = text.split(/\r?\n/);
  const trimmer = parent?.children.length === 2 ? parent.parent?.field("field")?.text : undefined;
  if (trimmer === "trimMargin" && parent?.parent?.parent?.text.endsWith("()"))
    return lines
      .map((line, at) => line.replace(at === lines.length - 1 ? /^\s*(?=\||$)/ : /^\s*(?=\|)/, ""))
      .join("\n");
  if (trimmer !== "trimIndent") return lines.join("\n");
  const margin = lines.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), Infinity);
  return lines.map((line, at) => (at === lines.length - 1 && !line.trim() ? "" : line.slice(margin))).join("\n");
}

/** Where the grammar went wrong, the very text is compared. */
export function kotlinTokens(root: SyntaxNode, text: string, errors: readonly Span[]): Token[] {
  const misread = errors.map(({ start, end }) => ({
    text: `?${text.slice(start, end).replaceAll("\r", "")}`,
    offset: start,
  }));
  const tokens = withTokens(treeTokens(root, rule), misread);
  return errors.length > 0 ? tokens : markLocals(tokens, kotlinLocals(root));
}
