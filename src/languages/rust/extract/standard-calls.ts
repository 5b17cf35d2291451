import { builtin, call, type Expr, first, INDEX_MEMBER, member, OUTSIDE, UNKNOWN } from "../../expression.js";
import { CONTAINERS, POINTERS } from "../prelude.js";
import { WRAPPING_VARIANTS } from "./patterns.js";

// Unless the type has its own, these give the receiver back, or a reference to it.
const IDENTITY_METHODS = new Set(
  "clone to_owned into_owned as_ref as_mut borrow borrow_mut deref deref_mut by_ref".split(" "),
);

const POINTER_FUNCTIONS = new Set(["new", "new_unchecked", "pin", "clone", "from", "Borrowed", "Owned"]);

/** What a method call runs, when the standard library may supply the method to any type. */
export function methodOf(receiver: Expr, name: string): Expr {
  const own = member(receiver, name);
  return IDENTITY_METHODS.has(name) ? first(own, { op: "function", parameters: [], returns: receiver }) : own;
}

/** What a call of the standard library returns, going by the last two names of its path. */
export function standardResult(owner: string, name: string, args: readonly Expr[], written: Expr[]): Expr | undefined {
  const [given = UNKNOWN] = args;
  if (WRAPPING_VARIANTS.has(name) && (owner === "" || CONTAINERS.has(owner))) return builtin("__Maybe", given);
  if (POINTERS.has(owner) && POINTER_FUNCTIONS.has(name)) return given;
  if (owner === "mem" && (name === "take" || name === "replace")) return given;
  if (owner === "String") return OUTSIDE;
  const container = CONTAINERS.get(owner);
  if (!container || !/^(?:new|with_capacity|default)$/.test(name)) return undefined;
  return written.length > 0
    ? builtin(container, ...written)
    : builtin(container, container === "__Cell" ? given : UNKNOWN);
}

export function indexed(value: Expr): Expr {
  return first(call(member(value, INDEX_MEMBER)), call(member(value, "index")));
}
