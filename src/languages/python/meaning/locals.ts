import { contains, type Locals, localsIn, type Role } from "../../toolkit/meaning/locals.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { setOf } from "../../toolkit/words.js";
import { finalName } from "../extract/syntax.js";

const FUNCTIONS = setOf("function_definition");
const PATTERNS = setOf("pattern_list tuple_pattern list_pattern list_splat_pattern");
const ASSIGNS_LEFT = setOf("assignment augmented_assignment for_statement");
const COMPREHENSIONS = setOf("list_comprehension set_comprehension dictionary_comprehension generator_expression");

// A caller may pass a parameter by its name, and the others bind names in ways that are not followed.
const SPELLING_COUNTS = setOf(
  `parameters default_parameter typed_parameter typed_default_parameter dictionary_splat_pattern dotted_name
  aliased_import global_statement nonlocal_statement function_definition class_definition keyword_pattern splat_pattern`,
);

const READS_THE_FRAME = /\b(?:locals|eval|exec|_getframe|currentframe|f_locals)\b|\b(?:vars|dir)\(\s*\)/;

export function pythonLocals(root: SyntaxNode): Locals {
  return localsIn(root, { functions: FUNCTIONS, roleOf, exposed });
}

/** pandas reads `@limit` in a query's text from the caller's frame. A function that is passed on shows its name. */
function exposed(text: string): string[] | "all" {
  if (READS_THE_FRAME.test(text)) return "all";
  const functions = text.match(/(?<=\bdef )\w+/g) ?? [];
  const notCalled = new Set(functions.length > 1 ? text.match(/\b\w+\b(?!\()/g) : []);
  return [...(text.match(/(?<=@)\w+/g) ?? []), ...functions.filter((name) => notCalled.has(name))];
}

function roleOf(name: SyntaxNode): Role {
  let target = name;
  while (PATTERNS.has(target.parent?.type ?? "")) target = target.parent as SyntaxNode;
  const parent = target.parent as SyntaxNode;
  if (name.role === "attribute" || (parent.type === "keyword_argument" && name.role === "name")) return undefined;
  if (parent.type === "function_definition" && parent.parent?.type === "block") return functionBodyAround(parent);
  if (SPELLING_COUNTS.has(parent.type) && name.role !== "value") return "observed";
  if (parent.type === "lambda_parameters") return isCalledByPosition(parent) ? parent.parent : "observed";
  if (parent.type === "for_in_clause" && target.role === "left") return comprehensionScope(name, parent);
  const isAssigned =
    (ASSIGNS_LEFT.has(parent.type) && target.role === "left") ||
    (parent.type === "named_expression" && name.role === "name") ||
    parent.type === "as_pattern_target";
  if (!isAssigned) return name.closest((node) => node.type === "interpolation")?.child("=") ? "observed" : "use";
  return functionBodyAround(name);
}

function functionBodyAround(node: SyntaxNode): Role {
  const scope = scopeOf(node);
  return scope?.type === "function_definition" ? scope.field("body") : "observed";
}

export function scopeOf(node: SyntaxNode): SyntaxNode | undefined {
  return node.closest(({ type }) => type === "function_definition" || type === "class_definition" || type === "lambda");
}

function isCalledByPosition({ parent: lambda }: SyntaxNode): boolean {
  const holder = lambda?.parent;
  if (holder?.type === "keyword_argument") return holder.field("name")?.text === "key";
  return /^(?:map|filter|reduce)$/.test(finalName(holder?.parent));
}

/** The first iterable is read outside, so in `[x for x in x]` the last `x` is another variable. */
function comprehensionScope(name: SyntaxNode, clause: SyntaxNode): Role {
  const namesakes = clause.outermost((node) => node.type === "identifier" && node.text === name.text);
  const isReused = namesakes.some(({ start }) => !contains(clause.field("left") ?? name, start));
  return isReused || !COMPREHENSIONS.has(clause.parent?.type ?? "") ? "observed" : clause.parent;
}
