import { type Locals, localsIn, type Role, scopeFrom } from "../../toolkit/meaning/locals.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { setOf } from "../../toolkit/words.js";

const FUNCTIONS = setOf(
  "function_declaration secondary_constructor anonymous_initializer getter setter lambda_literal",
);
const SCOPES = setOf("block lambda_literal");

export function kotlinLocals(root: SyntaxNode): Locals {
  return localsIn(root, { functions: FUNCTIONS, roleOf, exposed: () => ["it", "field"] });
}

/** A caller may name any parameter of a function, and a call may mean a function where a variable has the same name. */
function roleOf(name: SyntaxNode): Role {
  const parent = name.parent as SyntaxNode;
  if (
    name.role === "field" ||
    (parent.type === "value_argument" && parent.children[1]?.type === "=" && parent.children[0] === name)
  )
    return undefined;
  if (parent.type === "catch_clause") return parent;
  if (parent.type === "variable_declaration") return scopeOf(parent);
  return name.role === "function" || name.role === "name" || /parameter$|^(?:user_type|setter)$/.test(parent.type)
    ? "observed"
    : "use";
}

function scopeOf(variable: SyntaxNode): Role {
  const holder = variable.closest(({ type }) => type !== "multi_variable_declaration") as SyntaxNode;
  if (holder.type === "lambda_parameters") return holder.parent;
  if (holder.type === "for_statement") return holder.field("body");
  // A delegate is told the name of its variable.
  const isLocal = SCOPES.has(holder.parent?.type ?? "") && !holder.child("property_delegate");
  return isLocal ? scopeFrom(holder.end, holder, SCOPES) : "observed";
}
