import type { Facts, Token } from "../../facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { parts } from "../extract/syntax.js";
import { scopeOf } from "./locals.js";

function annotationsIn(root: SyntaxNode): SyntaxNode[] {
  const isBody = ({ type, parent }: SyntaxNode): boolean => type === "block" && parent?.type === "function_definition";
  return root.outermost((node) => node.type === "type" || isBody(node)).filter(({ type }) => type === "type");
}

function postponesAnnotations(root: SyntaxNode): boolean {
  return root.childrenOfType("future_import_statement").some(({ text }) => text.includes("annotations"));
}

/** The names in annotations that Python evaluates as it reads the definition. */
function eagerNames(root: SyntaxNode): SyntaxNode[] {
  if (postponesAnnotations(root)) return [];
  return annotationsIn(root).flatMap((annotation) => annotation.outermost(({ type }) => type === "identifier"));
}

/** Besides those, a library's base class or decorator may read annotations, quoted or not. */
export function evaluatedAnnotations(root: SyntaxNode): SyntaxNode[] {
  const isReadByLibrary = (annotation: SyntaxNode): boolean => {
    const scope = scopeOf(annotation);
    if (scope?.type === "class_definition")
      return /Model|Schema|Settings|Struct/.test(scope.field("superclasses")?.text ?? "");
    return scope?.parent?.childrenOfType("decorator").some((decorator) => decorator.child("call")) ?? false;
  };
  return [...eagerNames(root), ...annotationsIn(root).filter(isReadByLibrary)];
}

/** Quotes around an annotation are layout, unless it names a class that does not exist yet. */
export function forwardReferences(root: SyntaxNode, { definitions, bindings }: Facts): Token[] {
  const readyAt = new Map(bindings.map(({ name }) => [name, 0]));
  for (const { name, end, parent } of definitions) {
    if (parent === undefined && !readyAt.has(name)) readyAt.set(name, end);
  }
  const isEarly = ({ text, start, role }: SyntaxNode): boolean =>
    role !== "attribute" && start < (readyAt.get(text) ?? 0);
  return eagerNames(root)
    .filter(isEarly)
    .map(({ start }) => ({ text: ": not yet defined", offset: start }));
}

/** Python never evaluates the annotation of a local, so `total: int = 0` is `total = 0`. */
export function withoutLocalAnnotation(assignment: SyntaxNode): SyntaxNode[] | undefined {
  const [left, type, right] = parts(assignment);
  if (!left || type?.role !== "type" || !right || scopeOf(assignment)?.type !== "function_definition") return undefined;
  // Cython and mypyc compile a local to the type that it is given.
  if (/\b(?:cython|i32|i64)\b/.test(type.text)) return undefined;
  return [assignment.without((child) => child === type || child.type === ":")];
}
