import { compareText } from "../../../model/collections.js";
import type { Token } from "../../facts.js";
import { withTokens } from "../../toolkit/meaning/directives.js";
import { type LocalRules, localsIn, markLocals, type Role } from "../../toolkit/meaning/locals.js";
import { marker } from "../../toolkit/meaning/marker.js";
import { type Layout, type TokenRule, treeTokens, withLayout } from "../../toolkit/meaning/tree-tokens.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { setOf } from "../../toolkit/words.js";
import { forTypes, lastPart, stringParts } from "../extract/syntax.js";

const LAYOUT: Layout = {
  dropped: setOf("namespace_use_declaration php_end_tag text empty_statement var_modifier"),
  unwrapped: setOf("parenthesized_expression text_interpolation attribute_list attribute_group"),
  separated: setOf("for_statement list_literal"),
};

const LOCALS: LocalRules = {
  functions: setOf("function_definition method_declaration anonymous_function arrow_function"),
  otherNames: setOf("variable_name"),
  roleOf,
  exposed: (text) =>
    /\b(?:compact|extract|get_defined_vars|eval|global|(?:include|require)(?:_once)?)\b|\$[${]/i.test(text)
      ? "all"
      : [],
};

const SYNONYMS: Readonly<Record<string, string>> = { integer: "int", boolean: "bool", double: "float", "<>": "!=" };

/** A variable belongs to its whole function. Callers and the container pass arguments by a parameter's name. */
function roleOf(variable: SyntaxNode): Role {
  const isNamed = variable.closest(({ type }) => type === "formal_parameters" || type === "property_element");
  const isStatic = variable.role === "name" && variable.parent?.type === "scoped_property_access_expression";
  if (isStatic || /^\$(?:this|_[A-Z]+|GLOBALS|http_response_header)$/.test(variable.text)) return undefined;
  let scope: SyntaxNode | undefined;
  for (let outer = variable.parent; outer; outer = outer.parent) if (LOCALS.functions.has(outer.type)) scope = outer;
  return isNamed ? "observed" : scope;
}

const keyword: TokenRule = ({ text }) => `:${SYNONYMS[text.toLowerCase()] ?? text.toLowerCase()}`;

/** The nodes between two markers, in place of brackets that may be written in several ways. */
function between(label: string, { start, end }: SyntaxNode, nodes: readonly SyntaxNode[]): SyntaxNode[] {
  return [marker(`(${label}`, start), ...nodes, marker(`${label})`, end - 1)];
}

const stringTokens: TokenRule = (node) => {
  const parts = stringParts(node);
  if (parts.every((part) => typeof part === "string")) return `'${parts.join("")}'`;
  return between(
    "string",
    node,
    parts.map((part) => (typeof part === "string" ? marker(`'${part}`, node.start) : part)),
  );
};

/** A comma skips an item, unless it is the last. */
const listTokens: TokenRule = (node) => {
  const parts = node.children.filter(({ named, type }) => named || type === "," || type === "=>");
  return between("list", node, parts.at(-1)?.type === "," ? parts.slice(0, -1) : parts);
};

/** Modifiers come in any order, and `public` goes without saying. */
const declarationTokens: TokenRule = (node) => {
  const modifiers = node.children.filter(({ type }) => /(?<!reference)_modifier$/.test(type));
  const words = modifiers.map(({ text }) => text.toLowerCase()).filter((word) => word !== "public" && word !== "var");
  const rest = node.children.filter((child) => !modifiers.includes(child));
  return between([node.type, ...words.sort(compareText)].join(" "), node, rest);
};

/** `else if` is `elseif`, and braces around one statement change nothing. */
function branchesOf(node: SyntaxNode): SyntaxNode[] {
  const [condition, body] = [node.fields("condition"), node.field("body")];
  const statements =
    body && /^(?:compound_statement|colon_block)$/.test(body.type) ? body.namedChildren : node.fields("body");
  const [only, second] = statements;
  if (condition.length === 0 && only?.type === "if_statement" && !second) return branchesOf(only);
  const own = [...condition, ...between(condition.length > 0 ? "then" : "else", body ?? node, statements)];
  return [...own, ...node.fields("alternative").flatMap(branchesOf)];
}

const RULES: Record<string, TokenRule> = {
  ...forTypes("boolean null integer float primitive_type cast_type relative_scope <>", keyword),
  ...forTypes("string encapsed_string heredoc nowdoc", stringTokens),
  ...forTypes("class_declaration method_declaration property_declaration const_declaration", declarationTokens),
  // What a name means is compared apart, so importing one is the same as writing it in full.
  ...forTypes<TokenRule>("qualified_name relative_name", (node) => [lastPart(node)]),
  variable_name: ({ text }) => text,
  php_tag: ({ text }) => (text === "<?=" ? text : []),
  namespace_definition: (node) => node.field("body")?.namedChildren ?? [],
  use_declaration: (node) => node.namedChildren.flatMap((trait) => [marker("use", trait.start), trait]),
  array_creation_expression: (node) => between("array", node, node.namedChildren),
  list_literal: listTokens,
  arguments: (node) => (node.namedChildren.length === 0 && !node.parent?.type.includes("call") ? [] : undefined),
  if_statement: (node) => between("if", node, branchesOf(node)),
  compound_statement: (node) =>
    /^(?:for|foreach|while|do)_statement$/.test(node.parent?.type ?? "") ? node.namedChildren : undefined,
};

const rule = withLayout(LAYOUT, (node) => (node.named || node.type === "<>" ? RULES[node.type]?.(node) : undefined));

/** All that stands outside the tags is sent, spaces too, which the grammar skips. PHP drops one line end after `?>`. */
function outputTokens(root: SyntaxNode, text: string): Token[] {
  const closings = text.includes("?>") ? root.descendants(({ type }) => type === "php_end_tag") : [];
  return [0, ...closings.map(({ start }) => start + 2)].flatMap((offset) => {
    const [written = ""] = text.slice(offset).split(/<\?(?:php|=|\s)/i, 1);
    const sent = written.replace(offset === 0 ? /^#!.*\n/ : /^\n/, "");
    return sent === "" ? [] : [{ text: `>${sent}`, offset }];
  });
}

export function phpTokens(root: SyntaxNode, text: string): Token[] {
  return withTokens(markLocals(treeTokens(root, rule), localsIn(root, LOCALS)), outputTokens(root, text));
}
