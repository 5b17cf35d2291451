import type { Arguments, Expr } from "../../expression.js";
import type { Definition, Facts, Reference } from "../../facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { Scope } from "../../toolkit/walk/scope.js";
import type { MacroArguments } from "./macro-arguments.js";

/** The file itself, or a `mod name { … }` in it. */
export interface ModuleScope {
  /** Its namespace definition. */
  index: number | undefined;
  parent: ModuleScope | undefined;
  /** The folders that its own `mod name;` files lie in, below those of the file. */
  folders: readonly string[];
  /** The names of its items. */
  declared: Set<string>;
  /** Names brought in by `use` or `mod`, any of which may start a path. */
  bound: Set<string>;
  hasGlobs: boolean;
  /** It has `use super::*`. */
  seesParent: boolean;
  /** The names of its `mod name;` declarations. */
  childFiles: Set<string>;
  /** It has modules in other files, at any depth, which may use its private items. */
  hasChildFiles: boolean;
  /** Names that the file reaches through `crate::`, which may be private items of its own. */
  namedFromRoot: Set<string>;
}

/** One place in a file, and the facts that are being gathered. */
export interface Context {
  facts: Facts;
  macros: MacroArguments;
  module: ModuleScope;
  /** Variables and parameters. */
  locals: Scope;
  /** `Self`, type parameters, and what a block declares or imports. */
  names: Scope;
  isTest: boolean;
  /** Keeps each expression's value, in a file that may build routes. */
  values?: Map<SyntaxNode, Expr> | undefined;
  /** Inside `impl Trait for Type`: the type as written, and the method that is being read. */
  implementing?: { typeName: string; type: Expr; method?: string } | undefined;
}

export function nested(context: Context): Context {
  return { ...context, locals: new Scope(context.locals), names: new Scope(context.names) };
}

export function define({ facts }: Context, definition: Definition): number {
  return facts.definitions.push(definition) - 1;
}

export function refer(context: Context, kind: Reference["kind"], target: Expr, offset: number, args?: Arguments): void {
  if (target.op !== "name" && target.op !== "member") return;
  context.facts.references.push({ kind, target, offset, arguments: args });
}

/** The module, then those whose names it takes in with `use super::*`. */
export function modulesInSight(module: ModuleScope): ModuleScope[] {
  return module.seesParent && module.parent ? [module, ...modulesInSight(module.parent)] : [module];
}

export function isDeclaredHere(name: string, { module }: Context): boolean {
  return modulesInSight(module).some(({ declared }) => declared.has(name));
}

/** Methods and fields may share a name, so a named field is kept under one that no method has. */
export function fieldKey(name: string): string {
  return /^\d/.test(name) ? name : `.${name}`;
}

/** By convention, which the compiler warns about, types, variants and constants are, and locals and modules are not. */
export function isCapitalised(name: string): boolean {
  return /^_*\p{Lu}/u.test(name);
}
