import { wouldBeInferred } from "../../toolkit/meaning/inferred-types.js";
import { type Locals, localsIn, type Role, scopeFrom } from "../../toolkit/meaning/locals.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { setOf } from "../../toolkit/words.js";

const FUNCTIONS = setOf(
  "method_declaration constructor_declaration compact_constructor_declaration static_initializer lambda_expression",
);
const SCOPES = setOf("block constructor_body for_statement switch_block");

export function javaLocals(root: SyntaxNode): Locals {
  return localsIn(root, { functions: FUNCTIONS, roleOf });
}

function roleOf(name: SyntaxNode): Role {
  const parent = name.parent as SyntaxNode;
  const holder = parent.parent as SyntaxNode;
  if (name.role === "field" || name.role === "key" || parent.type.endsWith("annotation")) return undefined;
  if (parent.type === "method_reference") return parent.children[0] === name ? "use" : undefined;
  if (parent.type === "lambda_expression" && name.role === "parameters") return parent;
  if (parent.type === "inferred_parameters") return holder;
  if (parent.type === "type_pattern" || parent.type === "record_pattern_component") return patternScope(name);
  if (name.role !== "name") return "use";
  switch (parent.type) {
    case "method_invocation":
    case "method_declaration":
      return undefined;
    case "variable_declarator":
      return holder.type === "local_variable_declaration" ? scopeFrom(name.start, holder, SCOPES) : "observed";
    case "enhanced_for_statement":
      return parent.field("body");
    case "catch_formal_parameter":
      return holder;
    case "resource":
      return { start: name.start, end: holder.parent?.field("body")?.end ?? parent.end };
    case "instanceof_expression":
      return patternScope(name);
    case "formal_parameter":
      return holder.parent && hidesParameterNames(holder.parent) ? holder.parent : "observed";
    default:
      return "observed";
  }
}

/** Its real scope may be longer. A use out there is not accounted for, which leaves the name as it is. */
function patternScope(name: SyntaxNode): Role {
  const statement = name.closest(({ type }) => /_(?:statement|declaration|group)$|^switch_rule$/.test(type));
  return statement ? { start: name.start, end: (statement.field("consequence") ?? statement).end } : "observed";
}

/** Frameworks bind requests, queries and JSON to the parameters of constructors and of annotated or bodiless methods. */
function hidesParameterNames(owner: SyntaxNode): boolean {
  if (owner.type === "lambda_expression") return true;
  const body = owner.field("body");
  if (owner.type !== "method_declaration" || !body) return false;
  return !/@(?!(?:Override|Nullable|NonNull|Nonnull|SuppressWarnings)\b)/.test(
    owner.text.slice(0, body.start - owner.start),
  );
}

/** Whether it is the type of a local, and could as well be `var`. */
export function isInferredType(type: SyntaxNode): boolean {
  const declaration = type.parent;
  if (type.role !== "type" || declaration?.type !== "local_variable_declaration") return false;
  const [only, second] = declaration.fields("declarator");
  const value = only?.field("value");
  if (second || only?.field("dimensions")) return false;
  return wouldBeInferred(type, value, "String");
}
