import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { type Item, itemsIn } from "./attributes.js";
import type { ModuleScope } from "./context.js";
import { surveyUse } from "./imports.js";
import type { MacroArguments } from "./macro-arguments.js";

const DECLARATION = /_item$|_declaration$|^macro_(?:definition|invocation)$|^empty_statement$/;

// Spares parsing, and then failing to parse, the arguments of the many macros that hold something else.
const MAY_START_ITEM =
  /^.\s*(?:[#;/)\]}]|(?:pub|fn|struct|enum|union|impl|trait|mod|use|const|static|type|extern|unsafe|async|default|let)\b|[\w:$]+\s*!)/;

/** The last name of a path that starts with `crate::`. */
const FROM_ROOT = /\bcrate::(?:\w+::)*(\w+)/g;

/** The items of a list, with those inside `extern` blocks and inside macros that only wrap items. */
export function expandedItems(list: SyntaxNode, macros: MacroArguments): Item[] {
  return itemsIn(list).flatMap((item): Item[] => {
    const { node } = item;
    if (node.type === "foreign_mod_item") return itemsIn(node.field("body") ?? node);
    const blocks = node.type === "macro_invocation" ? itemBlocksOf(node, macros) : [];
    if (blocks.length === 0) return [item];
    const inner = blocks.flatMap((block) => expandedItems(block, macros));
    return [
      { ...item, isExpanded: true },
      ...inner.map((found) => ({
        ...found,
        inMacro: found.inMacro ?? node.field("macro")?.text,
        attributes: [...item.attributes, ...found.attributes],
      })),
    ];
  });
}

/** What a macro holds when that is nothing but items: one block, or one for each branch of `cfg_if!`. */
export function itemBlocksOf(invocation: SyntaxNode, macros: MacroArguments): SyntaxNode[] {
  const tokens = invocation.child("token_tree");
  if (!tokens) return [];
  const isBranching = tokens.children[1]?.type === "if";
  const trees = isBranching ? tokens.childrenOfType("token_tree").filter(({ text }) => text.startsWith("{")) : [tokens];
  if (!trees.every(({ text }) => MAY_START_ITEM.test(text))) return [];
  const blocks = trees.map((tree) => macros.asCode(tree));
  return blocks.every(holdsOnlyItems) ? blocks : [];
}

function holdsOnlyItems(code: SyntaxNode | undefined): code is SyntaxNode {
  return code?.type === "block" && itemsIn(code).every(({ node }) => DECLARATION.test(node.type));
}

/** What a module declares and imports, which any path in it may depend on. */
export function survey(items: readonly Item[], place: Pick<ModuleScope, "index" | "parent" | "folders">): ModuleScope {
  const module: ModuleScope = {
    ...place,
    declared: new Set(),
    bound: new Set(),
    namedFromRoot: new Set(),
    childFiles: new Set(),
    hasGlobs: false,
    seesParent: false,
    hasChildFiles: false,
  };
  for (const { node } of items) {
    const name = (node.field("alias") ?? node.field("name"))?.text;
    if (node.type === "use_declaration") surveyUse(node, module);
    else if (name !== undefined) module.declared.add(name);
    if (name !== undefined && /^(?:mod_item|extern_crate_declaration)$/.test(node.type)) module.bound.add(name);
    if (node.type === "mod_item" && name !== undefined && !node.field("body")) module.childFiles.add(name);
    if (node.type === "mod_item" && /\bmod\s+\w+\s*;/.test(node.text)) module.hasChildFiles = true;
    if (!place.parent) for (const match of node.text.matchAll(FROM_ROOT)) module.namedFromRoot.add(match[1] as string);
  }
  return module;
}
