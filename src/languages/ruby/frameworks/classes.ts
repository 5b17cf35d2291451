import { type Arguments, definition, type Expr, instance, member, moduleOf, OUTSIDE } from "../../expression.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import type { Walker } from "../../toolkit/walk/walker.js";
import { defineForwarder, delegateOf, type Macro } from "../extract/macros.js";
import { constantAt, selfOf } from "../extract/place.js";
import { type Call, literalOf, namesIn, statementsOf } from "../syntax.js";
import { addFilters, BUILT_IN_FILTER, FILTER } from "./filters.js";
import { defineAssociation, defineScope } from "./models.js";
import { ENQUEUES } from "./spellings.js";
import { HELPERS, referToActionViews, referToLayout, referToOwnLayout, referToRendered } from "./views.js";

const CALLBACK = /^(?:(?:(?:skip|prepend|append)_)?(?:before|around|after)_\w+|validate|helper_method)$/;
const TAKES_CONDITIONS = /^(?:validates\w*|rescue_from|with_options|retry_on|discard_on)$/;

/** A symbol names a method of the class, and so does one after `if:`, `unless:` or `with:`. */
const referToCallbacks: Macro = ({ name: macro, positional, options }, walker, index) => {
  const named = CALLBACK.test(macro) && !macro.startsWith("skip_") ? positional : [];
  for (const { name, at } of namesIn(...named, ...["if", "unless", "with"].map((key) => options.get(key)))) {
    if (at.type.endsWith("symbol")) walker.refer("call", member(selfOf(index, false), name), at);
  }
};

const delegate: Macro = ({ positional, options }, walker, index) => {
  const [to, prefixed] = [options.get("to"), options.get("prefix")];
  if (!to) return;
  const prefix = literalOf(prefixed?.type === "true" ? to : prefixed);
  const owner = delegateOf(to, walker, index);
  for (const { name, at } of namesIn(...positional))
    defineForwarder(prefix ? `${prefix}_${name}` : name, at, member(owner, name), walker);
};

const readFilter: Macro = (...input) => {
  referToCallbacks(...input);
  addFilters(...input);
};

/** A string names the layout, and a symbol the method that chooses one. */
const readLayout: Macro = ({ positional: [at] }, walker, index) => {
  referToLayout(at, walker);
  const chooser = at?.type.endsWith("symbol") ? literalOf(at) : undefined;
  if (at && chooser) walker.refer("call", member(selfOf(index, false), chooser), at);
};

export const RAILS_MACROS: readonly [RegExp, Macro][] = [
  [FILTER, readFilter],
  [BUILT_IN_FILTER, readFilter],
  [CALLBACK, referToCallbacks],
  [TAKES_CONDITIONS, referToCallbacks],
  [/^(?:has_many|has_one|belongs_to|has_and_belongs_to_many)$/, defineAssociation],
  [/^layout$/, readLayout],
  [/^delegate$/, delegate],
  [/^scope$/, defineScope],
];

/** Records what a call runs besides the method that it names, and gives its value where Rails settles that. */
export function readRailsCall(site: Call, receiver: Expr, args: Arguments, walker: Walker): Expr | undefined {
  // Sidekiq's `perform_in` and `perform_at` take the time first.
  const passed = /_(?:in|at)$/.test(site.name) ? { ...args, positional: args.positional.slice(1) } : args;
  if (ENQUEUES.includes(site.name)) walker.refer("call", member(instance(receiver), "perform"), site.at, passed);
  if (/^render(?:_to_string)?$|^partial!$/.test(site.name)) referToRendered(site, walker);
  return site.name === "helpers" ? { op: "record", fields: new Map(), rest: [moduleOf(HELPERS)] } : undefined;
}

/** What a class has by its name or its base, once its body has been read. */
export function completeRailsClass(node: SyntaxNode, walker: Walker): void {
  const { type, within } = walker;
  if (!type || within === undefined) return;
  const isMailer = /Mailer(?:::Base)?$/.test(node.field("superclass")?.text ?? "");
  // A mailer's actions are called on its class.
  if (isMailer) type.staticBases?.push(instance(definition(within)));
  if (isMailer || type.name.endsWith("Controller")) {
    referToActionViews(walker);
    referToOwnLayout(node.field("name") ?? node, walker);
  }
  // All helpers are mixed into one view.
  if (node.type === "module" && type.name.endsWith("Helper")) type.bases?.push(moduleOf(HELPERS));
  const classMethods = statementsOf(node).find((statement) => statement.field("name")?.text === "ClassMethods");
  if (classMethods) type.staticBases?.push(instance(constantAt(classMethods, "ClassMethods") ?? OUTSIDE));
}
