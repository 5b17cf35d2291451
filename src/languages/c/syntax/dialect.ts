import { isGroup, type Lexeme } from "./lexer.js";

/** Throws for a `.h` file of C++ or Objective-C, which would be misread as C. */
export function rejectOtherLanguages(items: readonly Lexeme[], directives: readonly Lexeme[]): void {
  if (items.some(({ text }) => text === "@")) throw new SyntaxError("it is Objective-C, not C");
  if (directives.some(includesCppLibrary) || hasCpp(items, true)) throw new SyntaxError("it is C++, not C");
}

/** `#include <vector>`: only C++ has headers without an extension. */
function includesCppLibrary({ text, items, branch }: Lexeme): boolean {
  return text === "#include" && !branch && items.length === 3 && items[0]?.text === "<";
}

/** Looks at the top level, and one level into its braces and parameter lists. */
function hasCpp(items: readonly Lexeme[], descend: boolean): boolean {
  return items.some((item, at) => {
    const [next, after] = [items[at + 1], items[at + 2]];
    if (item.kind === "group")
      return descend && item.text !== "[" && hasCpp(item.items, items[at - 1]?.kind === "string");
    switch (item.text) {
      case "template":
        return descend && next?.text === "<";
      case "namespace":
        return isGroup(next, "{") || isGroup(after, "{");
      case "class":
      case "using":
      case "virtual":
        return next?.kind === "name";
      case "public":
      case "private":
      case "protected":
        return next?.text === ":" && after?.kind === "name";
      default:
        return item.kind === "name" && next?.text === "::" && after?.kind === "name";
    }
  });
}
