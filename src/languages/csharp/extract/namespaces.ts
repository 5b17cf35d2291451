import { remember } from "../../../model/collections.js";
import { type Expr, first, member, moduleOf } from "../../expression.js";
import type { Wildcard } from "../../facts.js";
import { inNamespace, outwardsFrom } from "../../toolkit/modules/namespaces.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { skip } from "../../toolkit/walk/rules.js";
import type { Rule, Walker } from "../../toolkit/walk/walker.js";
import { GLOBAL_USINGS, typesOf } from "../modules/specifiers.js";
import { declareLocalFunctions } from "./statements.js";
import { identifierOf, partsOf } from "./types.js";

const fileScoped = new WeakMap<SyntaxNode, SyntaxNode | undefined>();

function dottedName(node: SyntaxNode | undefined): string[] {
  return partsOf(node).map((part) => identifierOf(part).text);
}

/** The namespace that a node stands in. */
export function namespaceOf(node: SyntaxNode): string {
  const parts: string[][] = [];
  for (let outer = node.parent; outer; outer = outer.parent) {
    const root = outer;
    const declaration = outer.parent
      ? outer
      : remember(fileScoped, root, () => root.child("file_scoped_namespace_declaration"));
    if (declaration?.type.endsWith("namespace_declaration") && declaration.start < node.start) {
      parts.unshift(dottedName(declaration.field("name")));
    }
  }
  return parts.flat().join(".");
}

function wildcard(value: Expr, offset: number): Wildcard {
  return { value, offset, visible: "inside" };
}

/** Names are sought in the file's namespaces from the innermost outwards, then in its `using`s, then in the project's. */
const readFile: Rule = (node, walker) => {
  const { facts } = walker;
  const statements = node.childrenOfType("global_statement").flatMap((statement) => statement.children);
  declareLocalFunctions(statements, walker);
  walker.readChildren(node);
  const declared = new Set(facts.definitions.flatMap(({ namespace }) => (namespace ? [namespace] : [])));
  const around = new Set([...declared].flatMap(outwardsFrom));
  const innermostFirst = [...around.add("")].sort((a, b) => b.length - a.length);
  facts.wildcards = [
    ...innermostFirst.map((namespace) => wildcard(moduleOf(namespace), 0)),
    ...facts.wildcards,
    wildcard(moduleOf(GLOBAL_USINGS), 0),
  ];
  return undefined;
};

const readUsing: Rule = (node, walker) => {
  const alias = node.field("name");
  const target = node.namedChildren.at(-1);
  const parts = partsOf(target);
  if (!target || parts.length === 0) return undefined;
  const path = dottedName(target).join(".");
  const starts = outwardsFrom(target.text.startsWith("global::") ? "" : namespaceOf(node));
  if (!alias && !node.child("static")) {
    const candidates = starts.map((start) => moduleOf(typesOf(inNamespace(start, path))));
    walker.facts.wildcards.push(wildcard(firstOf(candidates), target.start));
    return undefined;
  }
  const last = identifierOf(parts.at(-1) as SyntaxNode);
  const value = importedType(parts, starts, walker);
  const isShared = node.child("global") !== undefined && (alias !== undefined || !path.startsWith("System."));
  const entry = { value, offset: last.start, visible: isShared ? "both" : "inside" } as const;
  if (alias) walker.facts.bindings.push({ ...entry, name: alias.text });
  else walker.facts.wildcards.push(entry);
  return undefined;
};

/** A `using` names its target without the help of other `using`s, from each namespace around it in turn. */
function importedType(parts: readonly SyntaxNode[], starts: readonly string[], walker: Walker): Expr {
  const identifiers = parts.map(identifierOf);
  const [head, ...rest] = identifiers.map(({ text }) => text);
  const root = head === "System" ? moduleOf(head) : firstOf(starts.map((start) => member(moduleOf(start), head ?? "")));
  const value = rest.reduce(member, root);
  return walker.refer("import", value, identifiers.at(-1) as SyntaxNode);
}

function firstOf(options: Expr[]): Expr {
  return options.length > 1 ? first(...options) : (options[0] as Expr);
}

export const NAMESPACE_RULES: Record<string, Rule> = {
  compilation_unit: readFile,
  using_directive: readUsing,
  namespace_declaration: (node, walker) => void walker.read(node.field("body")),
  file_scoped_namespace_declaration: skip,
  extern_alias_directive: skip,
};
