import type { Token } from "../../facts.js";
import { markLocals } from "../../toolkit/meaning/locals.js";
import { treeTokens } from "../../toolkit/meaning/tree-tokens.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { attributeName, derivedTraits, type Item, itemsIn, marksTest } from "../extract/attributes.js";
import { itemBlocksOf } from "../extract/item-lists.js";
import type { MacroArguments } from "../extract/macro-arguments.js";
import { rustLocals, withoutInferredType } from "./locals.js";

const NOTHING: readonly SyntaxNode[] = [];

const LEAVES_BLOCK = new Set(["return_expression", "break_expression", "continue_expression"]);

/** Equal before and after `rustfmt`. */
export function rustTokens(root: SyntaxNode, macros: MacroArguments): Token[] {
  const headersInTests = new Set(testHeaders(root, false));
  const tokens = treeTokens(root, (node) => (headersInTests.has(node) ? withoutHeader(node) : normalise(node, macros)));
  return markLocals(tokens, rustLocals(root));
}

function normalise(node: SyntaxNode, macros: MacroArguments): string | readonly SyntaxNode[] | undefined {
  const { parent } = node;
  switch (node.type) {
    case "use_declaration":
    case "extern_crate_declaration":
    case "empty_statement":
      return NOTHING;
    case "let_declaration":
      return withoutInferredType(node);
    case "mod_item":
      return node.field("body") ? undefined : NOTHING;
    case "visibility_modifier":
      return parent?.parent?.type === "source_file" ? NOTHING : `:${node.text.replace(/\s+/g, "")}`;
    case "impl_item":
      return isPlainImpl(node) ? withoutHeader(node) : undefined;
    case "attribute_item":
    case "inner_attribute_item":
      return normaliseAttribute(node);
    case "string_literal":
      return parent?.type === "extern_modifier" && node.text === '"C"' ? NOTHING : node.text;
    case "raw_string_literal":
    case "lifetime":
    case "label":
      return node.text;
    case "extern_modifier":
      return `:extern ${node.child("string_literal")?.text ?? '"C"'}`;
    case "parenthesized_expression":
      return node.namedChildren;
    case "block":
      return parent?.type === "match_arm" || parent?.type === "closure_expression" ? loneExpression(node) : undefined;
    case "expression_statement":
      return LEAVES_BLOCK.has(node.children[0]?.type ?? "") ? node.namedChildren : undefined;
    case "or_pattern":
      return node.children[0]?.type === "|" ? node.namedChildren : undefined;
    case "token_tree":
      return parent?.type === "macro_invocation" ? normaliseArguments(node, parent, macros) : undefined;
    case ",":
      return isLoose(parent) && parent?.children.at(-2) !== node ? ":," : NOTHING;
    case ";":
      return isLoose(parent) || parent?.type === "array_expression" ? ":;" : NOTHING;
    default:
      return undefined;
  }
}

/** In plain tokens, no nesting says what the separators say. */
function isLoose(node: SyntaxNode | undefined): boolean {
  return node?.type.startsWith("token_") ?? false;
}

function normaliseArguments(tokens: SyntaxNode, call: SyntaxNode, macros: MacroArguments): SyntaxNode[] | undefined {
  const code = macros.asCode(tokens);
  if (code) return [code];
  if (itemBlocksOf(call, macros).length === 0) return undefined;
  return tokens.children.map((child) => (child.text.startsWith("{") ? macros.asCode(child) : undefined) ?? child);
}

function normaliseAttribute(node: SyntaxNode): string | readonly SyntaxNode[] | undefined {
  const attribute = node.child("attribute");
  const name = attribute && attributeName(attribute);
  if (name === "doc" && attribute?.field("value")) return NOTHING;
  // `rustfmt` merges derives that follow each other.
  const derived = attribute?.field("arguments");
  return name === "derive" && derived && derivedTraits([node]).length > 0 ? derived.namedChildren : undefined;
}

/** `rustfmt` adds and drops the braces around the one expression of a closure or an arm. */
function loneExpression(block: SyntaxNode): SyntaxNode[] | undefined {
  const [only, second] = block.namedChildren;
  if (!only || second || only.type === "let_declaration") return undefined;
  if (only.type !== "expression_statement") return [only];
  return !only.child(";") || LEAVES_BLOCK.has(only.children[0]?.type ?? "") ? only.namedChildren : undefined;
}

/** `impl Point { … }` says nothing that the ids of its members do not. */
function isPlainImpl(node: SyntaxNode): boolean {
  return node.children.length === 3 && node.field("type")?.type === "type_identifier";
}

function withoutHeader(node: SyntaxNode): readonly SyntaxNode[] {
  return node.field("body")?.namedChildren ?? NOTHING;
}

/** The `#[cfg(test)] mod tests` and the like around test symbols, which would otherwise count as the file's own code. */
function testHeaders(list: SyntaxNode, inTest: boolean): SyntaxNode[] {
  return itemsIn(list).flatMap((item: Item) => {
    const { node, attributes } = item;
    if (!/^(?:mod_item|impl_item|use_declaration)$/.test(node.type)) return [];
    const isTest = inTest || marksTest(attributes);
    const body = node.type === "mod_item" ? node.field("body") : undefined;
    const own = isTest ? [node, ...attributes.flatMap((attribute) => attribute.parent ?? [])] : [];
    return body ? [...own, ...testHeaders(body, isTest)] : own;
  });
}
