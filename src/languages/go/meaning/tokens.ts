import { sortedUnique } from "../../../model/collections.js";
import type { Token } from "../../facts.js";
import { markLocals } from "../../toolkit/meaning/locals.js";
import { marker } from "../../toolkit/meaning/marker.js";
import type { Layout } from "../../toolkit/meaning/tree-tokens.js";
import { treeTokens, withLayout } from "../../toolkit/meaning/tree-tokens.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { setOf } from "../../toolkit/words.js";
import { specsOf } from "../extract/declarations.js";
import { importSpecs } from "../extract/imports.js";
import { goLocals, shortDeclaration } from "./locals.js";

const LAYOUT: Layout = {
  dropped: setOf("import_declaration empty_statement"),
  unwrapped: setOf("parenthesized_expression parenthesized_type statement_list"),
};

export function tokensOf(root: SyntaxNode, directives: readonly Token[]): Token[] {
  // Importing a package for its side effects is behaviour, though no name shows it.
  const blank = importSpecs(root).filter((spec) => spec.field("name")?.text === "_");
  const effects = sortedUnique(blank.map((spec) => `import ${spec.field("path")?.text}`));
  const code = markLocals(treeTokens(root, withLayout(LAYOUT, normalForm)), goLocals(root));
  return [...effects.map((text) => ({ text, offset: 0 })), ...directives, ...code].sort((a, b) => a.offset - b.offset);
}

function normalForm(node: SyntaxNode): string | SyntaxNode[] | undefined {
  switch (node.type) {
    case "type_declaration":
    case "var_declaration":
      return specsOf(node);
    case "var_spec":
    case "short_var_declaration":
      return shortDeclaration(node);
    case "const_declaration":
      return constantsOf(node);
    case "parameter_list":
      return loneResult(node);
    case "interface_type":
      return node.namedChildren.length === 0 ? "any" : undefined;
    case "for_clause":
      if (!node.field("initializer") && !node.field("update")) return node.namedChildren;
      return node.namedChildren.flatMap((part) => [marker(part.role ?? "", part.start), part]);
    case "interpreted_string_literal":
      return `"${node.text.slice(1, -1).replaceAll(/\\(.)/g, (sequence, code) => (code === '"' ? code : sequence))}`;
    case "raw_string_literal":
      return `"${node.text.slice(1, -1).replaceAll("\\", "\\\\").replaceAll("\n", "\\n")}`;
    case "int_literal":
    case "float_literal":
    case "imaginary_literal":
      return node.text.toLowerCase().replaceAll("_", "").replace(/^0o/, "0");
    default:
      return undefined;
  }
}

/** Where `iota` counts, a constant's place in its group is part of its value. */
function constantsOf(declaration: SyntaxNode): SyntaxNode[] {
  let counts = false;
  return specsOf(declaration).flatMap((spec, position) => {
    const value = spec.field("value");
    if (value) counts = /\biota\b/.test(value.text);
    return counts ? [spec, marker(`iota ${position}`, spec.end - 1)] : [spec];
  });
}

/** gofmt drops the brackets around a single unnamed result. */
function loneResult(list: SyntaxNode): SyntaxNode[] | undefined {
  const [only, second] = list.namedChildren;
  return list.role === "result" && !second && !only?.field("name") ? (only?.namedChildren ?? []) : undefined;
}
