import type { MiddlewareFact } from "../../routing.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { argumentsOf, finalName, parts, unwrap } from "../extract/syntax.js";
import { DEPENDS } from "../frameworks/flask-fastapi.js";
import type { RouteSyntax } from "./route-syntax.js";

/** The items of FastAPI's `dependencies=[...]`. */
export function listedDependencies(list: SyntaxNode | undefined, syntax: RouteSyntax): MiddlewareFact[] {
  return syntax.itemsOf(list).flatMap((item) => {
    if (isDependency(item)) return dependencyIn(item, undefined, syntax);
    return item.type === "call" ? [syntax.middlewareOf(item)] : aliasIn(item, syntax);
  });
}

/** What the parameters of a function depend on. */
export function parameterDependencies(node: SyntaxNode, syntax: RouteSyntax): MiddlewareFact[] {
  return parts(node.field("parameters")).flatMap((parameter) =>
    declaredDependencies(parameter.field("type"), parameter.field("value"), syntax),
  );
}

/** From `user: User = Depends(f)`, `user: Annotated[User, Depends(f)]`, or a name for either. */
export function declaredDependencies(
  annotation: SyntaxNode | undefined,
  initial: SyntaxNode | undefined,
  syntax: RouteSyntax,
): MiddlewareFact[] {
  const type = annotation && unwrap(annotation);
  if (initial && isDependency(initial)) return dependencyIn(initial, type, syntax);
  if (!type || finalName(type) !== "Annotated") return [type, initial].flatMap((node) => aliasIn(node, syntax));
  const [, ...rest] = parts(type);
  const [described, ...notes] = (type.type === "generic_type" ? parts(rest[0]) : rest).map(unwrap);
  return notes.flatMap((note) => (isDependency(note) ? dependencyIn(note, described, syntax) : aliasIn(note, syntax)));
}

export function isDependency(node: SyntaxNode): boolean {
  return node.type === "call" && DEPENDS.has(finalName(node));
}

/** `Depends()` alone calls the parameter's type. */
function dependencyIn(call: SyntaxNode, type: SyntaxNode | undefined, syntax: RouteSyntax): MiddlewareFact[] {
  const [first, ...more] = argumentsOf(call);
  const target = (first?.type === "keyword_argument" ? first.field("value") : first) ?? type;
  if (!target) return [];
  const fact = syntax.middlewareOf(target, [...(target.type === "call" ? argumentsOf(target) : []), ...more]);
  return [{ ...fact, includes: fact.value }];
}

/** A name that may stand for dependencies which another file lists. */
function aliasIn(node: SyntaxNode | undefined, syntax: RouteSyntax): MiddlewareFact[] {
  const value = syntax.exprOf(node);
  if (!node || (value.op !== "name" && value.op !== "member")) return [];
  return [{ name: node.text, includes: value, alias: true, start: node.start, end: node.end }];
}
