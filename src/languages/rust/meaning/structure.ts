import type { Span, Token } from "../../facts.js";
import type { Condition, Step, Structure } from "../../meaning.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import {
  attributeName,
  conditionOf,
  derivedTraits,
  type Item,
  innerAttributes,
  itemsIn,
} from "../extract/attributes.js";

// These neither read an item's name nor export it.
const INERT_ATTRIBUTES =
  /^(?:allow|warn|deny|forbid|expect|cfg|cfg_attr|derive|doc|repr|must_use|non_exhaustive|deprecated|skip|inline|cold|track_caller|async_trait|instrument|error|serde)$/;

// These derives name a table, a schema or an XML element after the type.
const DERIVES_BY_NAME =
  /^(?:Serialize|Deserialize|Insertable|Identifiable|AsChangeset|Selectable|Type|Derive\w+|\w*Object|\w*Schema)$/;

// These turn doc comments into what the program prints.
const DERIVES_FROM_DOCS = /^(?:Parser|Args|Subcommand|ValueEnum|StructOpt|FromArgs|Display)$/;

function allItems(list: SyntaxNode): Item[] {
  return itemsIn(list).flatMap((item) => [item, ...item.node.childrenOfType("declaration_list").flatMap(allItems)]);
}

export function rustStructure(root: SyntaxNode): Structure {
  const items = allItems(root);
  const readsName = ({ attributes }: Item): boolean =>
    attributes.some(
      (attribute) => !INERT_ATTRIBUTES.test(attributeName(attribute)) || /no_mangle/.test(attribute.text),
    ) || derivedTraits(attributes).some((name) => DERIVES_BY_NAME.test(name));
  // A function that is only declared in `extern` is linked by its name, and a macro on an `impl` sees its methods.
  const blocks = items.filter(
    (item) => item.node.type === "foreign_mod_item" || (item.node.type === "impl_item" && readsName(item)),
  );
  const inBlocks = blocks.flatMap(({ node }) => node.childrenOfType("declaration_list").flatMap(allItems));
  return {
    conditions: [
      ...condition({ start: 0, end: root.end }, conditionOf(innerAttributes(root))),
      ...items.flatMap(conditionsOf),
    ],
    annotated: [...items.filter(readsName), ...inBlocks].flatMap(({ node }) => node.field("name")?.start ?? []),
    sequences: [itemsIn(root).map(stepOf)],
    reexports: items.flatMap(({ node }) =>
      /^(?:use_declaration|mod_item)$/.test(node.type) && node.child("visibility_modifier")
        ? [{ start: node.start, end: node.end }]
        : [],
    ),
    inclusions: items.flatMap(({ node }) => (node.type === "mod_item" && !node.field("body") ? [node.start] : [])),
    effectImports: items.flatMap(({ node }) => linkedBy(node)),
  };
}

/** Only a macro is seen from its definition downwards, rather than everywhere. */
function stepOf({ node }: Item): Step {
  const binds = node.type === "macro_definition" ? [node.field("name")?.text ?? ""] : [];
  return { start: node.start, end: node.end, effect: "defines", binds };
}

function condition({ start, end }: Span, label: string | undefined): Condition[] {
  return label === undefined ? [] : [{ start, end, test: [{ text: label, offset: start }] }];
}

/** What a module, an `impl` or a macro says about the items in it, and what `#[cfg]` says about an import. */
function conditionsOf({ node, attributes }: Item): Condition[] {
  if (!/^(?:mod_item|impl_item|foreign_mod_item|use_declaration|macro_invocation)$/.test(node.type)) return [];
  const trait = node.field("trait");
  const name = (trait?.field("type") ?? trait ?? node.field("macro"))?.text.split("::").at(-1);
  return [...condition(node, conditionOf(attributes)), ...condition(node, name)];
}

/** `extern crate` and `use a as _` link a crate or bring in a trait's methods, and give no name to look for. */
function linkedBy(node: SyntaxNode): string[] {
  if (node.type === "extern_crate_declaration") return [node.field("name")?.text ?? ""];
  if (node.type !== "use_declaration") return [];
  const unnamed = node.outermost((clause) => clause.type === "use_as_clause" && clause.field("alias")?.text === "_");
  return unnamed.map((clause) => clause.field("path")?.text.split("::").at(-1) ?? "");
}

/** The doc comments that a derive turns into help or error messages. */
export function readDocs(root: SyntaxNode, comments: readonly SyntaxNode[]): Token[] {
  const items = allItems(root);
  return items.flatMap(({ node, attributes, start }) => {
    if (!derivedTraits(attributes).some((name) => DERIVES_FROM_DOCS.test(name))) return [];
    if (derivedTraits(attributes).includes("Display") && !root.text.includes("displaydoc")) return [];
    const previousEnd = node.parent?.children.findLast(({ end }) => end <= start)?.end ?? 0;
    const docs = comments.filter(({ text, start: at }) => at >= previousEnd && at < node.end && text.startsWith("///"));
    const words = docs.flatMap(({ text }) => text.slice(3).match(/\S+/g) ?? []);
    return words.length > 0 ? [{ text: `//${words.join(" ")}`, offset: node.start }] : [];
  });
}
