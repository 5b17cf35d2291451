import type { Span } from "../../facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { DocComment } from "../extract/doc-comments.js";

// It starts a line or follows another. Its arguments may nest two brackets deep.
const ANNOTATION = /(?<=[*)][ \t]*)@([A-Z][\w\\]*)(?:\(((?:"[^"]*"|[^"()]|\((?:"[^"]*"|[^"()])*\))*)\))?/g;

/** What Symfony before version 7 reads from a doc comment in place of an attribute. */
export interface Annotation extends Span {
  /** Without its namespace. */
  name: string;
  /** On one line. */
  arguments: string;
}

export function annotationsOf(declaration: SyntaxNode): Annotation[] {
  const { text, start } = new DocComment(declaration);
  const found = text.startsWith("/**") ? [...text.matchAll(ANNOTATION)] : [];
  return found.map(({ 0: whole, 1: name = "", 2: written = "", index }) => ({
    name: name.slice(name.lastIndexOf("\\") + 1),
    arguments: written.replace(/\s*\n\s*\*?\s*/g, " ").trim(),
    start: start + index,
    end: start + index + whole.length,
  }));
}

/**
 * The strings that an argument is given, alone or in braces.
 * @param isDefault The argument may come first, without its name.
 */
export function stringsGiven({ arguments: written }: Annotation, name: string, isDefault = false): string[] {
  const lead = `(?:^|,)\\s*${name}\\s*=\\s*${isDefault ? "|^" : ""}`;
  const [, value = ""] = new RegExp(`(?:${lead})("[^"]*"|\\{(?:"[^"]*"|[^"}])*\\})`).exec(written) ?? [];
  const strings = [...value.matchAll(/"([^"]*)"(\s*[:=])?/g)];
  return strings.flatMap(([, text = "", endOfKey]) => (endOfKey ? [] : [text]));
}
