import { AWAITED_MEMBER, builtin, type Expr, first, ITEM_MEMBER, member, OUTSIDE, UNKNOWN } from "../../expression.js";
import type { Signature } from "../../facts.js";

// How many of a callback's parameters get the type of a rest parameter.
const REST_POSITIONS = 4;

export function awaited(value: Expr): Expr {
  return isOpaque(value) ? value : first(member(value, AWAITED_MEMBER), value);
}

/** What a loop over the value, or an index into it, gives. */
export function itemOf(value: Expr): Expr {
  return isOpaque(value) ? value : member(value, ITEM_MEMBER);
}

export function itemAt(value: Expr, position: string): Expr {
  return isOpaque(value) ? value : first(member(value, position), itemOf(value));
}

export function arrayOf(item: Expr): Expr {
  return builtin("Array", item);
}

/** A list whose items are known by position. */
export function listOf(items: readonly Expr[], others: readonly Expr[] = []): Expr {
  const fields = new Map(items.map((item, position) => [String(position), item]));
  return { op: "record", fields, rest: [arrayOf(anyOf([...items, ...others]))] };
}

/** Has the members of all the parts. The first part that has one wins. */
export function merged(parts: Expr[]): Expr {
  return { op: "record", fields: new Map(), rest: parts };
}

/** A union without the options that add nothing. */
export function anyOf(options: readonly Expr[]): Expr {
  const telling = options.filter((option) => option !== OUTSIDE);
  return telling.length > 1 ? { op: "union", options: telling } : (telling[0] ?? OUTSIDE);
}

export function functionOf({ parameters, returns }: Signature): Expr {
  const values = parameters.map(({ value }) => value);
  if (parameters.at(-1)?.rest) values.push(...new Array<Expr>(REST_POSITIONS).fill(values.at(-1) ?? UNKNOWN));
  return { op: "function", parameters: values, returns };
}

export function isOpaque(value: Expr): boolean {
  return value === UNKNOWN || value === OUTSIDE;
}
