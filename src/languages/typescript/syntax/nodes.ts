import type * as t from "@babel/types";
import type { Span } from "../../facts.js";

export type FunctionValue = t.ArrowFunctionExpression | t.FunctionExpression;

export function startOf(node: t.Node): number {
  return node.start as number;
}

export function endOf(node: t.Node): number {
  return node.end as number;
}

export function spanOf(first: t.Node, last: t.Node = first): Span {
  return { start: startOf(first), end: endOf(last) };
}

export function isNode(value: unknown): value is t.Node {
  return typeof value === "object" && value !== null && "type" in value;
}

export function childrenOf(node: t.Node): t.Node[] {
  return Object.values(node).flat().filter(isNode);
}

export function isFunctionValue(node: t.Node | null | undefined): node is FunctionValue {
  return node?.type === "ArrowFunctionExpression" || node?.type === "FunctionExpression";
}

export function isNamed(node: t.Node | null | undefined, name: string): boolean {
  return node?.type === "Identifier" && node.name === name;
}

/** The expression without the casts around it. */
export function uncast(node: t.Node): t.Node {
  switch (node.type) {
    case "TSAsExpression":
    case "TSSatisfiesExpression":
    case "TSTypeAssertion":
    case "TSNonNullExpression":
    case "TypeCastExpression":
      return uncast(node.expression);
    default:
      return node;
  }
}

export function stringOf(node: t.Node | null | undefined): string | undefined {
  if (node?.type === "StringLiteral") return node.value;
  return node?.type === "TemplateLiteral" && node.quasis.length === 1 ? node.quasis[0]?.value.raw : undefined;
}

/** The name of a property or member, when the text shows it. */
export function keyName(key: t.Node, computed?: boolean | null): string | undefined {
  if (key.type === "Identifier") return computed ? undefined : key.name;
  if (key.type === "PrivateName") return `#${key.id.name}`;
  return key.type === "NumericLiteral" ? String(key.value) : stringOf(key);
}

/** Where a key's name starts, which in a string is after the quote. */
export function keyOffset(key: t.Node): number {
  return startOf(key) + (key.type === "StringLiteral" ? 1 : 0);
}

/** `a.b.c` as written, for a chain of plain names. */
export function dottedName(node: t.Node): string | undefined {
  if (node.type === "Identifier") return node.name;
  if (node.type === "ThisExpression") return "this";
  if (node.type !== "MemberExpression") return undefined;
  const owner = dottedName(node.object);
  const name = owner && keyName(node.property, node.computed);
  return name ? `${owner}.${name}` : undefined;
}

export function propertyValue(node: t.Node | undefined, name: string): t.Node | undefined {
  if (node?.type !== "ObjectExpression") return undefined;
  const found = node.properties.find(
    (item) => item.type !== "SpreadElement" && keyName(item.key, item.computed) === name,
  );
  return found?.type === "ObjectProperty" ? found.value : found;
}

/** The names that a pattern declares. */
export function namesIn(pattern: t.Node | null, names: string[] = []): string[] {
  if (pattern?.type === "Identifier") names.push(pattern.name);
  else if (pattern?.type === "AssignmentPattern") namesIn(pattern.left, names);
  else if (pattern?.type === "RestElement") namesIn(pattern.argument, names);
  else if (pattern?.type === "ObjectProperty") namesIn(pattern.value, names);
  else if (pattern?.type === "ObjectPattern") for (const item of pattern.properties) namesIn(item, names);
  else if (pattern?.type === "ArrayPattern") for (const item of pattern.elements) namesIn(item, names);
  return names;
}

/** The parts of `(function (a) { … })(b)`. */
export function wrapperOf(node: t.Node): { body: t.Statement[]; locals: string[]; arguments: t.Node[] } | undefined {
  if (node.type === "UnaryExpression") return wrapperOf(node.argument);
  if (node.type !== "CallExpression") return undefined;
  const { callee } = node;
  const run = callee.type === "MemberExpression" && isNamed(callee.property, "call") ? callee.object : callee;
  if (!isFunctionValue(run) || run.body.type !== "BlockStatement") return undefined;
  return {
    body: run.body.body,
    locals: run.params.flatMap((parameter) => namesIn(parameter)),
    arguments: node.arguments,
  };
}
