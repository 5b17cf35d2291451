import { type Expr, member, moduleOf } from "../../expression.js";
import type { Facts } from "../../facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { skip } from "../../toolkit/walk/rules.js";
import type { Rule, Walker } from "../../toolkit/walk/walker.js";

/** The identifiers of a dotted name. */
export function partsOf(node: SyntaxNode | undefined): SyntaxNode[] {
  if (node?.type === "identifier" || node?.type === "type_identifier") return [node];
  return node?.type.startsWith("scoped_") ? node.children.flatMap(partsOf) : [];
}

function dottedNameIn(declaration: SyntaxNode | undefined): SyntaxNode[] {
  return declaration?.children.flatMap(partsOf) ?? [];
}

export function isCapitalised(text: string): boolean {
  return /^\p{Lu}/u.test(text);
}

/**
 * A name that starts with its package. The package is taken to end at the first capital; one that
 * goes on is still found, as a child of the shorter one.
 */
export function qualifiedName(parts: readonly SyntaxNode[]): Expr {
  const texts = parts.map((part) => part.text);
  const capital = texts.findIndex(isCapitalised);
  const length = capital < 0 ? texts.length - 1 : capital;
  return texts.slice(length).reduce(member, moduleOf(texts.slice(0, length).join(".")));
}

const readImport: Rule = (node, walker) => {
  const parts = dottedNameIn(node);
  return addImport(parts, node.child("asterisk") ? undefined : parts.at(-1), walker);
};

/** @param alias What the file calls it. Without one, all its members are imported. */
export function addImport(parts: readonly SyntaxNode[], alias: SyntaxNode | undefined, walker: Walker): undefined {
  const last = parts.at(-1);
  if (!last) return undefined;
  const isPackage = !alias && !parts.some((part) => isCapitalised(part.text));
  const value = isPackage ? moduleOf(parts.map((part) => part.text).join(".")) : qualifiedName(parts);
  const wildcard = { value, offset: last.start, visible: "inside" } as const;
  if (alias) walker.facts.bindings.push({ ...wildcard, name: alias.text });
  else walker.facts.wildcards.push(wildcard);
  for (let at = parts.length - 1, step = value; step.op === "member"; at--, step = step.of) {
    walker.refer("import", step, parts[at] as SyntaxNode);
  }
  return undefined;
}

export function packageOf(root: SyntaxNode): SyntaxNode[] {
  return dottedNameIn(root.child("package_declaration"));
}

/** The file's own package comes before all imports on demand, and the first parts of package names after them. */
export function importPackages(parts: readonly SyntaxNode[], facts: Facts): void {
  const own = parts.map((part) => part.text).join(".");
  for (const definition of facts.definitions) if (definition.parent === undefined) definition.namespace = own;
  facts.wildcards.unshift({ value: moduleOf(own), offset: 0, visible: "inside" });
  if (own !== "") facts.wildcards.push({ value: moduleOf(""), offset: 0, visible: "inside" });
}

export const IMPORT_RULES: Record<string, Rule> = {
  import_declaration: readImport,
  package_declaration: skip,
  module_declaration: skip,
};
