import type { Facts, Token } from "../../facts.js";
import { withTokens } from "../../toolkit/meaning/directives.js";
import { type Locals, markLocals } from "../../toolkit/meaning/locals.js";
import { enclosed, marker } from "../../toolkit/meaning/marker.js";
import { type TokenRule, treeTokens, withLayout } from "../../toolkit/meaning/tree-tokens.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { setOf } from "../../toolkit/words.js";
import { visibilityOf } from "../extract/methods.js";
import { variablesOf } from "../extract/variables.js";
import { isMethod, literalOf, statementsOf } from "../syntax.js";
import { heredocParts, stringParts } from "./strings.js";

const LAYOUT = {
  dropped: setOf("empty_statement"),
  unwrapped: setOf("body_statement block_body then"),
  separated: setOf("block_parameters"),
};

/** `a if b` is `if b then a end`, unless the test makes a local that `a` would then not see. */
function readBranch(node: SyntaxNode): SyntaxNode[] | undefined {
  const [test, taken] = [node.field("condition"), node.field("consequence") ?? node.field("body")];
  if (/[^=!<>]=[^=~>]|\(\?<| in /.test(test?.text ?? "")) return undefined;
  return enclosed(node.type.replace("_modifier", ""), node, [test, taken, node.field("alternative")]);
}

function readPair(node: SyntaxNode): SyntaxNode[] {
  const [key = node, value] = [node.field("key"), node.field("value")];
  const isLabel = node.child(":") !== undefined;
  const name = key.type === "hash_key_symbol" ? key.text : literalOf(key);
  const isSymbol = name?.includes("\\") === false && (isLabel || key.type.endsWith("symbol"));
  return enclosed("pair", node, isSymbol ? [marker(`:${name}`, key.start), value ?? key] : node.children);
}

const ownRule: TokenRule = (node) => {
  const { type, namedChildren: parts, parent } = node;
  switch (type) {
    case "string":
    case "bare_string":
    case "chained_string":
      return stringParts(node);
    case "simple_symbol":
    case "bare_symbol":
    case "delimited_symbol":
      if (/^[^\\]+$/.test(literalOf(node) ?? "")) return `::${literalOf(node)}`;
      return [marker("symbol", node.start), ...stringParts(node)];
    case "regex":
      // The grammar makes the flags part of the closing delimiter.
      return enclosed(`regex ${node.children.at(-1)?.text.slice(1)}`, node, parts);
    case "heredoc_beginning":
      return parts[0] && heredocParts(node, parts[0]);
    case "integer":
      return node.text.replaceAll("_", "");
    case "array":
    case "string_array":
    case "symbol_array":
      return enclosed("array", node, parts);
    case "block":
    case "do_block":
      return enclosed("block", node, parts);
    case "argument_list":
    case "method_parameters":
    case "lambda_parameters":
      // `super()` passes nothing, where `super` passes everything on.
      return parts.length > 0 || parent?.field("method")?.type === "super" ? enclosed("list", node, parts) : [];
    case "parenthesized_statements":
      return parts.length === 1 && !/^(?:range|.*modifier)$/.test(parts[0]?.type ?? "") ? parts : undefined;
    case "if":
    case "unless":
    case "if_modifier":
    case "unless_modifier":
      return readBranch(node);
    case "pair":
      return readPair(node);
    case "return": {
      const [value, second] = node.child("argument_list")?.namedChildren ?? [];
      const method = parent?.parent;
      const isLast = method && isMethod(method) && statementsOf(method).at(-1) === node;
      return isLast && value && !second && !/splat|pair/.test(value.type) ? [value] : undefined;
    }
    default:
      return undefined;
  }
};

const rule = withLayout(LAYOUT, ownRule);

/** Callers see the name of a keyword parameter, `{ name: }` makes a key of it, and `binding` shows them all. */
function localsOf(facts: Facts): Locals {
  const isObserved = (place: SyntaxNode): boolean =>
    place.type !== "identifier" || (place.role === "name" && place.parent?.type === "keyword_parameter");
  const isExposed = (place: SyntaxNode | undefined): boolean =>
    /\b(?:binding|\w*eval|local_variables)\b|\(\?<\w/.test(place?.closest(isMethod)?.text ?? "binding");
  const hidden = [...variablesOf(facts).values()].filter(
    ({ places }) => !places.some(isObserved) && !isExposed(places[0]),
  );
  return new Map(hidden.flatMap(({ places }) => places.map(({ start }) => [start, places[0]?.start ?? start])));
}

/** A method or accessor that moves below `private` changes, although its own text does not. */
export function rubyTokens(root: SyntaxNode, facts: Facts): Token[] {
  const defining = root.outermost(
    (node) => isMethod(node) || /^(?:attr|def|alias)/.test(node.field("method")?.text ?? ""),
  );
  const visibility = defining.map((node) => ({ text: `: ${visibilityOf(node)}`, offset: node.start }));
  const restricted = visibility.filter(({ text }) => text !== ": public");
  return withTokens(markLocals(treeTokens(root, rule), localsOf(facts)), restricted);
}
