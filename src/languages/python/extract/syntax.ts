import type { SyntaxNode } from "../../toolkit/syntax-node.js";

/** The named children, without the backslashes that continue a line. */
export function parts(node: SyntaxNode | undefined): SyntaxNode[] {
  return node?.children.filter((child) => child.named && child.type !== "line_continuation") ?? [];
}

/** Looks through grouping brackets, and through the node that the grammar puts around each annotation. */
export function unwrap(node: SyntaxNode): SyntaxNode {
  const inner = node.type === "parenthesized_expression" || node.type === "type" ? parts(node)[0] : undefined;
  return inner ? unwrap(inner) : node;
}

/** `route` for `route`, `app.route`, `app.route("/")` and `route[T]`. */
export function finalName(node: SyntaxNode | undefined): string {
  switch (node?.type) {
    case "identifier":
      return node.text;
    case "attribute":
      return node.field("attribute")?.text ?? "";
    case "call":
    case "subscript":
    case "generic_type":
    case "decorator":
    case "type":
      return finalName(parts(node)[0]);
    default:
      return "";
  }
}

/** `Stack[int]` is still a class, where `handlers[kind]` and `HANDLERS[kind]` are items. */
export function isSpecialised(node: SyntaxNode): boolean {
  return node.type === "subscript" && node.field("value")?.type !== "call" && /^_?[A-Z]\w*?[a-z]/.test(finalName(node));
}

/** The text between the quotes of a string that has no interpolation. */
export function stringValue(node: SyntaxNode | undefined): string | undefined {
  if (node?.type !== "string" || node.child("interpolation")) return undefined;
  return node.child("string_content")?.text ?? "";
}

export function positionalArguments(call: SyntaxNode): SyntaxNode[] {
  return argumentsOf(call).filter(({ type }) => type !== "keyword_argument" && type !== "dictionary_splat");
}

export function keywordArgument(call: SyntaxNode, name: string): SyntaxNode | undefined {
  return argumentsOf(call)
    .find((argument) => argument.type === "keyword_argument" && argument.field("name")?.text === name)
    ?.field("value");
}

export function argumentsOf(call: SyntaxNode): SyntaxNode[] {
  const list = call.field("arguments");
  return list?.type === "generator_expression" ? [list] : parts(list);
}
