import { ANY_MEMBER, type Expr, UNKNOWN } from "../../expression.js";
import type { Context } from "./context.js";
import { classOf } from "./types.js";

const FOREIGN_METHOD: Expr = { op: "function", parameters: [], returns: UNKNOWN };

/**
 * In `impl Size for Bytes`, `fn len(&self) { self.len() }` calls the type's own `len`, which no file declares when
 * the type is another crate's. This gives the owner of such a call: the type's members, then a method that is no symbol.
 */
export function delegateOf(owner: string, method: string, { implementing }: Context): Expr | undefined {
  if (implementing?.method !== method) return undefined;
  const { type, typeName } = implementing;
  if (owner !== "self" && owner !== "Self" && owner !== typeName) return undefined;
  const fields = new Map([[ANY_MEMBER, FOREIGN_METHOD]]);
  return { op: "record", fields, rest: [owner === "self" ? type : classOf(type)] };
}
