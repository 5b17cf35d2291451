import { type Expr, instance, OUTSIDE, UNKNOWN } from "../../expression.js";
import { setOf } from "../../toolkit/words.js";
import { FINDERS, QUERIES } from "../frameworks/models.js";
import { itemOf, listOf } from "./values.js";

const GIVES_RECEIVER =
  setOf(`dup clone freeze tap itself presence to_a compact uniq reverse sort sort_by select filter keep_if
  reject take drop each reverse_each each_with_index flatten`);
const GIVES_ITEM = setOf("first last find detect sample pop shift min_by max_by fetch");
const MAPS = setOf("map collect filter_map");
const GIVES_BUILT_IN = setOf(
  "to_s to_i to_f to_sym to_json inspect strip downcase upcase split join gsub size length count keys",
);
const YIELDS_RECEIVER = setOf("tap then yield_self");
const YIELDS_ITEM =
  setOf(`each reverse_each each_with_index each_with_object find_each map collect filter_map flat_map select
  filter reject find detect any? all? none? count sum sort_by min_by max_by group_by partition index_by keep_if`);

/** What Ruby's own method of this name gives, for a receiver that does not define it. */
export function usualResult(name: string, receiver: Expr, ofBlock: Expr): Expr | undefined {
  if (GIVES_RECEIVER.has(name) || QUERIES.has(name)) return receiver;
  if (GIVES_ITEM.has(name) || FINDERS.test(name)) return itemOf(receiver);
  if (name === "class") return { op: "classOf", of: receiver };
  if (name === "instance") return instance(receiver);
  if (MAPS.has(name)) return listOf(ofBlock);
  return GIVES_BUILT_IN.has(name) ? OUTSIDE : undefined;
}

/** The first parameter of its block. */
export function usualYield(name: string, receiver: Expr): Expr {
  if (YIELDS_RECEIVER.has(name)) return receiver;
  return YIELDS_ITEM.has(name) ? itemOf(receiver) : UNKNOWN;
}
