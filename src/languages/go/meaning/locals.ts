import { copiesParameter, sameType } from "../../toolkit/meaning/inferred-types.js";
import { type Locals, localsIn, type Role, scopeFrom } from "../../toolkit/meaning/locals.js";
import { marker } from "../../toolkit/meaning/marker.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { setOf } from "../../toolkit/words.js";

const FUNCTIONS = setOf("function_declaration method_declaration func_literal");
const SCOPES = setOf(
  `block if_statement for_statement expression_switch_statement type_switch_statement
  expression_case type_case default_case communication_case`,
);

export function goLocals(root: SyntaxNode): Locals {
  return localsIn(root, { functions: FUNCTIONS, roleOf });
}

function roleOf(name: SyntaxNode): Role {
  const parent = name.parent as SyntaxNode;
  const statement = parent.parent as SyntaxNode;
  switch (parent.type) {
    case "function_declaration":
      return undefined;
    case "parameter_declaration":
    case "variadic_parameter_declaration":
      // In a function's type, the names of parameters declare nothing.
      if (!FUNCTIONS.has(statement.parent?.type ?? "")) return undefined;
      // Without a body it is written in assembly, which names its parameters.
      return statement.parent?.field("body") ?? "observed";
    case "var_spec":
    case "const_spec":
      return scopeFrom(parent.end, parent, SCOPES);
    case "literal_element":
      return isFieldName(parent) ? undefined : "use";
    case "expression_list":
      if (parent.role === "alias") return { start: statement.field("value")?.end ?? parent.end, end: statement.end };
      return parent.role === "left" && statement.child(":=") ? scopeFrom(statement.end, statement, SCOPES) : "use";
    default:
      return "use";
  }
}

/** In `User{name: name}` the first is a field. It has to stay as it is, so a map's key that is taken for one is safe. */
function isFieldName(element: SyntaxNode): boolean {
  const pair = element.parent;
  if (pair?.type !== "keyed_element" || pair.children[0] !== element) return false;
  return pair.parent?.parent?.field("type")?.type !== "map_type";
}

/** `var n = f()` in a function is `n := f()`, and so is one whose type is the one that would be inferred. */
export function shortDeclaration(node: SyntaxNode): SyntaxNode[] | undefined {
  const names = node.field("left")?.namedChildren ?? node.fields("name");
  const [value, second] = (node.field("right") ?? node.field("value"))?.namedChildren ?? [];
  if (names.length !== 1 || !value || second || !node.closest(({ type }) => type === "block")) return undefined;
  const type = node.field("type");
  const isInferred =
    !type || (value.type === "composite_literal" ? sameType(value.field("type"), type) : copiesParameter(value, type));
  return isInferred ? [marker("declare", node.start), ...names, value, marker("end", node.end - 1)] : undefined;
}
