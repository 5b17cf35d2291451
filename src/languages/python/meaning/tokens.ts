import type { Token } from "../../facts.js";
import { markLocals } from "../../toolkit/meaning/locals.js";
import { marker } from "../../toolkit/meaning/marker.js";
import { treeTokens } from "../../toolkit/meaning/tree-tokens.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { finalName, parts, stringValue } from "../extract/syntax.js";
import { withoutLocalAnnotation } from "./annotations.js";
import { pythonLocals } from "./locals.js";

const CLAUSES = new Set(["elif_clause", "else_clause", "except_clause", "finally_clause", "case_clause"]);

const TUPLES = new Set(["tuple", "expression_list", "pattern_list", "tuple_pattern"]);

const IMPORTS = new Set(["import_statement", "import_from_statement"]);

/**
 * A block has no closing bracket, so an end marker would fall inside its last definition. Each
 * statement is led by its depth instead, which says as much as the indentation does.
 */
export function tokensOf(root: SyntaxNode, unquoted: ReadonlyMap<SyntaxNode, SyntaxNode>): Token[] {
  const top = marker("module", 0);
  top.append(root);
  const tokens = treeTokens(top, (node) => {
    const code = unquoted.get(node);
    if (code) return [code];
    if (node.type === "module" || node.type === "block") return statementsOf(node);
    if (CLAUSES.has(node.type)) return [depthMarker(node), ...node.children];
    if (TUPLES.has(node.type)) return tupleParts(node);
    if (node.type === "decorated_definition" || node.child("block")) return node.children.filter(isNoEmptyBaseList);
    return normalForm(node);
  });
  return markLocals(tokens, pythonLocals(root));
}

function normalForm(node: SyntaxNode): string | SyntaxNode[] | undefined {
  switch (node.type) {
    case "assignment":
      return withoutLocalAnnotation(node);
    case "line_continuation":
      return [];
    case "type":
    case "parenthesized_expression":
    case "with_clause":
    case "with_item":
      return parts(node);
    case "import_from_statement":
      return node.children.filter(({ type }) => type !== "(" && type !== ")");
    case "subscript":
    case "type_parameter":
      // `table[a,]` is indexed by a tuple.
      return node.child(",") ? [...node.children, marker("by tuple", node.end - 1)] : node.children;
    // The grammar has two spellings for each of these in an annotation, and brackets decide between them.
    case "generic_type":
    case "member_type":
    case "union_type":
      return node.children;
    case "attribute":
    case "binary_operator":
      return (node.child(".") ?? node.child("|")) && isInAnnotation(node) ? node.children : undefined;
    case "interpolation":
      return node.child("=") ? node.text : undefined;
    case "string":
    case "concatenated_string":
      return stringParts(node);
    case "integer":
    case "float":
      return normalNumber(node.text);
    case "format_specifier":
      return [marker(node.text.replace(/\{[^{}]*\}/g, "{}"), node.start), ...parts(node)];
    default:
      return undefined;
  }
}

function statementsOf(block: SyntaxNode): SyntaxNode[] {
  // A `try` around an import asks whether it is installed.
  const isProbe = block.parent?.type === "try_statement";
  return parts(block)
    .filter((statement) => !doesNothing(statement) && (isProbe || !onlyBinds(statement)))
    .flatMap((statement) => [depthMarker(statement), statement]);
}

/** Counts from the outermost function, or else from the nearest class, so that a moved definition stays equal. */
function depthMarker(statement: SyntaxNode): SyntaxNode {
  let depth = 0;
  let settled: number | undefined;
  for (let node = statement.parent; node; node = node.parent) {
    if (node.type === "block") depth++;
    else if (node.type === "function_definition") settled = depth;
    else if (node.type === "class_definition") settled ??= depth - 1;
  }
  // A decorator may be a route, which is a symbol of its own.
  return marker(`depth ${settled ?? depth}`, (statement.field("definition") ?? statement).start);
}

function isInAnnotation({ parent }: SyntaxNode): boolean {
  if (!parent || parent.type === "block" || parent.type === "call") return false;
  return parent.type === "type" || isInAnnotation(parent);
}

/** Docstrings, and the statements that they may replace in an empty body. */
function doesNothing(statement: SyntaxNode): boolean {
  if (statement.type !== "expression_statement") return statement.type === "pass_statement";
  const isText = (node: SyntaxNode): boolean =>
    node.type === "concatenated_string" ? parts(node).every(isText) : stringValue(node) !== undefined;
  return parts(statement).every((node) => node.type === "ellipsis" || isText(node));
}

function onlyBinds(statement: SyntaxNode): boolean {
  if (statement.type === "import_statement") return !statement.fields("name").some(isForSideEffects);
  if (statement.type !== "if_statement") return statement.type === "import_from_statement";
  if (finalName(statement.field("condition")) !== "TYPE_CHECKING" || statement.field("alternative")) return false;
  return parts(statement.field("consequence")).every((inner) => IMPORTS.has(inner.type) || doesNothing(inner));
}

/** `import app.signals`, when the file never names that module again. */
function isForSideEffects(name: SyntaxNode): boolean {
  if (!name.child(".")) return false;
  let root = name;
  while (root.parent) root = root.parent;
  return root.text.indexOf(name.text) === root.text.lastIndexOf(name.text);
}

function isNoEmptyBaseList(node: SyntaxNode): boolean {
  return node.role !== "superclasses" || parts(node).length > 0;
}

function tupleParts(node: SyntaxNode): SyntaxNode[] {
  const items = parts(node);
  const isGroup = items.length === 1 && !node.child(",");
  if (isGroup || node.parent?.type === "delete_statement") return items;
  return [marker("tuple", node.start), ...items, marker("end", node.end - 1)];
}

function normalNumber(text: string): string {
  const digits = text.toLowerCase().replaceAll("_", "");
  return digits
    .replace(/^\./, "0.")
    .replace(/\.(?!\d)/, ".0")
    .replace("e+", "e");
}

/** The same for every way of quoting and splitting one string. */
function stringParts(node: SyntaxNode): SyntaxNode[] {
  const pieces: SyntaxNode[] = [];
  let text = "";
  const flush = (offset: number): void => {
    pieces.push(marker(`"${text}`, offset));
    text = "";
  };
  for (const literal of node.type === "string" ? [node] : parts(node)) {
    const prefix = literal.child("string_start")?.text.toLowerCase() ?? "";
    if (pieces.length === 0) pieces.push(marker(/[bt]/.exec(prefix)?.[0] ?? "str", node.start));
    for (const part of literal.children) {
      if (part.type === "string_content") text += normalContent(part.text, prefix);
      if (part.type !== "interpolation") continue;
      flush(part.start);
      pieces.push(part);
    }
  }
  flush(node.end - 1);
  return pieces;
}

function normalContent(content: string, prefix: string): string {
  const text = /[ft]/.test(prefix) ? content.replace(/([{}])\1/g, "$1") : content;
  if (prefix.includes("r")) return text.replaceAll("\\", "\\\\");
  return text.replace(/\\(x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|.)/gs, (sequence, code: string) => {
    if (code === "'" || code === '"') return code;
    if (code.length > 1) return `\\${code.charAt(0)}${code.slice(1).toLowerCase()}`;
    if (code === "\n" || code === "n") return code === "n" ? "\n" : "";
    return /[\\abfrtvN0-7]/.test(code) ? sequence : `\\${sequence}`;
  });
}
