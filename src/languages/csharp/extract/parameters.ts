import { type Expr, ITEM_MEMBER, member, UNKNOWN } from "../../expression.js";
import type { Parameter } from "../../facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import type { Walker } from "../../toolkit/walk/walker.js";
import { initializerOf, modifiersOf, readAttributes } from "./declarations.js";
import { readType } from "./types.js";

/** The grammar gives a `params` parameter no node: its type and name stand in the list itself. */
export function parametersIn(list: SyntaxNode | undefined): SyntaxNode[] {
  const written = list?.childrenOfType("parameter") ?? [];
  return list?.field("name") ? [...written, list] : written;
}

export function isReceiver(parameter: SyntaxNode | undefined): boolean {
  return parameter !== undefined && modifiersOf(parameter).includes("this");
}

/** Puts them in scope as well. */
export function readParameters(list: SyntaxNode | undefined, walker: Walker): Parameter[] {
  return parametersIn(list).flatMap((node): Parameter[] => {
    readAttributes(node, walker);
    const name = node.field("name")?.text ?? "";
    const value = node.field("type") ? readType(node.field("type"), walker) : UNKNOWN;
    const fallback = initializerOf(node);
    walker.read(fallback, value);
    walker.scope.declare(name, value);
    if (node === list || modifiersOf(node).includes("params")) return restParameter(name, value);
    return [{ name, value, optional: fallback !== undefined || /\[Optional\b/.test(node.text) }];
  });
}

/** It takes the remaining arguments, or one collection under its name. */
function restParameter(name: string, collection: Expr): Parameter[] {
  const item = collection.op === "instance" ? collection.typeArguments?.[0] : undefined;
  return [
    { name, value: item ?? member(collection, ITEM_MEMBER), rest: "positional" },
    { name, value: collection, optional: true, keywordOnly: true },
  ];
}

/** `<T>(int,out List<T>)`: all that tells C#'s overloads apart. */
export function variantOf(declaration: SyntaxNode, list: SyntaxNode | undefined): string {
  const compact = (node: SyntaxNode | undefined): string => node?.text.replace(/[\s?]/g, "") ?? "";
  const types = parametersIn(list).map((node) => {
    const passing = modifiersOf(node).find((modifier) => modifier === "out" || modifier === "ref");
    return (passing ? `${passing} ` : "") + compact(node.field("type"));
  });
  const contract = compact(declaration.child("explicit_interface_specifier")?.children[0]);
  const generics = compact(declaration.field("type_parameters"));
  return `${generics}${list ? `(${types.join(",")})` : ""}${contract && `[${contract}]`}`;
}
