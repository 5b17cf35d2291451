import { call, definition, type Expr, instance, member, UNKNOWN } from "../../expression.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import type { Rule, Walker } from "../../toolkit/walk/walker.js";
import { type Call, literalOf, namesIn, spanOf } from "../syntax.js";
import { defineMethod, definesStatic } from "./methods.js";
import { constantAt, selfOf } from "./place.js";
import { orNamed, slot } from "./values.js";

/** What a call in the body of class `index` does to the class. Its arguments are read afterwards, as any are. */
export type Macro = (site: Call, walker: Walker, index: number) => void;

const defineAccessors: Macro = ({ name: macro, node, positional }, walker) => {
  const isStatic = definesStatic(node);
  for (const { name, at } of namesIn(...positional)) {
    const reads = macro !== "attr_writer";
    if (reads) defineMethod(walker, name, at, slot(walker, `@${name}`), isStatic);
    if (/writer|accessor/.test(macro))
      defineMethod(walker, `${name}=`, { start: at.start + Number(reads), end: at.end }, UNKNOWN, isStatic);
  }
};

/** A method at this place that only calls `target`. */
export function defineForwarder(name: string, at: SyntaxNode, target: Expr, walker: Walker): void {
  defineMethod(walker, name, at, call(target), definesStatic(at));
  walker.refer("call", target, at);
}

/** What `:account`, `:@account` or `Account` stands for as the target of a delegation. */
export function delegateOf(node: SyntaxNode, walker: Walker, index: number): Expr {
  const name = literalOf(node) ?? node.text;
  const self = selfOf(index, definesStatic(node) || name === "class");
  if (name === "class") return self;
  const value = name.startsWith("@") ? slot(walker, name) : undefined;
  return constantAt(node, name) ?? orNamed(value ?? call(walker.refer("call", member(self, name), node)), name, node);
}

const forward: Macro = ({ name: macro, positional: [to, ...rest] }, walker, index) => {
  const names = namesIn(...rest);
  const owner = to ? delegateOf(to, walker, index) : UNKNOWN;
  const renamed = macro === "def_delegator" ? names.splice(1)[0] : undefined;
  for (const { name, at } of names) defineForwarder(renamed?.name ?? name, at, member(owner, name), walker);
};

function defineAlias([added, old]: readonly SyntaxNode[], walker: Walker): undefined {
  if (!added || !old || walker.within === undefined) return;
  const [name, original] = [added, old].map((node) => literalOf(node) ?? node.text) as [string, string];
  defineForwarder(name, old, member(selfOf(walker.within, definesStatic(old)), original), walker);
}

export const readAlias: Rule = (node, walker) => defineAlias(node.namedChildren, walker);

/** The module that is mixed in last is searched first. */
const mixIn: Macro = ({ name, node, positional }, walker, index) => {
  const mixins = positional.map((argument) =>
    instance(argument.type === "self" ? definition(index) : (constantAt(argument) ?? UNKNOWN)),
  );
  const isStatic = name === "extend" || definesStatic(node);
  (isStatic ? walker.type?.staticBases : walker.type?.bases)?.unshift(...mixins);
};

const defineByBlock: Macro = ({ name: macro, node, positional }, walker) => {
  const name = macro.startsWith("define") ? literalOf(positional[0]) : undefined;
  if (name) defineMethod(walker, name, spanOf(node), UNKNOWN, macro.includes("singleton") || definesStatic(node));
  else if (walker.type) walker.type.open = true;
};

export const MACROS: readonly [RegExp, Macro][] = [
  [/^attr(?:_reader|_writer|_accessor)?$/, defineAccessors],
  [/^def_delegators?$/, forward],
  [/^alias_method$/, ({ positional }, walker) => defineAlias(positional.filter(literalOf), walker)],
  [/^(?:include|prepend|extend)$/, mixIn],
  [/^module_function$/, (_site, walker, index) => walker.type?.staticBases?.push(instance(definition(index)))],
  [/^(?:define_(?:singleton_)?method|(?:class|module)_eval|delegate_missing_to)$/, defineByBlock],
];
