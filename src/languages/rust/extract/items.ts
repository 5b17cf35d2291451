import { builtin, definition, instance, name, UNKNOWN, union } from "../../expression.js";
import type { Definition, DefinitionKind } from "../../facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { literalText } from "../frameworks/syntax.js";
import { MACRO_NAMESPACE } from "../modules/specifiers.js";
import { conditionOf, hasAttribute, type Item, innerAttributes, marksTest, pathsIn } from "./attributes.js";
import { type Context, define, isCapitalised, type ModuleScope, nested } from "./context.js";
import { readDataType } from "./data-types.js";
import { readExpression, readMacroName, readMacroRules } from "./expressions.js";
import { closeImpl, markOpen, openImpl } from "./impl-blocks.js";
import { readExternCrate, readModuleDeclaration, readUse } from "./imports.js";
import { expandedItems, survey } from "./item-lists.js";
import { readSignature } from "./signatures.js";
import { classOf, readBounds, readGenerics, readType } from "./types.js";

const KINDS = new Map<string, DefinitionKind>([
  ["function_item", "function"],
  ["function_signature_item", "function"],
  ["struct_item", "class"],
  ["enum_item", "class"],
  ["union_item", "class"],
  ["trait_item", "type"],
  ["type_item", "type"],
  ["associated_type", "type"],
  ["const_item", "variable"],
  ["static_item", "variable"],
]);

/** The `impl` block or trait that a member stands in. */
interface Holder {
  index: number;
  node: SyntaxNode;
}

/** Reads the items of a file, or of the inline module with this namespace definition. */
export function readModule(
  list: SyntaxNode,
  outer: Omit<Context, "module">,
  place: Pick<ModuleScope, "index" | "parent" | "folders"> = { index: undefined, parent: undefined, folders: [] },
): void {
  const items = expandedItems(list, outer.macros);
  const context = { ...outer, module: survey(items, place), isTest: outer.isTest || marksTest(innerAttributes(list)) };
  for (const item of items) readItem(item, context, undefined);
  if (items.some(mayDeclareAnything)) {
    const visible = context.module.seesParent ? "outside" : "both";
    context.facts.wildcards.push({ value: UNKNOWN, offset: list.start, visible, within: place.index });
  }
}

function mayDeclareAnything({ node, isExpanded }: Item): boolean {
  return node.type === "macro_invocation" && !isExpanded;
}

function readItem(item: Item, outer: Context, holder: Holder | undefined): void {
  const { node } = item;
  const context = { ...nested(outer), isTest: outer.isTest || marksTest(item.attributes) };
  const kind = KINDS.get(node.type);
  if (kind) readDefinition(item, kind, context, holder);
  else if (node.type === "use_declaration") readUse(node, context);
  else if (node.type === "extern_crate_declaration") readExternCrate(node, context);
  else if (node.type === "mod_item") readModuleItem(item, context);
  else if (node.type === "macro_definition") readMacroDefinition(item, context);
  else if (node.type === "macro_invocation") readItemMacro(item, context, holder);
  else if (node.type === "impl_item") {
    const index = openImpl(item, context);
    readMembers({ index, node }, context);
    closeImpl(node, index, context);
  } else readExpression(node, context);
}

function readMembers(holder: Holder, context: Context): void {
  const body = holder.node.field("body");
  for (const item of body ? expandedItems(body, context.macros) : []) readItem(item, context, holder);
}

function readDefinition(item: Item, kind: DefinitionKind, context: Context, holder: Holder | undefined): void {
  const { node } = item;
  const declared: Definition = {
    ...placeOf(item, context, holder),
    kind: kind === "function" && holder ? "method" : kind,
    bodyStart: (node.field("body") ?? node.field("value"))?.start,
  };
  const index = define(context, declared);
  declared.typeParameters = readGenerics(node, context);
  if (kind === "function") readFunction(node, declared, context, holder);
  else if (kind === "class") readDataType(item, index, context);
  else if (node.type === "trait_item") {
    const generics = declared.typeParameters?.map((text) => ({ op: "generic", name: text }) as const);
    context.names.declare("Self", classOf({ op: "self", declared: instance(definition(index), generics) }));
    declared.bases = readBounds(node.field("bounds"), context, "inherit");
    readMembers({ index, node }, context);
  } else {
    const type = node.field("type");
    declared.value = type ? readType(type, context) : union(readBounds(node.field("bounds"), context));
    // `thread_local!` wraps it in a key, whose `with` lends it out.
    if (item.inMacro?.endsWith("_local")) declared.value = builtin("__Cell", declared.value);
    readExpression(node.field("value"), context);
    const text = literalText(node.field("value") ?? node);
    if (text !== undefined) declared.text = [text];
  }
}

