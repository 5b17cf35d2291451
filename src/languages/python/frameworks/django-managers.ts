import { call, type Expr, first, instance, lastName, member, OUTSIDE, UNKNOWN } from "../../expression.js";
import { classOf, returning } from "../values/protocols.js";

// The methods that give another queryset of the same class.
const CHAINED = `all alias annotate complex_filter defer difference distinct exclude extra filter intersection none only
  order_by prefetch_related reverse select_for_update select_related union using`.split(/\s+/);

/** What `Loans.as_manager()` and `Manager.from_queryset(Loans)` give: a manager with the queryset's methods. */
export function managerFrom(callee: Expr, [queryset]: readonly Expr[]): Expr | undefined {
  if (callee.op !== "member") return undefined;
  if (callee.name === "as_manager") return instance(callee.of);
  if (callee.name !== "from_queryset" || !queryset) return undefined;
  const rows = instance(queryset);
  const fields = new Map([["get_queryset", returning(rows)]]);
  return classOf({ op: "record", fields, rest: [rows, instance(callee.of)] });
}

/** What a class inherits from Django's `QuerySet` or `Manager`, as one more base. */
export function querysetBases(bases: readonly Expr[], own: Expr): Expr[] {
  const names = bases.map((base) => (isDjangos(base) ? lastName(base, []) : undefined));
  const self: Expr = { op: "self", declared: own };
  const isManager = names.includes("Manager");
  if (!isManager && !names.includes("QuerySet")) return [];
  const result = isManager ? first(call(member(self, "get_queryset")), UNKNOWN) : self;
  return [{ op: "record", fields: new Map(CHAINED.map((name) => [name, returning(result)])), rest: [OUTSIDE] }];
}

/** `QuerySet` in any form, and `Manager` only as `models.Manager`, since the bare name is common. */
function isDjangos(base: Expr): boolean {
  if (base.op !== "instance") return false;
  const { type } = base;
  return lastName(type, []) === "QuerySet" || (type.op === "member" && lastName(type.of, []) === "models");
}
