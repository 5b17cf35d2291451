import { definition, type Expr, instance, UNKNOWN } from "../../expression.js";
import { inNamespace, lastPart } from "../../toolkit/modules/namespaces.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import type { Walker } from "../../toolkit/walk/walker.js";
import { constant } from "../modules/specifiers.js";
import { isType } from "../syntax.js";

/** The name under which a scope keeps the value of `self`. */
export const SELF = "self";

export const selfAt = (walker: Walker): Expr => walker.scope.find(SELF) ?? UNKNOWN;

/** `self` in the methods of a class, or with `isStatic` in its body and its own methods. */
export function selfOf(index: number, isStatic: boolean): Expr {
  const value: Expr = { op: "self", declared: instance(definition(index)) };
  return isStatic ? { op: "classOf", of: value } : value;
}

/** The full names of the classes and modules whose bodies hold the node, innermost first. */
export function nestingAt(node: SyntaxNode): string[] {
  let body: SyntaxNode | undefined = node;
  while (body && !(body.role === "body" && body.parent && isType(body.parent))) body = body.parent;
  const named = body?.parent?.field("name");
  return named ? [fullNameOf(named), ...nestingAt(named)] : [];
}

/** Of the constant that is being defined. In `class Shop::Cart`, `Shop` may be a module around it. */
export function fullNameOf(named: SyntaxNode): string {
  const path = named.text.replace(/^self::/, "").replaceAll("::", ".");
  if (path.startsWith(".")) return path.slice(1);
  const [head, ...tail] = path.split(".");
  const nesting = nestingAt(named);
  const around = tail.length > 0 ? nesting.find((outer) => lastPart(outer) === head) : undefined;
  return around ? [around, ...tail].join(".") : inNamespace(nesting[0] ?? "", path);
}

/** For `Cart`, `Shop::Cart` or `::Cart`, as written at a node. Undefined for any other text. */
export function constantAt(node: SyntaxNode, text = node.text): Expr | undefined {
  const [, root, path] = /^(?:self(?:\.class)?::|(::))?([A-Z]\w*(?:::[A-Z]\w*)*)$/.exec(text) ?? [];
  return path === undefined ? undefined : constant(root ? [] : nestingAt(node), path.replaceAll("::", "."));
}
