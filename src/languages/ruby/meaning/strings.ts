import { joinedText, marker } from "../../toolkit/meaning/marker.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";

/** A string's text as double quotes would spell it, in markers between its interpolations. */
export function stringParts(node: SyntaxNode): SyntaxNode[] {
  const pieces = node.type === "chained_string" ? node.namedChildren : [node];
  const parts = pieces.flatMap((piece) =>
    piece.namedChildren.map((part) => (part.type === "interpolation" ? part : spelling(part))),
  );
  return joinedText(parts, node);
}

function spelling({ type, text, parent }: SyntaxNode): string {
  if (type === "escape_sequence") return /^\\["'#]$/.test(text) ? text.slice(1) : text;
  const isRaw = /^(?::?'|%q)/.test(parent?.text ?? "") || /^%[wi]/.test(parent?.parent?.text ?? "");
  if (!isRaw) return text;
  const quote = parent?.text.at(-1);
  return text.replace(/\\([\s\S]?)/g, (_, next: string) => {
    if (next === "\\") return "\\\\";
    return next === quote ? next : `\\\\${next}`;
  });
}

/** `<<~` strips the common indentation, and the name that ends the text means nothing. */
export function heredocParts(opening: SyntaxNode, body: SyntaxNode): SyntaxNode[] {
  const unit = body.text.includes("\n\t") ? "\t" : " ";
  const lines = body.text.split("\n").slice(1, -1);
  const indents = lines.filter((line) => line.trim() !== "").map((line) => line.search(`[^${unit}]`));
  const margin = opening.text.startsWith("<<~") ? indents.reduce((a, b) => Math.min(a, b), body.text.length) : 0;
  const content = body.namedChildren.filter(({ type }) => type !== "heredoc_end");
  const parts = content.map((part, position) => {
    if (part.type === "interpolation") return part;
    const text = position === content.length - 1 ? part.text.replace(/\n[ \t]*$/, "\n") : part.text;
    return text.replace(new RegExp(`\\n${unit}{0,${margin}}`, "g"), "\n");
  });
  const quoting = /['`]/.exec(opening.text)?.[0] ?? "";
  return [marker(`heredoc${quoting}`, opening.start), ...joinedText(parts, body)];
}
