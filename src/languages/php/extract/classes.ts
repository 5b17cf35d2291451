import { definition, type Expr, instance, lastName, member, OUTSIDE, UNKNOWN } from "../../expression.js";
import type { Definition } from "../../facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { type Rule, returning, type Walker } from "../../toolkit/walk/walker.js";
import { DocComment } from "./doc-comments.js";
import { className, namespaceAt, referToClass } from "./names.js";
import { forTypes, isPrivate, lastPart } from "./syntax.js";
import { allOf, arrayOf, readType } from "./types.js";

/** Where a definition stands and who sees it. An anonymous class's members are no symbols. */
export function placeOf(node: SyntaxNode, kind: Definition["kind"], walker: Walker): Omit<Definition, "name"> {
  const { start, end } = node;
  const owner = node.closest(({ type }) => /^(?:enum_)?declaration_list$|^compound_statement$/.test(type));
  const internal = new DocComment(node).texts("internal").length > 0;
  if (!owner || owner.type === "compound_statement") {
    const conditional = owner !== undefined && owner.parent?.type !== "namespace_definition";
    return { kind, start, end, exported: true, namespace: namespaceAt(walker), conditional, internal };
  }
  // A trait's private members become those of each class that uses it.
  const confined = isPrivate(node) && !walker.scope.find("trait");
  return {
    kind: walker.type?.kind === "field" ? "field" : kind,
    start,
    end,
    parent: walker.within,
    confined,
    internal,
  };
}

/** In the order in which PHP looks for a member: traits, the parent, interfaces. */
function readBases(node: SyntaxNode, doc: DocComment, inner: Walker): Expr[] {
  const uses = node.field("body")?.childrenOfType("use_declaration") ?? [];
  const tags = [doc, ...uses.map((use) => new DocComment(use))].flatMap((comment) =>
    ["extends", "implements", "use"].flatMap((tag) => comment.typed(tag, inner).map(({ type }) => type)),
  );
  const clauses = [...uses, ...node.childrenOfType("base_clause"), ...node.childrenOfType("class_interface_clause")];
  const written = clauses.flatMap((clause) =>
    clause.namedChildren
      .filter(({ type }) => type !== "use_list")
      .map((base) => {
        const type = referToClass(base, "inherit", inner);
        if (clause.type === "base_clause") inner.scope.declare("parent", type);
        return tags.find((tag) => lastName(tag, []) === lastName(type, [])) ?? instance(type);
      }),
  );
  // A mixin lends its members without making the class one of its kind.
  const mixins = doc.typed("mixin", inner).map(({ type }) => allOf([type]));
  return [...(clauses.length > 0 ? written : tags), ...mixins];
}

const readClass: Rule = (node, walker) => {
  const [name, body, doc] = [node.field("name")?.text, node.field("body"), new DocComment(node)];
  const place = placeOf(node, node.type === "interface_declaration" ? "type" : "class", walker);
  const anonymous: Definition = { name: "<anonymous>", kind: "field", start: node.start, end: node.end };
  const type: Definition = name ? { name, ...place, bodyStart: body?.start } : anonymous;
  walker.read(node.child("arguments"));
  const index = walker.define(type);
  const inner = walker.inType(index);
  if (node.type === "trait_declaration") inner.scope.declare("trait", OUTSIDE);
  type.typeParameters = doc.declareTemplates(inner);
  type.bases = readBases(node, doc, inner);
  inner.read(node.field("attributes"));
  doc.referToAnnotations(inner);
  // Methods tell the types of the properties that they assign, so those come first.
  for (const property of body?.childrenOfType("property_declaration") ?? []) inner.read(property);
  for (const other of body?.children ?? []) if (other.type !== "property_declaration") inner.read(other);
  doc.defineMagicMembers(inner);
  if (node.type === "enum_declaration") defineEnumMembers(inner);
  type.open = inner.members.some((it) => /^__(?:call|callStatic|get)$/i.test(it.name));
  return definition(index);
};

function defineEnumMembers(inner: Walker): void {
  inner.defineHidden("cases", returning(arrayOf(inner.self)));
  for (const name of ["from", "tryFrom"]) inner.defineHidden(name, returning(inner.self));
  for (const name of ["$name", "$value"]) inner.defineHidden(name, OUTSIDE);
}

/** A property bears its `$`, which keeps it apart from the method of its name. */
const readProperties: Rule = (node, walker) => {
  walker.read(node.field("attributes"));
  const doc = new DocComment(node);
  doc.referToAnnotations(walker);
  const declared = readType(node.field("type"), walker, doc.type("var", walker));
  for (const element of node.childrenOfType("property_element")) {
    const name = element.field("name")?.text ?? "";
    const value: Expr = declared ?? { op: "union", options: [] };
    walker.define({ name, ...placeOf(node, "field", walker), value });
    if (!declared) walker.scope.declare(`untyped ${name}`, value);
    walker.read(element.field("default_value"));
  }
  return void walker.inFunction(undefined).read(node.child("property_hook_list"));
};

const readConstants: Rule = (node, walker) => {
  const elements = node.type === "enum_case" ? [node] : node.childrenOfType("const_element");
  const declared = node.type === "enum_case" ? walker.self : new DocComment(node).type("var", walker);
  walker.read(node.field("attributes"));
  readType(node.field("type"), walker);
  for (const element of elements) {
    const { start, end } = elements.length > 1 ? element : node;
    const [name, initial] = element.namedChildren.filter(({ role }) => role !== "attributes");
    const value = walker.read(initial);
    const place = { ...placeOf(node, "variable", walker), start, end, bodyStart: initial?.start };
    walker.define({ name: name?.text ?? "", ...place, static: true, value: declared ?? value });
  }
  return undefined;
};

/** `Logs::log as write` and `Logs::log insteadof Prints` each give the class a member that stands for a trait's method. */
const readTraitRules: Rule = (node, walker) => {
  const traits = node.namedChildren.filter(({ type }) => type !== "use_list");
  const own = node.parent?.childrenOfType("method_declaration").map((it) => it.field("name")?.text) ?? [];
  for (const clause of node.child("use_list")?.namedChildren ?? []) {
    const [written = clause] = clause.namedChildren;
    const [trait, another] = written.type === "name" ? traits : written.namedChildren.slice(0, 1);
    const named = lastPart(written);
    const method = trait && !another ? member(instance(className(trait.text, walker)), named.text) : undefined;
    if (method) walker.refer("reference", method, named);
    const last = clause.children.at(-1);
    const alias = clause.type === "use_as_clause" && last?.type === "name" ? last : named;
    if (!own.includes(alias.text)) walker.defineHidden(alias.text, method ?? UNKNOWN);
  }
  return undefined;
};

export const CLASS_RULES: Record<string, Rule> = {
  ...forTypes("class_declaration interface_declaration trait_declaration enum_declaration anonymous_class", readClass),
  ...forTypes("const_declaration enum_case", readConstants),
  property_declaration: readProperties,
  use_declaration: readTraitRules,
};
