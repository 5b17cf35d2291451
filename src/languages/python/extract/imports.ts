import { type Expr, member, moduleOf, name } from "../../expression.js";
import { SyntaxNode } from "../../toolkit/syntax-node.js";
import { STAR_SUFFIX } from "../modules/specifiers.js";
import type { Scope } from "../values/scope.js";
import { parts, stringValue } from "./syntax.js";
import { bind } from "./targets.js";

const CATCHES_IMPORT_ERROR = /\b(?:ImportError|ModuleNotFoundError|(?:Base)?Exception)\b/;

export function readImport(node: SyntaxNode, scope: Scope): void {
  const optional = isFailureCaught(node);
  for (const { path, alias } of importedNames(node)) {
    const specifier = specifierOf(path);
    const whole = moduleOf(specifier, optional);
    scope.file.refer("import", whole, path.start);
    const [top = specifier] = specifier.split(".", 1);
    bindImport(alias ?? top, alias ? whole : moduleOf(top, optional), path, scope);
  }
}

export function readFromImport(node: SyntaxNode, scope: Scope): void {
  const { file } = scope;
  const source = node.field("module_name");
  if (!source) return;
  const specifier = specifierOf(source);
  const from = moduleOf(specifier, isFailureCaught(node));
  if (node.child("wildcard_import")) {
    file.refer("import", from, source.start);
    file.facts.wildcards.push({ value: moduleOf(specifier + STAR_SUFFIX), offset: source.start, visible: "both" });
  }
  for (const { path, alias } of importedNames(node)) {
    const value = member(from, path.text);
    file.refer("import", value, path.start);
    bindImport(alias ?? path.text, value, path, scope);
  }
}

/** The entries of `__all__` are uses of those names: one that is gone breaks every star import. */
export function readExportList(list: SyntaxNode, { file }: Scope): void {
  for (const entry of parts(list)) {
    const content = entry.child("string_content");
    if (!content || !/^\w+$/.test(stringValue(entry) ?? "")) continue;
    file.refer("import", name(content.text), content.start);
    file.facts.advertised ??= [];
    file.facts.advertised.push(content.text);
    file.unquoted.set(
      entry,
      new SyntaxNode("identifier", undefined, true, content.start, content.end, list, file.text),
    );
  }
}

/** Whether the import stands directly in a `try` that goes on without it. */
function isFailureCaught(statement: SyntaxNode): boolean {
  const block = statement.parent;
  if (block?.role !== "body" || block.parent?.type !== "try_statement") return false;
  return block.parent.childrenOfType("except_clause").some((handler) => {
    const types = handler.fields("value");
    const catches = types.length === 0 || types.some(({ text }) => CATCHES_IMPORT_ERROR.test(text));
    return catches && !handler.child("block")?.child("raise_statement");
  });
}

function importedNames(statement: SyntaxNode): { path: SyntaxNode; alias: string | undefined }[] {
  return statement
    .fields("name")
    .map((node) => ({ path: node.field("name") ?? node, alias: node.field("alias")?.text }));
}

function specifierOf(node: SyntaxNode): string {
  return node.text.replace(/[\s\\]/g, "");
}

function bindImport(local: string, value: Expr, at: SyntaxNode, scope: Scope): void {
  const { file } = scope;
  if (scope.kind === "module") {
    file.globals.add(local);
    file.facts.bindings.push({ name: local, value, offset: at.start, visible: "both" });
  } else {
    file.aliases.add(value);
    bind(local, value, at, scope);
  }
}
