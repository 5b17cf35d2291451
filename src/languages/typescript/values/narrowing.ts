import type * as t from "@babel/types";
import { call, type Expr, first, instance, member } from "../../expression.js";
import type { Extractor } from "../extract/extractor.js";
import { inside, type Place } from "../extract/place.js";
import { dottedName, keyName } from "../syntax/nodes.js";

/** The field of a type guard's result that holds the type it vouches for. */
export const GUARDED = "<guarded>";

// Only the callee's own file says whether it is a guard, and looking up every condition would parse too many.
const GUARD_NAME = /^(?:is|has)[A-Z]/;

/** Follows `instanceof` and type guards, by declaring the local or the property anew under its dotted name. */
export class Narrowing {
  /** The last names of the properties that were narrowed anywhere, which spares the others a look-up. */
  private readonly properties = new Set<string>();

  constructor(private readonly x: Extractor) {}

  /** The place in which a condition is known to have had this outcome. */
  given(test: t.Node, outcome: boolean, place: Place): Place {
    if (test.type === "UnaryExpression" && test.operator === "!") return this.given(test.argument, !outcome, place);
    if (test.type === "LogicalExpression" && test.operator === (outcome ? "&&" : "||")) {
      return this.given(test.right, outcome, this.given(test.left, outcome, place));
    }
    if (!outcome) return place;
    if (test.type === "BinaryExpression" && test.operator === "instanceof") {
      const type = this.meaningOf(test.right, place);
      return type ? this.redeclared(test.left, place, () => instance(type)) : place;
    }
    if (test.type !== "CallExpression" || !test.arguments[0]) return place;
    const guard = this.meaningOf(test.callee, place);
    if ((guard?.op !== "name" && guard?.op !== "member") || !GUARD_NAME.test(guard.name)) return place;
    return this.redeclared(test.arguments[0], place, (before) => first(member(call(guard), GUARDED), before));
  }

  ofProperty(node: t.Node, name: string, place: Place): Expr | undefined {
    return this.properties.has(name) ? place.scope.find(dottedName(node) ?? "") : undefined;
  }

  private redeclared(subject: t.Node, place: Place, narrow: (before: Expr) => Expr): Place {
    const name = dottedName(subject);
    const before = this.meaningOf(subject, place);
    // A top-level name stays as it is, since a local in its place would leave no references.
    if (!name || !before || before.op === "name") return place;
    if (subject.type === "MemberExpression") this.properties.add(name.slice(name.lastIndexOf(".") + 1));
    const inner = inside(place);
    inner.scope.declare(name, narrow(before));
    return inner;
  }

  /** What a dotted name stands for. Its references were recorded when the condition was read. */
  private meaningOf(node: t.Node, place: Place): Expr | undefined {
    if (node.type === "Identifier") return place.scope.find(node.name) ?? this.x.name(node.name, place);
    if (node.type === "ThisExpression") return place.receiver.self;
    if (node.type !== "MemberExpression") return undefined;
    const name = keyName(node.property, node.computed);
    const owner = this.meaningOf(node.object, place);
    return owner && name !== undefined ? member(owner, name) : undefined;
  }
}
