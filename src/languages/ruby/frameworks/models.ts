import { camelize, singularize } from "inflection";
import { type Expr, instance, UNKNOWN } from "../../expression.js";
import { setOf } from "../../toolkit/words.js";
import type { Macro } from "../extract/macros.js";
import { defineMethod } from "../extract/methods.js";
import { constantAt, selfOf } from "../extract/place.js";
import { literalOf, spanOf } from "../syntax.js";

/** These give a relation, which has the scopes and class methods of its model, or else their receiver as it is. */
export const QUERIES =
  setOf(`all where not or and order reorder limit offset includes preload eager_load joins left_joins
  left_outer_joins references group having distinct unscoped unscope merge none lock readonly from rewhere reload load
  page per with set`);

/** These give one record of a model or a relation. */
export const FINDERS =
  /^(?:find_(?:by\w*|or_\w+|sole_by|signed)|create(?:_or_find_by)?|first(?:_or_\w+)?|last|take|sole|second|build)!?$/;

/** `has_many :comments` gives a relation, for which the class stands, and `belongs_to :author` gives a record. */
export const defineAssociation: Macro = ({ name: macro, node, positional, options }, walker) => {
  const name = literalOf(positional[0]);
  if (name === undefined) return;
  const isMany = macro.endsWith("many");
  const source = literalOf(options.get("source")) ?? name;
  const className = literalOf(options.get("class_name")) ?? camelize(isMany ? singularize(source) : source);
  const model = options.has("polymorphic") ? undefined : constantAt(node, className);
  const span = spanOf(node);
  const one: Expr = model ? instance(model) : UNKNOWN;
  defineMethod(walker, name, span, isMany ? (model ?? UNKNOWN) : one, false);
  for (const maker of isMany ? [] : [`build_${name}`, `create_${name}`, `create_${name}!`])
    walker.defineHidden(maker, { op: "function", parameters: [], returns: one });
};

export const defineScope: Macro = ({ node, positional }, walker, index) => {
  const name = literalOf(positional[0]);
  if (name !== undefined && positional.length > 1) defineMethod(walker, name, spanOf(node), selfOf(index, true), true);
};
