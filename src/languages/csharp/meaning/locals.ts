import { wouldBeInferred } from "../../toolkit/meaning/inferred-types.js";
import { type Locals, localsIn, type Role, scopeFrom } from "../../toolkit/meaning/locals.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { setOf } from "../../toolkit/words.js";

const FUNCTIONS = setOf("block arrow_expression_clause lambda_expression");
const SCOPES = setOf(
  `block arrow_expression_clause lambda_expression for_statement foreach_statement while_statement using_statement
  fixed_statement switch_body switch_expression_arm catch_clause`,
);
const DECLARES = setOf(
  "variable_declarator declaration_expression declaration_pattern catch_declaration tuple_pattern",
);
const NAMES_NO_VARIABLE = setOf("member_access_expression member_binding_expression argument qualified_name");

export function csharpLocals(root: SyntaxNode): Locals {
  return localsIn(root, { functions: FUNCTIONS, otherNames: setOf("implicit_parameter"), roleOf });
}

function roleOf(name: SyntaxNode): Role {
  const parent = name.parent as SyntaxNode;
  if (name.type === "implicit_parameter") return parent;
  if (name.role === "type" || parent.type === "generic_name" || isInitialisedMember(name)) return undefined;
  if (name.role === "name" && NAMES_NO_VARIABLE.has(parent.type)) return undefined;
  if (name.role === "name" && DECLARES.has(parent.type)) return scopeFrom(name.start, parent, SCOPES);
  if (name.role === "left" && parent.type === "foreach_statement") return parent.field("body");
  // A caller may name a parameter, and a web framework binds a lambda's typed parameters by their names.
  const isUntyped = parent.type === "parameter" && !parent.field("type");
  if (name.role === "name") return isUntyped ? parent.parent?.parent : "observed";
  return lendsItsName(name) ? "observed" : "use";
}

/** The `Total` of `new Cart { Total = 1 }` and of `new { Total = 1 }`. */
function isInitialisedMember(name: SyntaxNode): boolean {
  const { children, type, parent } = name.parent as SyntaxNode;
  const isList =
    type === "anonymous_object_creation_expression" ||
    type === "with_initializer" ||
    parent?.type === "initializer_expression";
  return isList && children[children.indexOf(name) + 1]?.type === "=";
}

/** `new { total }`, `(total, tax)` and `nameof(total)` keep the spelling. */
function lendsItsName(name: SyntaxNode): boolean {
  const { children, type, parent } = name.parent as SyntaxNode;
  if (type === "anonymous_object_creation_expression") return children[children.indexOf(name) - 1]?.type !== "=";
  if (type === "argument")
    return parent?.type === "tuple_expression" || parent?.parent?.field("function")?.text === "nameof";
  return false;
}

/** Whether it is the type of a local, and could as well be `var`. */
export function isInferredType(type: SyntaxNode): boolean {
  if (type.role !== "type" || type.parent?.parent?.type !== "local_declaration_statement") return false;
  const [only, second] = type.parent.childrenOfType("variable_declarator");
  const value = only?.namedChildren[1];
  if (type.type === "implicit_type" || second) return !second;
  return wouldBeInferred(type, value, "string");
}
