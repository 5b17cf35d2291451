import { definition, type Expr, first, member, moduleOf, name, OUTSIDE } from "../../expression.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { formatSpecifier, type Specifier } from "../modules/specifiers.js";
import { STANDARD_CRATES } from "../prelude.js";
import { type Context, isCapitalised, type ModuleScope, modulesInSight, refer } from "./context.js";

/** The names of `a::b::<T>::c`, and whatever else stands between them. */
export interface Path {
  segments: SyntaxNode[];
  /** The `<T as Trait>` or `<[u8]>` that it starts with. */
  qualifier?: SyntaxNode | undefined;
  /** Each `<…>` on the way. */
  typeArguments: SyntaxNode[];
  /** It starts with `::`. */
  isGlobal?: boolean;
}

export function moduleAt(specifier: Specifier): Expr {
  return moduleOf(formatSpecifier(specifier));
}

export function pathOf(node: SyntaxNode, path: Path = { segments: [], typeArguments: [] }): Path {
  const last = node.field("name");
  const typeArguments = node.field("type_arguments");
  if (typeArguments) {
    pathOf(node.children[0] as SyntaxNode, path).typeArguments.push(typeArguments);
  } else if (last) {
    const prefix = node.field("path");
    if (prefix) pathOf(prefix, path);
    else path.isGlobal = true;
    path.segments.push(last);
  } else if (node.type === "bracketed_type") path.qualifier = node.namedChildren[0];
  else path.segments.push(node);
  return path;
}

export function lastSegment({ segments }: Path): string {
  return segments.at(-1)?.text ?? "";
}

/**
 * What the path names. The types on the way to its last name get their references; the last name's is left to the caller.
 * @param start What the first segment is a member of.
 */
export function resolvePath(path: Path, context: Context, start?: Expr): Expr {
  const { segments } = path;
  let [target, position] = start ? [start, 0] : startOf(path, context);
  for (; position < segments.length; position++) {
    const previous = segments[position - 1];
    if (previous && isCapitalised(previous.text)) refer(context, "type", target, previous.start);
    target = member(target, (segments[position] as SyntaxNode).text);
  }
  return target;
}

/** A path that leads to a module or a type, of which more will follow: the `a` of `use a::{b, c}`. */
export function resolvePrefix(path: Path, context: Context): Expr {
  const [only, second] = path.segments;
  if (only && !second && !path.isGlobal && !isKeyword(only.text)) return headOf(only.text, context);
  return resolvePath(path, context);
}

/** `foo!` finds an imported macro, and otherwise any `macro_rules!` that the crate can see. */
export function resolveMacro(path: Path, context: Context): Expr {
  if (path.segments.length > 1) return resolvePath(path, context);
  const text = lastSegment(path);
  const isImported = modulesInSight(context.module).some(
    ({ bound, declared }) => bound.has(text) && !declared.has(text),
  );
  const inBlock = context.names.find(text);
  return (
    inBlock ?? (isImported ? name(text, context.module.index) : member(moduleAt({ kind: "macro", name: text }), text))
  );
}

function isKeyword(text: string): boolean {
  return text === "crate" || text === "$crate" || text === "self" || text === "super";
}

/** What the first segments mean, and how many they are. */
function startOf({ segments, isGlobal }: Path, context: Context): [Expr, number] {
  const head = segments[0]?.text ?? "";
  if (head === "crate" || head === "$crate") return [moduleAt({ kind: "crate" }), 1];
  if (head === "self" || head === "super") return relativeStart(segments, context.module);
  if (isGlobal) return [externCrate(head), 1];
  if (segments.length > 1) return [headOf(head, context), 1];
  return [context.names.find(head) ?? name(head, context.module.index), 1];
}

function relativeStart(segments: readonly SyntaxNode[], from: ModuleScope): [Expr, number] {
  let module = from;
  let levels = 0;
  let taken = segments[0]?.text === "self" ? 1 : 0;
  for (; segments[taken]?.text === "super"; taken++) {
    if (module.parent) module = module.parent;
    else levels++;
  }
  if (levels > 0) return [moduleAt({ kind: "super", levels }), taken];
  // By its bare name, a private item of this file is found too.
  const next = segments[taken];
  if (next) return [name(next.text, module.index), taken + 1];
  return [module.index === undefined ? moduleAt({ kind: "self" }) : definition(module.index), taken];
}

/** The first name of a longer path: a type, a module in scope, or else a crate. */
function headOf(text: string, { names, module }: Context): Expr {
  const inBlock = names.find(text);
  if (inBlock) return inBlock;
  const inSight = modulesInSight(module);
  const inScope = name(text, module.index);
  if (isCapitalised(text) || inSight.some(({ bound }) => bound.has(text))) return inScope;
  const crate = externCrate(text);
  return crate !== OUTSIDE && inSight.some(({ hasGlobs }) => hasGlobs) ? first(inScope, crate) : crate;
}

export function externCrate(text: string): Expr {
  return STANDARD_CRATES.has(text) ? OUTSIDE : moduleAt({ kind: "extern", name: text });
}

/** `a::B`, without type arguments. */
export function spell(segments: readonly SyntaxNode[]): string {
  return segments.map(({ text }) => text).join("::");
}
