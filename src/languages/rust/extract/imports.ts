import { type Expr, member, name as nameOf, union } from "../../expression.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { STANDARD_CRATES } from "../prelude.js";
import { hasAttribute, type Item, pathsIn } from "./attributes.js";
import { type Context, type ModuleScope, refer } from "./context.js";
import { externCrate, lastSegment, moduleAt, type Path, pathOf, resolvePrefix } from "./paths.js";

/** One leaf of a `use` tree. A glob has no name. */
interface Import {
  path: Path;
  name: string | undefined;
  offset: number;
}

function importsIn(tree: SyntaxNode | undefined, prefix: Path = { segments: [], typeArguments: [] }): Import[] {
  if (!tree) return [];
  const extended = (node: SyntaxNode | undefined): Path => {
    const isPrefixItself = !node || (node.type === "self" && prefix.segments.length > 0);
    return isPrefixItself ? prefix : pathOf(node, { ...prefix, segments: [...prefix.segments] });
  };
  switch (tree.type) {
    case "use_list":
      return tree.namedChildren.flatMap((branch) => importsIn(branch, prefix));
    case "scoped_use_list":
      return importsIn(tree.field("list"), extended(tree.field("path")));
    case "use_wildcard":
      return [{ path: extended(tree.namedChildren[0]), name: undefined, offset: tree.start }];
    default: {
      const path = extended(tree.field("alias") ? tree.field("path") : tree);
      return [{ path, name: tree.field("alias")?.text ?? lastSegment(path), offset: tree.start }];
    }
  }
}

function isParentGlob({ path, name }: Import, module: ModuleScope): boolean {
  return (
    name === undefined && module.parent !== undefined && path.segments.length === 1 && lastSegment(path) === "super"
  );
}

function isStandard({ path }: Import): boolean {
  return STANDARD_CRATES.has(path.segments[0]?.text ?? "");
}

/** Notes the names that a `use` brings in, since the paths above it may need them too. */
export function surveyUse(node: SyntaxNode, module: ModuleScope): void {
  for (const leaf of importsIn(node.field("argument"))) {
    if (isParentGlob(leaf, module)) module.seesParent = true;
    else if (leaf.name === undefined) module.hasGlobs ||= !isStandard(leaf);
    // After `use glob::glob`, a path that starts with `glob` still means the crate.
    else if (leaf.name !== leaf.path.segments[0]?.text) module.bound.add(leaf.name);
  }
}

export function readUse(node: SyntaxNode, context: Context): void {
  const { facts, module } = context;
  const visible = visibilityOf(node, module);
  for (const leaf of importsIn(node.field("argument"))) {
    if (isParentGlob(leaf, module) && !node.child("visibility_modifier")) continue;
    const binding = { value: resolveImport(leaf, context), offset: leaf.offset, visible, within: module.index };
    if (leaf.name === undefined) {
      if (!isStandard(leaf)) facts.wildcards.push(binding);
      // After `mod parse; pub use parse::*;`, the module must not hide a function `parse`.
      const name = lastSegment(leaf.path);
      if (module.childFiles.has(name))
        facts.bindings.push({ ...binding, name, value: member(childFile(name, module), name) });
    } else if (
      leaf.path.segments.length > 1 ||
      leaf.name !== lastSegment(leaf.path) ||
      !module.declared.has(leaf.name)
    ) {
      facts.bindings.push({ ...binding, name: leaf.name });
    }
  }
}

/** A `use` inside a function. Its globs count for the whole module. */
export function readBlockUse(node: SyntaxNode, context: Context): void {
  for (const leaf of importsIn(node.field("argument"))) {
    const value = resolveImport(leaf, context);
    if (leaf.name !== undefined) context.names.declare(leaf.name, value);
    else if (!isStandard(leaf)) {
      context.facts.wildcards.push({ value, offset: leaf.offset, visible: "inside", within: context.module.index });
    }
  }
}

export function readExternCrate(node: SyntaxNode, context: Context): void {
  const crate = node.field("name")?.text ?? "";
  const value = crate === "self" ? moduleAt({ kind: "crate" }) : externCrate(crate);
  bind(node, node.field("alias")?.text ?? crate, value, context);
}

/** `mod name;`. Under `cfg_attr` it may be any of several files. */
export function readModuleDeclaration({ node, attributes }: Item, context: Context): void {
  const name = node.field("name")?.text ?? "";
  const paths = attributes.flatMap((attribute) => pathsIn(attribute.text));
  const options = hasAttribute(attributes, "path") ? paths : [...paths, undefined];
  const { folders } = context.module;
  const modules = options.map((path) => moduleAt({ kind: "mod", folders, name, path }));
  for (const target of modules) context.facts.references.push({ kind: "import", target, offset: node.start });
  bind(node, name, union(modules), context);
}

function bind(node: SyntaxNode, name: string, value: Expr, { facts, module }: Context): void {
  facts.bindings.push({ name, value, offset: node.start, visible: visibilityOf(node, module), within: module.index });
}

function visibilityOf(node: SyntaxNode, module: ModuleScope): "both" | "inside" {
  return node.child("visibility_modifier") || module.hasChildFiles ? "both" : "inside";
}

function resolveImport({ path, name }: Import, context: Context): Expr {
  const last = path.segments.at(-1);
  if (!last) return moduleAt({ kind: "crate" });
  // `pub(crate) use my_macro;` and `use Kind as K;` name an item of this module, not a crate.
  const isOwn = path.segments.length === 1 && name !== undefined && context.module.declared.has(last.text);
  // In `pub use crate::parse::parse`, looking up the module by its name would lead back to this very import.
  const isInNamesake = name !== undefined && path.segments.at(-2)?.text === name && context.module.childFiles.has(name);
  let value = isOwn ? nameOf(last.text, context.module.index) : resolvePrefix(path, context);
  if (isInNamesake) value = member(childFile(name, context.module), last.text);
  refer(context, "import", value, last.start);
  return value;
}

function childFile(name: string, { folders }: ModuleScope): Expr {
  return moduleAt({ kind: "mod", folders, name });
}
