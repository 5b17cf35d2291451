import { call, type Expr, first, ITEM_MEMBER, member, UNKNOWN } from "../../expression.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { type Context, fieldKey, isCapitalised } from "./context.js";
import { lastSegment, pathOf } from "./paths.js";
import { readPathAs, valueOfType } from "./types.js";

/** The variants that wrap what `?` and `unwrap` give. */
export const WRAPPING_VARIANTS: ReadonlySet<string> = new Set(["Some", "Ok", "Ready"]);

export function unwrapped(value: Expr): Expr {
  return call(member(value, "<value>"));
}

/** One element of a loop over the value. A type of the repository yields what its `into_iter` does. */
export function itemOf(value: Expr): Expr {
  return first(call(member(value, ITEM_MEMBER)), unwrapped(call(member(call(member(value, "into_iter")), "next"))));
}

/** The member under which an enum keeps a field of one of its variants. */
export function payloadKey(variant: string, field: string): string {
  return `${variant}.${field}`;
}

/** Declares the names that a pattern binds when it matches `value`. */
export function bindPattern(pattern: SyntaxNode | undefined, value: Expr, context: Context): void {
  if (!pattern || pattern.type === "macro_invocation") return;
  const { type, namedChildren: parts } = pattern;
  if (type === "self" || (type === "identifier" && !isCapitalised(pattern.text)))
    context.locals.declare(pattern.text, value);
  else if (type === "identifier" || type === "scoped_identifier" || type === "generic_pattern")
    readPathAs("reference", pattern, context);
  else if (type === "tuple_pattern") bindPositions(pattern, (key) => member(value, key), context);
  else if (type === "tuple_struct_pattern") bindPositions(pattern, fieldsOf(pattern, value, context), context);
  else if (type === "struct_pattern") bindFields(pattern, fieldsOf(pattern, value, context), context);
  else {
    const isElement = (part: SyntaxNode): boolean => type === "slice_pattern" && part.type !== "captured_pattern";
    for (const part of parts) bindPattern(part, isElement(part) ? itemOf(value) : value, context);
  }
}

/** How to get at the fields of the struct or variant that a pattern names. */
function fieldsOf(pattern: SyntaxNode, value: Expr, context: Context): (field: string) => Expr {
  const type = pattern.field("type") as SyntaxNode;
  const variant = lastSegment(pathOf(type));
  const named = valueOfType(readPathAs("reference", type, context).target);
  if (type.text === "Err") return () => UNKNOWN;
  return (field) => {
    const payload = member(value, payloadKey(variant, field));
    if (WRAPPING_VARIANTS.has(variant)) return first(payload, unwrapped(value));
    return first(payload, member(named, payloadKey(variant, field)), member(named, fieldKey(field)));
  };
}

function bindPositions(list: SyntaxNode, at: (key: string) => Expr, context: Context): void {
  // `_` is no named node, so positions are counted by the commas.
  let position = 0;
  for (const child of list.children) {
    if (child.type === ",") position++;
    else if (child.type === "remaining_field_pattern") position = Number.NaN;
    else if (child.named && child.role !== "type")
      bindPattern(child, Number.isNaN(position) ? UNKNOWN : at(String(position)), context);
  }
}

function bindFields(pattern: SyntaxNode, at: (key: string) => Expr, context: Context): void {
  for (const field of pattern.childrenOfType("field_pattern")) {
    const name = field.field("name")?.text ?? "";
    const inner = field.field("pattern");
    if (inner) bindPattern(inner, at(name), context);
    else context.locals.declare(name, at(name));
  }
}
