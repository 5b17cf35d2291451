import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { setOf } from "../../toolkit/words.js";

export const STRINGS = setOf("string encapsed_string heredoc nowdoc");
export const NAMES = setOf("name qualified_name relative_name relative_scope");

const CONTENT = setOf("string_content escape_sequence nowdoc_string");
const ESCAPE = /\\([\\$"nrtvef0-7]|u(?=\{)|x(?=[\da-fA-F]))/g;
const ESCAPED: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t", v: "\v", e: "\x1b", f: "\f" };

/** The same rule for several types of node. */
export function forTypes<Rule>(types: string, rule: Rule): Record<string, Rule> {
  return Object.fromEntries([...setOf(types)].map((type) => [type, rule]));
}

/** The `C` of `A\B\C`, and the `x` of `$x` or `$a->x`. */
export function lastPart(node: SyntaxNode): SyntaxNode {
  const last = node.children.at(-1);
  return last ? lastPart(last) : node;
}

export function argumentValue(argument: SyntaxNode): SyntaxNode | undefined {
  return argument.children.at(-1);
}

export function isPrivate(member: SyntaxNode): boolean {
  return member.children.some(({ type, text }) => type === "visibility_modifier" && /^private$/i.test(text));
}

/** The characters that a string holds, and the expressions that it interpolates. */
export function stringParts(node: SyntaxNode): (string | SyntaxNode)[] {
  const closing = node.field("end_tag");
  const body = closing ? node.field("value") : node;
  if (!body) return [];
  const margin = closing ? node.text.slice(node.text.lastIndexOf("\n"), closing.start - node.start) : "\n";
  const parts: (string | SyntaxNode)[] = [];
  let from = 0;
  for (const hole of [...body.children.filter(({ type }) => !CONTENT.has(type)), undefined]) {
    const written = body.text.slice(from, hole && hole.start - body.start).replaceAll(margin, "\n");
    const text = closing && from === 0 ? written.replace(/^\n/, "") : written;
    if (text !== "") parts.push(decoded(text, node.type));
    if (hole?.named) parts.push(hole);
    from = (hole?.end ?? 0) - body.start;
  }
  return parts;
}

/** The text of a string that interpolates nothing. */
export function literalText(node: SyntaxNode | undefined): string | undefined {
  const parts = node && STRINGS.has(node.type) ? stringParts(node) : undefined;
  return parts?.every((part) => typeof part === "string") ? parts.join("") : undefined;
}

/** A numeric escape keeps its spelling, behind a character that tells it from the same letters written out. */
function decoded(text: string, type: string): string {
  if (type === "nowdoc") return text;
  if (type === "string") return text.replace(/\\([\\'])/g, "$1");
  return text.replace(ESCAPE, (written, letter: string) => {
    if (letter === '"' && type === "heredoc") return written;
    return ESCAPED[letter] ?? (/\w/.test(letter) ? `\0${letter}` : letter);
  });
}
