import { type Expr, type Receivers, union } from "../../expression.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import type { Walker } from "../../toolkit/walk/walker.js";

// What the scope holds besides locals stands under keys with a space, which a plain name cannot have.
const RECEIVERS = "all receivers";
export const CONSTRUCTOR_PARAMETERS = "constructor parameters";
const NO_RECEIVERS: Expr[] = [];

function receiversAt({ scope }: Walker): Expr[] {
  const all = scope.find(RECEIVERS);
  return all?.op === "first" ? all.options : NO_RECEIVERS;
}

/** From here on, its members can be named without it. */
export function addReceiver(receiver: Expr, walker: Walker): void {
  walker.scope.declare(RECEIVERS, { op: "first", options: [receiver, ...receiversAt(walker)] });
}

/** Makes the value `this`, and `this@label`. */
export function declareThis(value: Expr, label: string, { scope }: Walker): void {
  for (const key of ["this", `this@${label}`]) scope.declare(key, value);
}

export function bareName(name: string, walker: Walker, access?: Receivers["access"]): Expr {
  return { op: "name", name, within: walker.within, receivers: receiversAt(walker), access };
}

/** A member, or an extension that is in scope here. */
export function memberOf(of: Expr, name: string, walker: Walker, access?: Receivers["access"]): Expr {
  return { op: "member", of, name, extension: bareName(name, walker), access };
}

/** Those of the primary constructor of the class around this place. */
export function constructorParameters({ scope }: Walker): ReadonlyMap<string, Expr> {
  const parameters = scope.find(CONSTRUCTOR_PARAMETERS);
  return parameters?.op === "record" ? parameters.fields : new Map();
}

/** Code that runs as part of the primary constructor sees its parameters. */
export function inInitialiser(walker: Walker): Walker {
  const inner = walker.inBlock();
  for (const [name, value] of constructorParameters(walker)) inner.scope.declare(name, value);
  return inner;
}

/** A smart cast: from here on, the same text may have this type too. */
export function narrow(subject: SyntaxNode | undefined, type: Expr, walker: Walker): void {
  if (subject?.text === "this") addReceiver(type, walker);
  walker.scope.declare(`is ${subject?.text.replace(/[?!]/g, "")}`, type);
}

export function narrowed(node: SyntaxNode, value: Expr, { scope }: Walker): Expr {
  const type = node.end - node.start < 100 ? scope.find(`is ${node.text.replace(/[?!]/g, "")}`) : undefined;
  return type ? union([type, value]) : value;
}

/** Annotations are no keywords, whatever their arguments say. */
export function hasModifier(declaration: SyntaxNode | undefined, keyword: RegExp): boolean {
  const modifiers = declaration?.child("modifiers")?.children ?? [];
  return modifiers.some(({ type, text }) => type !== "annotation" && keyword.test(text));
}

export function hasAnnotation(declaration: SyntaxNode | undefined, name: string): boolean {
  return declaration?.child("modifiers")?.text.includes(name) ?? false;
}

/** Local classes are kept as fields, and their code belongs to the symbol around them. */
export function isLocal({ parent }: SyntaxNode, walker: Walker): boolean {
  return walker.type?.kind === "field" || !/^(?:source_file|ERROR|(?:enum_)?class_body)$/.test(parent?.type ?? "");
}

/** What `@JvmName` tells Java to call it. @param target Such as `get:`. */
export function jvmNameIn(modifiers: SyntaxNode | undefined, target: string): string | undefined {
  return modifiers && new RegExp(`@${target}JvmName\\((?:name\\s*=\\s*)?"([^"]+)`).exec(modifiers.text)?.[1];
}

/** What any declaration says of its place and of who may use it. A platform's `actual` may have more than is expected. */
export function describe(node: SyntaxNode, name: string, walker: Walker) {
  const confined = hasModifier(node, /private/);
  const conditional = hasModifier(node, /expect|actual/);
  const internal = confined || hasModifier(node, /internal/);
  const place = { name, start: node.start, end: node.end, parent: walker.within };
  return { ...place, exported: !internal, confined, internal, conditional };
}
