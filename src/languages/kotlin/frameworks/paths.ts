import type { Facts } from "../../facts.js";
import type { PathText } from "../../routing.js";
import { FileReading } from "../../toolkit/routes/file-reading.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";

/** A string with its templates, a sum of strings, or a name that is looked up. */
export function pathOf(value: SyntaxNode, reading: FileReading): PathText {
  if (value.type === "string_content") return [value.text];
  if (value.type.endsWith("string_literal") || value.field("operator")?.type === "+")
    return value.namedChildren.flatMap((part) => pathOf(part, reading));
  return [{ written: value.text, value: reading.targetOf(value.children.at(-1) ?? value) }];
}

/** Notes the paths that routes may name: those of string constants, and of Ktor's `@Resource` classes. */
export function readPaths(root: SyntaxNode, facts: Facts): void {
  const reading = new FileReading(facts);
  const visit = (declaration: SyntaxNode, outerPath: PathText): void => {
    const [value, variable] = [declaration.field("value"), declaration.field("pattern")];
    if (value && variable && declaration.child("val") && /^"|\+ "/.test(value.text))
      reading.describe(reading.declaredBy(variable.child("identifier")), { text: pathOf(value, reading) });
    const resource = declaration.child("modifiers")?.children.find((it) => it.field("name")?.text === "Resource");
    const own = resource?.field("arguments")?.namedChildren[0]?.children.at(-1);
    // A nested resource takes the one around it as a parameter, and its path as a prefix.
    const text = own ? [...outerPath, "/", ...pathOf(own, reading)] : [];
    if (own) reading.describe(reading.declaredBy(declaration.field("name")), { text });
    if (!variable && !declaration.field("parameters"))
      for (const member of declaration.field("body")?.namedChildren ?? []) visit(member, text);
  };
  for (const declaration of root.namedChildren) visit(declaration, []);
}
