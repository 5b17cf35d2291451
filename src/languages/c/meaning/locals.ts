import type { Locals } from "../../toolkit/meaning/locals.js";
import type { File } from "../extract/file.js";
import { looksLikeMacro } from "../syntax/keywords.js";
import { isGroup, type Lexeme } from "../syntax/lexer.js";

const ONLY_COMPUTES = /(?:^|_)(?:MIN|MAX|ABS|CLAMP|ARRAY_SIZE|(?:UN)?LIKELY|ASSERT|UNUSED)$/;

/** A macro's body can name a local of the function that it is used in, and can print or paste its arguments. */
export function cLocals({ locals }: File, lexemes: readonly Lexeme[], items: readonly Lexeme[]): Locals {
  const inDirectives = new Set(
    lexemes.flatMap(({ kind, items: body }) => (kind === "directive" ? freeNames(body) : [])),
  );
  const quoting = lexemes.filter(
    ({ text, items: body }) => text === "#define" && body.some((item) => item.text.startsWith("#")),
  );
  const quoted = new Set(macroArguments(items, new Set(quoting.map(({ items: [name] }) => name?.text))));
  const found: Locals = new Map();
  for (const occurrences of locals.values()) {
    const [declaration] = occurrences;
    if (!declaration || inDirectives.has(declaration.text) || occurrences.some((name) => quoted.has(name))) continue;
    for (const { start } of occurrences) found.set(start, declaration.start);
  }
  return found;
}

/** Without a macro's own parameters. */
function freeNames(body: readonly Lexeme[]): string[] {
  const [name, next] = body;
  const words = body.map(({ text }) => text);
  const parameters = next?.text === "(" && next.start === name?.end ? words.slice(0, words.indexOf(")")) : [];
  return words.filter((word) => !parameters.includes(word));
}

function macroArguments(items: readonly Lexeme[], quoting: ReadonlySet<string | undefined>): Lexeme[] {
  return items.flatMap((item, at) => {
    const callee = items[at - 1]?.text ?? "";
    const isMacro =
      isGroup(item, "(") && ((looksLikeMacro(callee) && !ONLY_COMPUTES.test(callee)) || quoting.has(callee));
    return [...(isMacro ? item.items : []), ...macroArguments(item.items, quoting)];
  });
}
