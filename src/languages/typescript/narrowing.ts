import type * as t from "@babel/types";
import { call, type Expr, first, instance, member } from "../expression.js";
import type { Extractor } from "./extractor.js";
import { inside, type Place } from "./place.js";

/** The field of a type guard's result that holds the type it vouches for. */
export const GUARDED = "__guarded";

// Only the callee's own file says whether it is a guard, and looking up every condition would parse too many.
const GUARD_NAME = /^(?:is|has)[A-Z]/;

/** The place in which a condition is known to have had this outcome. */
export function narrowed(x: Extractor, test: t.Node, outcome: boolean, place: Place): Place {
  if (test.type === "UnaryExpression" && test.operator === "!") return narrowed(x, test.argument, !outcome, place);
  if (test.type === "LogicalExpression" && test.operator === (outcome ? "&&" : "||")) {
    return narrowed(x, test.right, outcome, narrowed(x, test.left, outcome, place));
  }
  if (!outcome) return place;
  if (test.type === "BinaryExpression" && test.operator === "instanceof") {
    const type = valueNamed(x, test.right, place);
    return type ? redeclared(test.left, place, () => instance(type)) : place;
  }
  if (test.type !== "CallExpression") return place;
  const guard = valueNamed(x, test.callee, place);
  if ((guard?.op !== "name" && guard?.op !== "member") || !GUARD_NAME.test(guard.name)) return place;
  return redeclared(test.arguments[0], place, (before) => first(member(call(guard), GUARDED), before));
}

function redeclared(subject: t.Node | undefined, place: Place, narrow: (before: Expr) => Expr): Place {
  const before = subject?.type === "Identifier" && place.scope.find(subject.name);
  if (!before) return place;
  const inner = inside(place);
  inner.scope.declare(subject.name, narrow(before));
  return inner;
}

/** What a dotted name stands for. Its references were recorded when the condition was read. */
function valueNamed(x: Extractor, node: t.Node, place: Place): Expr | undefined {
  if (node.type === "Identifier") return place.scope.find(node.name) ?? x.name(node.name, place);
  if (node.type === "ThisExpression") return place.receiver.self;
  if (node.type !== "MemberExpression" || node.computed || node.property.type !== "Identifier") return undefined;
  const owner = valueNamed(x, node.object, place);
  return owner && member(owner, node.property.name);
}
