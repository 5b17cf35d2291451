import type { SyntaxNode } from "../syntax-node.js";

/**
 * Whether `Cart cart = value` declares what `var` would. Any other type may convert the value or choose an overload.
 * @param stringType How the language spells the type of a string literal.
 */
export function wouldBeInferred(type: SyntaxNode, value: SyntaxNode | undefined, stringType: string): boolean {
  if (value?.type === "string_literal") return type.text === stringType;
  const isCreation = value?.type === "object_creation_expression";
  return isCreation ? sameType(value.field("type"), type) : copiesParameter(value, type);
}

export function sameType(a: SyntaxNode | undefined, b: SyntaxNode): boolean {
  return a?.text.replace(/\s/g, "") === b.text.replace(/\s/g, "");
}

/** Whether a local's value is a parameter of just that type, so that the compiler would infer what is written. */
export function copiesParameter(value: SyntaxNode | undefined, type: SyntaxNode): boolean {
  if (value?.type !== "identifier") return false;
  const owner = value.closest((node) => node.field("parameters") !== undefined);
  const parameters = owner?.field("parameters")?.namedChildren ?? [];
  const declared = parameters.find((node) => (node.field("name") ?? node.field("pattern"))?.text === value.text);
  if (!sameType(declared?.field("type"), type) || /\.\.\.|\]$/.test(declared?.text.replace(type.text, "") ?? ""))
    return false;
  // Any earlier mention in the body may declare the name anew.
  const mentions = owner?.field("body")?.outermost((node) => node.type === "identifier" && node.text === value.text);
  return mentions?.[0] === value;
}
