import { definition, type Expr, instance, OUTSIDE, UNKNOWN } from "../../expression.js";
import type { Definition, Span } from "../../facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { CLOSED_TRAITS } from "../prelude.js";
import { derivedTraits, hasAttribute, hasAttributeMacro, type Item } from "./attributes.js";
import { type Context, define, fieldKey } from "./context.js";
import { readExpression } from "./expressions.js";
import { payloadKey } from "./patterns.js";
import { classOf, readType } from "./types.js";

/** Fills in a struct, union or enum: its fields, its variants and what it derives. */
export function readDataType({ node, attributes, inMacro }: Item, index: number, context: Context): void {
  const type = context.facts.definitions[index] as Definition;
  const generics = type.typeParameters?.map((name): Expr => ({ op: "generic", name }));
  const self = instance(definition(index), generics);
  context.names.declare("Self", classOf(self));
  const body = node.field("body");
  if (node.type !== "enum_item") readFields(body, fieldKey, index, context);
  for (const variant of body?.childrenOfType("enum_variant") ?? []) {
    const name = variant.field("name")?.text ?? "";
    const payload = variant.field("body");
    addField(context, index, name, payload ? classOf(self) : self, variant);
    readFields(payload, (field) => payloadKey(name, field), index, context);
    readExpression(variant.field("value"), context);
  }
  const derived = derivedTraits(attributes);
  for (const name of new Set(derived.flatMap((trait) => CLOSED_TRAITS.get(trait) ?? []))) {
    addProvidedMethod(context, index, name, self);
  }
  // A pinned projection has the fields of its struct.
  if (inMacro?.endsWith("pin_project") || hasAttribute(attributes, "pin_project"))
    addProvidedMethod(context, index, "project", self);
  if (inMacro || hasAttributeMacro(attributes) || derived.some((trait) => !CLOSED_TRAITS.has(trait))) type.open = true;
}

/** A method that a standard trait supplies. It has no text, so it is a field that holds a function. */
export function addProvidedMethod(context: Context, parent: number, name: string, self: Expr): void {
  const returns = /^(?:clone|to_owned|default|from|project)$/.test(name)
    ? self
    : name === "deserialize"
      ? UNKNOWN
      : OUTSIDE;
  addField(context, parent, name, { op: "function", parameters: [], returns });
}

export function addField(context: Context, parent: number, name: string, value: Expr, span?: Span): void {
  const { start: parentStart } = context.facts.definitions[parent] as Definition;
  const { start, end } = span ?? { start: parentStart, end: parentStart };
  define(context, { name, kind: "field", parent, value, start, end });
}

function readFields(list: SyntaxNode | undefined, keyOf: (name: string) => string, parent: number, context: Context) {
  for (const field of list?.childrenOfType("field_declaration") ?? []) {
    addField(context, parent, keyOf(field.field("name")?.text ?? ""), readType(field.field("type"), context), field);
  }
  list?.fields("type").forEach((type, position) => {
    addField(context, parent, keyOf(String(position)), readType(type, context), type);
  });
}
