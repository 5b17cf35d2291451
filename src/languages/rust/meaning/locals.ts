import { copiesParameter, sameType } from "../../toolkit/meaning/inferred-types.js";
import { type Locals, localsIn, type Role, scopeFrom } from "../../toolkit/meaning/locals.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { setOf } from "../../toolkit/words.js";
import { hasAttributeMacro } from "../extract/attributes.js";

const FUNCTIONS = setOf("function_item");
const BLOCKS = setOf("block");

// Any other macro may print or match a name as it is spelt, as `dbg!` and `tracing::info!` do.
const TAKES_EXPRESSIONS =
  /^(?:e?print(?:ln)?|write(?:ln)?|format(?:_args)?|vec|panic|(?:debug_)?assert(?:_eq|_ne)?|unreachable|todo|anyhow|bail|ensure)$/;

export function rustLocals(root: SyntaxNode): Locals {
  const otherNames = setOf("shorthand_field_identifier");
  return localsIn(root, { functions: FUNCTIONS, otherNames, roleOf, exposed, shadows: true });
}

/** A format string reads `{total}` and `{:width$}`. */
function exposed(text: string): string[] {
  return text.match(/(?<=\{)\w+(?=[:}])|\w+(?=\$)/g) ?? [];
}

function roleOf(name: SyntaxNode): Role {
  const parent = name.parent as SyntaxNode;
  if (parent.type.startsWith("token_")) return roleInMacro(name, parent);
  if (parent.type.startsWith("scoped_") || name.role === "macro" || name.role === "type") return undefined;
  // A pattern with a capital names a constant or a variant.
  if (name.type !== "identifier" || parent.type === "shorthand_field_initializer" || /^_*[A-Z]/.test(name.text))
    return "observed";
  if (name.role === "name") return "observed";
  let pattern = name;
  while (pattern.role !== "condition" && pattern.parent?.type.endsWith("_pattern")) pattern = pattern.parent;
  const holder = pattern.parent as SyntaxNode;
  if (holder.type === "closure_parameters") return holder.parent;
  if (pattern.role !== "pattern") return "use";
  switch (holder.type) {
    case "let_declaration":
      return scopeFrom(holder.end, holder, BLOCKS);
    case "for_expression":
      return holder.field("body");
    case "match_arm":
      return holder;
    case "let_condition":
      return conditionScope(holder);
    case "parameter":
      return parameterScope(holder.parent?.parent);
    default:
      return "observed";
  }
}

function conditionScope(condition: SyntaxNode): Role {
  const owner = condition.closest(({ type }) => type !== "let_chain" && type !== "let_condition");
  const body = owner?.field("consequence") ?? owner?.field("body");
  return body ? { start: condition.end, end: body.end } : "observed";
}

/** An attribute macro sees the names of parameters, on the function or on the `impl` around it. */
function parameterScope(owner: SyntaxNode | undefined): Role {
  const isExpanded = owner?.closest((node) => node.type.endsWith("_item") && hasAttributeMacro(attributesAbove(node)));
  return !owner || isExpanded || hasAttributeMacro(attributesAbove(owner))
    ? "observed"
    : (owner.field("body") ?? "observed");
}

function attributesAbove(item: SyntaxNode): SyntaxNode[] {
  const siblings = item.parent?.children ?? [];
  const attributes: SyntaxNode[] = [];
  for (let at = siblings.indexOf(item) - 1; siblings[at]?.type === "attribute_item"; at--) {
    attributes.push(...(siblings[at]?.childrenOfType("attribute") ?? []));
  }
  return attributes;
}

/** In a known macro it is a use, unless the tokens around may make it a field, a named argument or a pattern. */
function roleInMacro(name: SyntaxNode, tokens: SyntaxNode): Role {
  const macro = name.closest(({ type }) => !type.startsWith("token_"))?.field("macro");
  const at = tokens.children.indexOf(name);
  const [before, after] = [tokens.children[at - 1]?.text, tokens.children[at + 1]?.text];
  if (before === "." || before === "::" || after === "::" || after === "!") return undefined;
  const isPlain =
    after !== "=" && after !== ":" && !name.closest((node) => node.type === "token_tree" && /^\{|\|/.test(node.text));
  return isPlain && TAKES_EXPRESSIONS.test((macro?.field("name") ?? macro)?.text ?? "") ? "use" : "observed";
}

/** `let cart: Cart = Cart { … }` says nothing that its value does not. Any other type may steer inference. */
export function withoutInferredType(declaration: SyntaxNode): SyntaxNode[] | undefined {
  const [type, value] = [declaration.field("type"), declaration.field("value")];
  const isInferred =
    type && (value?.type === "struct_expression" ? sameType(value.field("name"), type) : copiesParameter(value, type));
  return isInferred ? [declaration.without((child) => child === type || child.type === ":")] : undefined;
}
