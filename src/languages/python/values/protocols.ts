import { builtin, call, type Expr, first, member, OUTSIDE, UNKNOWN, union } from "../../expression.js";

function callMethod(receiver: Expr, method: string): Expr {
  return call(member(receiver, method));
}

export function returning(returns: Expr, parameters: Expr[] = []): Expr {
  return { op: "function", parameters, returns };
}

export function classOf(value: Expr): Expr {
  return { op: "classOf", of: value };
}

export function listOf(item: Expr): Expr {
  return builtin("list", item);
}

/** What a `for` loop takes from it. */
export function itemOf(iterable: Expr, isAsync = false): Expr {
  if (iterable.op === "unknown") return UNKNOWN;
  const [iterate, next] = isAsync ? ["__aiter__", "__anext__"] : ["__iter__", "__next__"];
  return callMethod(callMethod(iterable, iterate), next);
}

/** What `with` binds. A manager that inherits the method from a library nearly always gives itself. */
export function entered(manager: Expr, isAsync: boolean): Expr {
  const enter = member(manager, "__enter__");
  return call(first(...(isAsync ? [member(manager, "__aenter__"), enter] : [enter]), returning(manager)));
}

export function indexed(container: Expr, position: string | undefined): Expr {
  const item = callMethod(container, "__getitem__");
  return position === undefined ? item : first(member(container, position), item);
}

export function unpacked(sequence: Expr, position: number): Expr {
  return union([member(sequence, String(position)), member(sequence, "<each>")]);
}

export function tupleOf(items: Expr[]): Expr {
  const fields = new Map(items.map((item, position) => [String(position), item]));
  fields.set("<each>", OUTSIDE).set("__iter__", returning(builtin("Iterator", union(items))));
  return { op: "record", fields, rest: [OUTSIDE] };
}
