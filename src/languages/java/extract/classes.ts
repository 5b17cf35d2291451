import { definition, type Expr, instance, lastName } from "../../expression.js";
import type { Definition } from "../../facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import type { Rule, Walker } from "../../toolkit/walk/walker.js";
import { readArguments } from "./calls.js";
import { addImplicitMembers } from "./implicit-members.js";
import { defineLocalClass, isLocal, readLocalBody } from "./local-classes.js";
import { addLombokMembers } from "./lombok.js";
import { accessOf, hasModifier } from "./modifiers.js";
import { declareTypeParameters, readClassType } from "./types.js";

// They bring no members, and an outside base would excuse every missing one.
const EMPTY_BASES = new Set(["Object", "Serializable", "Cloneable", "RandomAccess"]);

// A class that is not abstract must declare all that these ask for.
const ONLY_DEMANDS = new Set(["Comparable", "Runnable", "Closeable", "AutoCloseable", "Externalizable"]);

const BASE_LISTS = ["super_interfaces", "extends_interfaces"];

function readBases(node: SyntaxNode, walker: Walker): Expr[] {
  const interfaces = BASE_LISTS.flatMap((list) => node.child(list)?.child("type_list")?.namedChildren ?? []);
  const isConcrete = node.type !== "interface_declaration" && !hasModifier(node, "abstract");
  const addsNothing = (name = ""): boolean => EMPTY_BASES.has(name) || (isConcrete && ONLY_DEMANDS.has(name));
  return [...(node.field("superclass")?.namedChildren ?? []), ...interfaces]
    .map((base) => readClassType(base, walker, "inherit"))
    .filter((base) => !addsNothing(lastName(base, walker.facts.definitions)));
}

const readClass: Rule = (node, walker) => {
  const [named, body] = [node.field("name"), node.field("body")];
  if (!named || !body) return undefined;
  const local = isLocal(node, walker);
  const index = local ? defineLocalClass(node, walker) : walker.define(describeClass(node, named.text, walker));
  const type = walker.facts.definitions[index] as Definition;
  if (local) walker.declareType(named.text, definition(index));
  // The header sees the type parameters, but not the members.
  const header = walker.inBlock();
  type.typeParameters = declareTypeParameters(node, header);
  type.bases = readBases(node, header);
  header.read(node.field("permits"));
  const inner = header.inType(index);
  inner.read(node.child("modifiers"));
  if (local) readLocalBody(body, inner);
  else inner.readChildren(body);
  addImplicitMembers(node, inner);
  addLombokMembers(node, inner);
  return undefined;
};

function describeClass(node: SyntaxNode, name: string, walker: Walker): Definition {
  const isContract = node.type === "interface_declaration" || node.type === "annotation_type_declaration";
  return {
    name,
    kind: isContract ? "type" : "class",
    start: node.start,
    end: node.end,
    bodyStart: node.field("body")?.start,
    parent: walker.within,
    exported: hasModifier(node, "public"),
    ...accessOf(node),
  };
}

/** A constant with a body is a subclass with one instance, so calls on the enum dispatch to its methods. */
const readEnumConstant: Rule = (node, walker) => {
  const { within: parent } = walker;
  if (parent === undefined) return undefined;
  const [named, body] = [node.field("name") ?? node, node.field("body")];
  const type = definition(parent);
  const local = isLocal(node, walker);
  const value = local ? type : instance(type);
  const index = walker.define({
    name: named.text,
    kind: local ? "field" : "variable",
    start: node.start,
    end: node.end,
    parent,
    static: true,
    ...(body ? { bases: [value] } : { value }),
  });
  walker.read(node.child("modifiers"));
  const list = node.field("arguments");
  if (list) walker.refer("call", type, named, readArguments(list, type, walker));
  if (body) walker.inType(index).readChildren(body);
  return undefined;
};

export const CLASS_RULES: Record<string, Rule> = {
  class_declaration: readClass,
  interface_declaration: readClass,
  enum_declaration: readClass,
  record_declaration: readClass,
  annotation_type_declaration: readClass,
  enum_constant: readEnumConstant,
};
