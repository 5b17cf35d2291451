import { definition, type Expr, member } from "../../expression.js";
import type { MiddlewareFact } from "../../routing.js";
import { addUse } from "../../toolkit/routes/routing-facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import type { Macro } from "../extract/macros.js";
import { constantAt, selfOf } from "../extract/place.js";
import { type Call, literalOf, namesIn } from "../syntax.js";

export const FILTER = /^(?:(?:skip|prepend|append)_)?(?:before|around|after)_(?:action|filter)$/;

/** Macros of Rails and of common gems that add a filter under their own name. */
export const BUILT_IN_FILTER =
  /^(?:http_basic_authenticate_with|protect_from_forgery|skip_forgery_protection|rate_limit|load_and_authorize_resource|authorize_resource|allow_unauthenticated_access)$/;

// What those stand for, where it has another name. The last is from the generator of Rails 8.
const STANDS_FOR: Readonly<Record<string, string>> = {
  protect_from_forgery: "verify_authenticity_token",
  skip_forgery_protection: "verify_authenticity_token",
  allow_unauthenticated_access: "require_authentication",
};

/** The actions that `only:` or `except:` lists. A constant of the same file is looked up. */
function actionsIn(list: SyntaxNode | undefined): string[] | undefined {
  if (!list) return undefined;
  const root = list.closest(({ parent }) => !parent);
  const assignments = list.type === "constant" ? root?.outermost(({ type }) => type === "assignment") : undefined;
  const held = assignments?.find((it) => it.field("left")?.text === list.text)?.field("right") ?? list;
  const written = held.type === "call" ? held.field("receiver") : held;
  const names = namesIn(written).map(({ name }) => name);
  return names.length > 0 || written?.type === "array" ? names : undefined;
}

function filtersOf({ name: macro, node, positional, options, block }: Call, self: Expr): MiddlewareFact[] {
  const conditions = ["if", "unless"].flatMap((key) => (options.has(key) ? `${key}: ${options.get(key)?.text}` : []));
  const written = conditions.join(", ") || undefined;
  if (!FILTER.test(macro)) {
    const given = [...positional.map(({ text }) => text), ...conditions].join(", ") || undefined;
    return [{ name: STANDS_FOR[macro] ?? macro, arguments: given, start: node.start, end: node.end }];
  }
  return [...positional, ...(block ? [block] : [])].map((filter) => {
    const [method, type] = [literalOf(filter), constantAt(filter)];
    const value = method === undefined ? type : member(self, method);
    return {
      name: method ?? (type ? filter.text : ""),
      arguments: written,
      value,
      start: filter.start,
      end: filter.end,
    };
  });
}

/** A filter wraps the actions of its controller and of that one's subclasses, until one of them skips it. */
export const addFilters: Macro = (site, { facts }, index) => {
  const { name: macro, node, options } = site;
  const middleware = filtersOf(site, selfOf(index, false));
  const removes = middleware.map(({ name }) => name).filter((name) => name !== "");
  const actions = { handlers: actionsIn(options.get("only")), exceptHandlers: actionsIn(options.get("except")) };
  const [controller, offset] = [[definition(index)], node.start];
  if (/^(?:skip|allow)_/.test(macro)) {
    addUse(facts, controller, { offset, middleware: [], removes, ...actions });
    return;
  }
  // Declaring a filter again takes the place of the earlier declaration, with all its actions.
  if (FILTER.test(macro) && !macro.includes("after")) addUse(facts, controller, { offset, middleware: [], removes });
  addUse(facts, controller, { offset, middleware, ...actions });
};
