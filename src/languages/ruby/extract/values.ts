import { camelize, singularize } from "inflection";
import { remember } from "../../../model/collections.js";
import { definition, type Expr, first, ITEM_MEMBER, instance, member, UNKNOWN, type Union } from "../../expression.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import type { Walker } from "../../toolkit/walk/walker.js";
import { constant } from "../modules/specifiers.js";
import { nestingAt } from "./place.js";

const ONE = "<one>";
const MANY = "<many>";

const slots = new WeakMap<object, Map<string, Union>>();

/** All that the class around this place puts in an instance variable, or passes for a parameter, in any order. */
export function slot(walker: Walker, key: string): Union {
  const inClass = remember(slots, walker.type ?? walker.facts, () => new Map<string, Union>());
  return remember(inClass, key, () => ({ op: "union", options: [UNKNOWN] }));
}

/** A list of these items, which also has the members of `rest`. */
export function listOf(item: Expr, ...rest: Expr[]): Expr {
  return { op: "record", fields: new Map([[ITEM_MEMBER, item]]), rest };
}

/** A class stands for a collection of its instances, as a model does for its rows. */
export function itemOf(list: Expr): Expr {
  return first(member(list, ITEM_MEMBER), instance(list), UNKNOWN);
}

/** What `orNamed` finds on a class. A record leaves every member that the class lacks unknown, and never missing. */
export function defineNamesakes(walker: Walker, index: number): void {
  const one: Expr = { op: "record", fields: new Map(), rest: [instance(definition(index))] };
  walker.defineHidden(ONE, one, { static: true });
  walker.defineHidden(MANY, listOf(one, definition(index)), { static: true });
}

/** Ruby names values after their classes. Where nothing else tells, `line_item` and `new_line_item` are a `LineItem`. */
export function orNamed(value: Expr, name: string, at: SyntaxNode): Expr {
  const [, word] = /^@*_?([a-z]\w{2,})$/.exec(name) ?? [];
  if (word === undefined) return value;
  const nesting = nestingAt(at);
  const endings = word.split("_").map((_, start, parts) => parts.slice(start).join("_"));
  const guesses = endings.filter(Boolean).map((ending) => {
    const one = member(constant(nesting, camelize(ending)), ONE);
    return ending.endsWith("s") ? first(one, member(constant(nesting, camelize(singularize(ending))), MANY)) : one;
  });
  return first(value, ...guesses, UNKNOWN);
}
