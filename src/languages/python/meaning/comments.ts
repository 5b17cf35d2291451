import type { Token } from "../../facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { finalName, parts, stringValue } from "../extract/syntax.js";

// The interpreter, a source encoding other than the default, and options for compilers.
const DIRECTIVE =
  /^#!.*|^#.*?coding[:=]\s*(?!utf-?8)[\w.-]+|^#\s*(?:cython|distutils|pythran|nuitka-project[\w-]*)\b[: ].*/gim;

// The dependencies of a script that runs on its own (PEP 723).
const INLINE_METADATA = /^# \/\/\/ script\n(?:#.*\n)+?# \/\/\/$/m;

/** The comments and docstrings that something reads. */
export function readText(root: SyntaxNode, comments: readonly SyntaxNode[], text: string): Token[] {
  const metadata = INLINE_METADATA.exec(text);
  const directives = comments.flatMap(({ text: comment, start }) => {
    const [found] = comment.match(DIRECTIVE) ?? [];
    const countsHere =
      found &&
      (!/^#!|coding/.test(found) || text.slice(0, start).split("\n").length <= (found.startsWith("#!") ? 1 : 2));
    return countsHere ? [{ text: found, offset: start }] : [];
  });
  const found = [
    ...directives,
    ...(metadata ? [{ text: metadata[0], offset: metadata.index }] : []),
    ...readDocstrings(root, text),
  ];
  return found.map(({ text: words, offset }) => ({
    text: `#${words.replace(/^#/, "").replace(/\s+/g, " ").trim()}`,
    offset,
  }));
}

function readDocstrings(root: SyntaxNode, text: string): Token[] {
  if (!/__doc__|getdoc|tool|\b(?:ply|sly|click|typer)\b/.test(text)) return [];
  const readers = root.outermost((node) => node.type === "identifier" && /^(?:__doc__|getdoc)$/.test(node.text));
  const owners = new Set(readers.flatMap(ownerRead));
  const isGrammar = /^\s*(?:from|import) (?:ply|sly)\b/m.test(text);
  const isRead = (node: SyntaxNode): boolean => {
    const name = node.field("name")?.text ?? "";
    // A tool's docstring is what a language model is told about it, and a command's is its help.
    const isShown = node.parent
      ?.childrenOfType("decorator")
      .some((decorator) => /(?:^|_)tool$|^(?:command|group)$/.test(finalName(decorator)));
    const isOwn = (owners.has("self") || owners.has("cls")) && node.type === "class_definition";
    return Boolean(isShown) || isOwn || owners.has(name) || (isGrammar && /^[pt]_/.test(name));
  };
  const definitions = root.descendants(({ type }) => type === "function_definition" || type === "class_definition");
  const bodies = definitions.filter(isRead).map((node) => node.field("body"));
  return [...(owners.has("") ? [root] : []), ...bodies].flatMap((body) => {
    const literal = parts(body)[0]?.child("string");
    return literal ? [{ text: stringValue(literal) ?? "", offset: literal.start }] : [];
  });
}

/** Whose docstring this reads: "" for the module's. */
function ownerRead(reader: SyntaxNode): string[] {
  if (reader.text === "getdoc")
    return [finalName(parts(reader.closest(({ type }) => type === "call")?.field("arguments"))[0])];
  const whole = reader.role === "attribute" ? reader.parent : reader;
  if (whole?.role === "left") return [];
  return [whole === reader ? "" : finalName(whole?.field("object")) || "self"];
}
