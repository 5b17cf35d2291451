import type { Token } from "../../facts.js";
import { markLocals } from "../../toolkit/meaning/locals.js";
import { marker } from "../../toolkit/meaning/marker.js";
import { type TokenRule, treeTokens } from "../../toolkit/meaning/tree-tokens.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { modifiersOf } from "../extract/declarations.js";
import { csharpLocals, isInferredType } from "./locals.js";

const TAKES_ONE_STATEMENT = /^(?:if|for|foreach|while|do|using|lock|fixed)_statement$/;

// Elsewhere the nesting says what a separator does.
const SEPARATOR_COUNTS = new Set(["for_statement", "array_rank_specifier", "type_argument_list"]);

const rule: TokenRule = (node) => {
  if (isInferredType(node)) return "var";
  switch (node.type) {
    case "using_directive":
      return node.child("global") ? undefined : [];
    case "file_scoped_namespace_declaration":
    case "preproc_region":
    case "preproc_endregion":
    case "preproc_pragma":
      return [];
    case "enum_member_declaration_list":
      return numbered(node.namedChildren);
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

/** A member without a value counts on from the last one that has one. */
function numbered(members: readonly SyntaxNode[]): SyntaxNode[] {
  let [base, count] = ["0", 0];
  return members.flatMap((member) => {
    if (member.type !== "enum_member_declaration") return [member];
    const value = member.field("value");
    if (!value) return [member, marker(`${base}+${count++}`, member.end - 1)];
    [base, count] = [value.text.replace(/\s/g, ""), 1];
    return [member];
  });
}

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
  const tokens = markLocals(treeTokens(root, rule), csharpLocals(root));
  return blanked.length === 0 ? tokens : [...tokens, ...blanked].sort((a, b) => a.offset - b.offset);
}