function readFunction(node: SyntaxNode, declared: Definition, context: Context, holder: Holder | undefined): void {
  declared.signature = readSignature(node, context);
  const body = node.field("body");
  if (holder?.node.type === "trait_item") declared.abstract = !body;
  else if (holder) {
    declared.final = true;
    context.implementing &&= { ...context.implementing, method: declared.name };
    // A trait's function without `self` is still chosen by the type, so only an inherent one is static.
    declared.static = !declared.signature.explicitReceiver && !holder.node.field("trait");
  }
  readExpression(body, context);
}

/** An item's name and span, what it belongs to, and who can see it. */
function placeOf({ node, start, attributes }: Item, context: Context, holder?: Holder): Omit<Definition, "kind"> {
  const { module } = context;
  const text = node.field("name")?.text ?? "";
  const visibility = node.child("visibility_modifier")?.text;
  const trait = holder?.node.field("trait");
  const isOfTrait = trait !== undefined || holder?.node.type === "trait_item";
  return {
    name: text,
    start,
    end: node.end,
    parent: holder?.index ?? module.index,
    variant: trait ? `(${trait.text.replace(/\s+/g, "")})` : conditionOf(attributes),
    exported: visibility !== undefined || module.hasChildFiles || module.namedFromRoot.has(text),
    internal: visibility !== "pub" && !isOfTrait,
    test: context.isTest,
  };
}

function readModuleItem(item: Item, context: Context): void {
  const body = item.node.field("body");
  if (!body) {
    readModuleDeclaration(item, context);
    return;
  }
  const namespace: Definition = { ...placeOf(item, context), kind: "namespace" };
  const [folder = namespace.name] = item.attributes.flatMap((attribute) => pathsIn(attribute.text));
  const { module: parent } = context;
  readModule(body, context, { index: define(context, namespace), parent, folders: [...parent.folders, folder] });
}

/** Modules do not hide a `macro_rules!`, so it is always a top-level definition. */
function readMacroDefinition(item: Item, context: Context): void {
  define(context, {
    ...placeOf(item, context),
    kind: "function",
    parent: undefined,
    namespace: MACRO_NAMESPACE,
    variant: `!${conditionOf(item.attributes) ?? ""}`,
    exported: true,
    internal: !hasAttribute(item.attributes, "macro_export"),
  });
  readMacroRules(item.node, context);
}

function readItemMacro(item: Item, context: Context, holder: Holder | undefined): void {
  const { node, start } = item;
  if (item.isExpanded) {
    if (!context.isTest) readMacroName(node, context);
    return;
  }
  const words = node.child("token_tree")?.childrenOfType("identifier") ?? [];
  if (holder) markOpen(context.facts.definitions[holder.index] as Definition);
  // `impl_ops!(Point)` may give members to any type that it is handed.
  for (const type of new Set(words.map(({ text }) => text).filter(isCapitalised))) {
    const extended = name(type, context.module.index);
    define(context, { name: type, kind: "extension", start, end: start, extends: extended, bases: [UNKNOWN] });
  }
  // Tests are often made by a macro, and what they call must not count as called by the file itself.
  if (context.isTest) {
    const made = `${node.field("macro")?.text}!`;
    const variant = `(${words[0]?.text ?? ""})`;
    const parent = context.module.index;
    define(context, { name: made, kind: "function", start, end: node.end, parent, variant, test: true });
  }
  readExpression(node, context);
}
