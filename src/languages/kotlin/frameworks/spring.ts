import type { Facts } from "../../facts.js";
import { isCapitalised } from "../../java/extract/imports.js";
import { markListeners } from "../../java/frameworks/spring-events.js";
import { CONFIGURES, readRouting } from "../../java/frameworks/web.js";
import { type Draft, reshape, roleAfter, type ShapeRule, withRoles, wrap } from "../../toolkit/reshape.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";

/*
 * Spring and Jakarta REST mean the same in both languages, so Java's reader serves Kotlin too. It is shown the file's
 * declarations, annotations and calls in the shape that Java's grammar gives them.
 */

// A class of any other file may still be a controller's base, but then has no annotations to pass on.
const MAY_MATTER = new RegExp(`^[ \\t]*@|${CONFIGURES.source}`, "m");

const childOf = ({ children }: Draft, role: string): Draft | undefined => children.find((it) => it.role === role);

const inRole = (draft: Draft | undefined, role: string): Draft[] => (draft ? [{ ...draft, role }] : []);

const retyped =
  (type: string): ShapeRule =>
  (draft) => ({ ...draft, type });

/** A constructor's parameters are taken for fields, as which they are used. */
const asClass: ShapeRule = (draft, text) => {
  const primary = draft.children.find(({ type }) => type === "primary_constructor");
  const fields = (primary && childOf(primary, "parameters")?.children.filter(({ named }) => named)) ?? [];
  childOf(draft, "body")?.children.push(...fields);
  const isInterface = draft.children.some(({ type }) => type === "interface");
  const type = isInterface ? "interface_declaration" : "class_declaration";
  return withRoles({ delegation_specifiers: "interfaces" }, type)(draft, text);
};

const asParameter: ShapeRule = (draft, text) => {
  roleAfter(draft, ":", "type");
  return withRoles({ identifier: "name" })(draft, text);
};

/** @param declaration Holds the name and the type. */
function asField(draft: Draft, declaration: Draft | undefined): Draft | undefined {
  const name = declaration && childOf(declaration, "name");
  if (!declaration || !name) return undefined;
  const declarator = wrap("variable_declarator", [name, ...inRole(childOf(draft, "value"), "value")], "declarator");
  const children = [...inRole(childOf(declaration, "type"), "type"), declarator];
  return { ...draft, type: "field_declaration", children };
}

const asCall: ShapeRule = (draft, text) => {
  const callee = childOf(draft, "function") as Draft;
  const name = childOf(callee, "field") ?? callee;
  const written = text.slice(name.start, name.end);
  const rest = draft.children.slice(1);
  const items = childOf(draft, "arguments")?.children ?? [];
  if (/^(?:apply|also)$/.test(written) && callee !== name) return asConfigured(draft, callee);
  if (/^(?:array|list)Of$/.test(written)) return { ...draft, type: "array_initializer", children: items };
  if (isCapitalised(written))
    return { ...draft, type: "object_creation_expression", children: [...inRole(name, "type"), ...rest] };
  const head = [...inRole(childOf(callee, "object"), "object"), ...inRole(name, "name")];
  return { ...draft, type: "method_invocation", children: [...head, ...rest] };
};

/** `Filter().apply { ... }` is still that filter. */
function asConfigured(call: Draft, callee: Draft): Draft {
  const subject = childOf(callee, "object") as Draft;
  if (subject.type !== "object_creation_expression") return call;
  return { ...subject, children: [...subject.children, ...inRole(childOf(call, "arguments"), "settings")] };
}

/** An anonymous class goes by its first base. */
const asCreation: ShapeRule = (draft) => {
  let base = draft.children.find(({ type }) => type === "delegation_specifiers");
  while (base && base.type !== "user_type") base = base.children[0];
  return { ...draft, type: "object_creation_expression", children: inRole(base?.children[0], "type") };
};

const asArgument: ShapeRule = (draft) => {
  const [key, sign] = draft.children;
  const value = draft.children.at(-1);
  if (sign?.type !== "=") return value;
  return { ...draft, type: "element_value_pair", children: [...inRole(key, "key"), ...inRole(value, "value")] };
};

/** `@[A B("c")]` is two annotations. */
function separated(modifier: Draft): Draft[] {
  if (!modifier.children.some(({ type }) => type === "[")) return [modifier];
  return modifier.children.flatMap((name, at, all) => {
    if (name.type !== "user_type") return [];
    const list = all[at + 1]?.type === "argument_list" ? inRole(all[at + 1], "arguments") : [];
    return wrap(list.length > 0 ? "annotation" : "marker_annotation", [name, ...list]);
  });
}

const asKeyword: ShapeRule = (draft, text) => ({
  ...draft,
  type: text.slice(draft.start, draft.end),
  named: false,
  children: [],
});

const JAVA_SHAPES: Record<string, ShapeRule> = {
  class_declaration: asClass,
  object_declaration: asClass,
  function_declaration: (draft) => roleAfter(draft, ":", "type") ?? { ...draft, type: "method_declaration" },
  parameter: asParameter,
  variable_declaration: asParameter,
  class_parameter: (draft, text) => asParameter(draft, text) ?? asField(draft, draft),
  variable_declarator: (draft) => asField(draft, childOf(draft, "pattern")),
  annotation: (draft) => (childOf(draft, "arguments") ? undefined : { ...draft, type: "marker_annotation" }),
  modifiers: (draft) => ({ ...draft, children: draft.children.flatMap(separated) }),
  call_expression: asCall,
  object_literal: asCreation,
  value_arguments: retyped("argument_list"),
  value_argument: asArgument,
  spread_expression: ({ children }) => children.at(-1),
  collection_literal: retyped("array_initializer"),
  lambda_literal: retyped("lambda_expression"),
  string_literal: retyped("string_template"),
  ...Object.fromEntries(
    ["class", "member", "function", "visibility", "inheritance", "platform"].map((it) => [`${it}_modifier`, asKeyword]),
  ),
};

/** Adds a file's controllers, filters, access rules and event listeners. */
export function readSpring(root: SyntaxNode, text: string, facts: Facts): void {
  markListeners(text, facts);
  if (MAY_MATTER.test(text)) readRouting(reshape(root, text, JAVA_SHAPES), facts);
}
