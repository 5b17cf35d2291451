import {
  AWAITED_MEMBER,
  builtin,
  definition,
  type Expr,
  instance,
  lastName,
  OUTSIDE,
  UNKNOWN,
} from "../../expression.js";
import type { Definition } from "../../facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { CLOSED_TRAITS } from "../prelude.js";
import { hasAttributeMacro, type Item } from "./attributes.js";
import { type Context, define, isDeclaredHere } from "./context.js";
import { addField, addProvidedMethod } from "./data-types.js";
import { lastSegment, pathOf, spell } from "./paths.js";
import { classOf, readGenerics, readType } from "./types.js";

/** Defines the extension that holds the members of an `impl`, and declares `Self` for them. */
export function openImpl({ node, start, attributes }: Item, context: Context): number {
  const { references } = context.facts;
  const referencesBefore = references.length;
  readGenerics(node, context);
  const written = node.field("type") as SyntaxNode;
  // The block is part of its type, so naming that type makes no edge.
  const value = readType(written, context, "import");
  const named = value.op === "first" ? value.options[0] : value;
  const type = named?.op === "instance" && !isContainer(named) ? named : undefined;
  const trait = node.field("trait");
  const extension: Definition = {
    name: (type && lastName(type, [])) ?? written.text.replace(/\s+/g, " "),
    kind: "extension",
    start,
    end: node.end,
    extends: type?.type,
    typeParameters: type?.typeArguments?.map((argument) => (argument.op === "generic" ? argument.name : "")),
    bases: trait && basesFrom(trait, context),
    test: context.isTest,
  };
  if (!trait && hasAttributeMacro(attributes)) markOpen(extension);
  const index = define(context, extension);
  context.names.declare("Self", classOf(type ? instance(definition(index), type.typeArguments) : value));
  context.implementing = trait && { typeName: spell(pathOf(written).segments), type: value };
  // The header lies in no symbol, so in a test module it would count as a use by the file itself.
  if (context.isTest) references.length = referencesBefore;
  return index;
}

/** Adds what implementing a standard trait gives beyond the members written in the block. */
export function closeImpl(node: SyntaxNode, index: number, context: Context): void {
  const trait = traitName(node);
  if (trait === undefined || isDeclaredHere(trait, context)) return;
  const { definitions } = context.facts;
  const extension = definitions[index] as Definition;
  const members = new Map(definitions.slice(index + 1).map(({ name, value }) => [name, value ?? UNKNOWN]));
  for (const name of CLOSED_TRAITS.get(trait) ?? []) {
    if (!members.has(name) && name !== "from" && name !== "fmt")
      addProvidedMethod(context, index, name, instance(definition(index)));
  }
  if (trait === "Deref") extension.bases = [members.get("Target") ?? UNKNOWN];
  else if (trait === "Iterator") extension.bases = [builtin("__Items", members.get("Item") ?? UNKNOWN)];
  else if (trait === "Future") addField(context, index, AWAITED_MEMBER, members.get("Output") ?? UNKNOWN);
}

/** The type may have members that a macro made. */
export function markOpen(holder: Definition): void {
  holder.bases = [...(holder.bases ?? []), holder.kind === "extension" ? UNKNOWN : OUTSIDE];
}

function traitName(impl: SyntaxNode): string | undefined {
  const trait = impl.field("trait");
  return trait && lastSegment(pathOf(trait));
}

function basesFrom(trait: SyntaxNode, context: Context): Expr[] {
  const value = readType(trait, context, "inherit");
  const name = lastSegment(pathOf(trait));
  return CLOSED_TRAITS.has(name) && !isDeclaredHere(name, context) ? [] : [value];
}

function isContainer({ type }: Extract<Expr, { op: "instance" }>): boolean {
  return type.op === "member" && type.name.startsWith("__");
}
