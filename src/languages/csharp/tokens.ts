import type { Token } from "../facts.js";
import type { SyntaxNode } from "../toolkit/syntax-node.js";
import { type TokenRule, treeTokens } from "../toolkit/tree-tokens.js";
import { modifiersOf } from "./declarations.js";

const TAKES_ONE_STATEMENT = /^(?:if|for|foreach|while|do|using|lock|fixed)_statement$/;

// Elsewhere the nesting says what a separator does.
const SEPARATOR_COUNTS = new Set(["for_statement", "array_rank_specifier", "type_argument_list"]);

const rule: TokenRule = (node) => {
  switch (node.type) {
    case "using_directive":
      return node.child("global") ? undefined : [];
    case "file_scoped_namespace_declaration":
    case "preproc_region":
    case "preproc_endregion":
    case "preproc_pragma":
    case "preproc_nullable":
      return [];
    case "namespace_declaration":
      return node.field("body")?.namedChildren;
    case "parenthesized_expression":
    case "parenthesized_pattern":
    case "attribute_list":
      return node.namedChildren;
    case "modifier":
      return sortedModifiers(node);
    case "block":
      return isOptionalBlock(node) ? node.namedChildren : undefined;
    case ";":
    case ",":
      return SEPARATOR_COUNTS.has(node.parent?.type ?? "") ? `:${node.type}` : undefined;
    case "raw_string_literal":
      return withoutMargin(node.text);
    case "string_literal":
    case "character_literal":
    case "string_content":
    case "interpolation_format_clause":
      return `"${node.text}`;
    default:
      return undefined;
  }
};

function isOptionalBlock(block: SyntaxNode): boolean {
  return TAKES_ONE_STATEMENT.test(block.parent?.type ?? "") && block.namedChildren.length === 1;
}

/** The first modifier stands for all, in any order. */
function sortedModifiers(modifier: SyntaxNode): string | [] {
  const declaration = modifier.parent as SyntaxNode;
  return declaration.child("modifier") === modifier ? `:${modifiersOf(declaration).sort().join(" ")}` : [];
}

/** The compiler strips from each line the indentation of the closing quotes. */
function withoutMargin(literal: string): string {
  const lines = literal.split("\n");
  const margin = lines.at(-1)?.indexOf('"') ?? 0;
  return lines.map((line, position) => (position === 0 ? line : line.slice(margin))).join("\n");
}

export function csharpTokens(root: SyntaxNode, blanked: readonly Token[]): Token[] {
  const tokens = treeTokens(root, rule);
  return blanked.length === 0 ? tokens : [...tokens, ...blanked].sort((a, b) => a.offset - b.offset);
}
