import type { Token } from "../../facts.js";
import { markLocals } from "../../toolkit/meaning/locals.js";
import { marker } from "../../toolkit/meaning/marker.js";
import type { Layout } from "../../toolkit/meaning/tree-tokens.js";
import { treeTokens, withLayout } from "../../toolkit/meaning/tree-tokens.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { each, setOf } from "../../toolkit/words.js";
import { modifiersOf } from "../extract/declarations.js";
import { csharpLocals, isInferredType } from "./locals.js";

const LAYOUT: Layout = {
  dropped: setOf("file_scoped_namespace_declaration preproc_region preproc_endregion preproc_pragma"),
  unwrapped: setOf("parenthesized_expression parenthesized_pattern attribute_list"),
  optionalBraces: setOf(each("if for foreach while do using lock fixed", (word) => `${word}_statement`)),
  separated: setOf("for_statement array_rank_specifier type_argument_list"),
};

const rule = withLayout(LAYOUT, (node) => {
  switch (node.type) {
    case "using_directive":
      return node.child("global") ? undefined : [];
    case "enum_member_declaration_list":
      return numbered(node.namedChildren);
    case "namespace_declaration":
      return node.field("body")?.namedChildren;
    case "modifier":
      return sortedModifiers(node);
    case "raw_string_literal":
      return withoutMargin(node.text);
    case "string_literal":
    case "character_literal":
    case "string_content":
    case "interpolation_format_clause":
      return `"${node.text}`;
    default:
      return isInferredType(node) ? "var" : undefined;
  }
});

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
