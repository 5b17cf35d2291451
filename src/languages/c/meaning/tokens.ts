import type { Token } from "../../facts.js";
import { contains } from "../../toolkit/meaning/locals.js";
import { includedBy } from "../extract/directives.js";
import type { File } from "../extract/file.js";
import type { Lexeme } from "../syntax/lexer.js";

/** Equal before and after `clang-format` or `indent`, which move white space, split strings and sort includes. */
export function cTokens(lexemes: readonly Lexeme[], { notes, facts }: File): Token[] {
  const tokens: Token[] = [];
  // An include inside a definition is part of its text, as a table of cases or members is.
  const isNested = (offset: number): boolean => facts.definitions.some((definition) => contains(definition, offset));
  const add = (lexeme: Lexeme, at: number, list: readonly Lexeme[]): void => {
    const { kind, text, start: offset } = lexeme;
    const note = notes.get(offset);
    if (note === undefined && notes.has(offset)) return;
    if (kind === "directive") {
      if (text === "#include" && /\.h[">]$|^</.test(includedBy(lexeme) ?? "") && !isNested(offset)) return;
      tokens.push({ text, offset });
      lexeme.items.forEach(add);
      tokens.push({ text: "#end", offset: lexeme.end - 1 });
    } else if (continuesString(list[at - 1], lexeme)) {
      const last = tokens.at(-1) as Token;
      last.text = last.text.slice(0, -1) + text.slice(1);
    } else if (text !== "," || list[at + 1]?.text !== "}")
      tokens.push({ text: kind === "mark" ? `:${text}` : text, offset });
    if (note !== undefined) tokens.push({ text: note, offset });
  };
  lexemes.forEach(add);
  return tokens;
}

/** `"\x1" "2"` is not `"\x12"`, so a string that ends in a numeric escape stays apart. */
function continuesString(previous: Lexeme | undefined, { text }: Lexeme): boolean {
  if (previous?.kind !== "string" || !text.startsWith('"') || !previous.text.endsWith('"')) return false;
  return !/\\(?:x[\da-fA-F]*|[0-7]{1,2})"$/.test(previous.text.slice(-12));
}
