import type { Definition } from "../../facts.js";
import type { Step, Structure } from "../../meaning.js";
import { preprocessorConditions } from "../../toolkit/meaning/conditions.js";
import { includedBy } from "../extract/directives.js";
import { isIdentifier } from "../syntax/keywords.js";
import type { Lexeme } from "../syntax/lexer.js";

// Generators write code from these, and compilers of older dialects take them for pragmas.
export const DIRECTIVE = /^\/\*(?:!(?:\w+:)?re2c|\[clinic input\]|\s*\[\[\[cog|%\{?ragel)[\s\S]*/g;

const ABOUT_WARNINGS = /^(?:once|warning|message|region|endregion|mark|comment|(?:GCC|clang) diagnostic)\b/;

// These attributes tie a definition to the linker, or run it without a call.
const LINKED = /\b(?:weak|__weak|alias|section|interrupt|used|visibility|dllexport|JNIEXPORT|EMSCRIPTEN_KEEPALIVE)\b/;

function argumentOf({ items }: Lexeme): string {
  return items.map(({ text }) => text).join(" ");
}

function keyOf(directive: Lexeme): string {
  return `${directive.text} ${argumentOf(directive)}`;
}

export function cStructure(lexemes: readonly Lexeme[], definitions: readonly Definition[], text: string): Structure {
  const directives = lexemes.filter(({ kind }) => kind === "directive");
  const conditionals = directives.flatMap((directive, position) => {
    if (!/^#(?:if|el|endif)/.test(directive.text)) return [];
    const test = isGuard(directive, directives[position + 1]) ? GUARD : argumentOf(directive);
    return [{ name: directive.text.slice(1), test, start: directive.start, end: directive.end }];
  });
  const macros = new Set(directives.map(({ start }) => start));
  const declared = definitions.filter(({ start }) => !macros.has(start));
  const steps = [
    ...directives.flatMap((directive, position) =>
      isGuard(directives[position - 1], directive) ? [] : stepsOf(directive),
    ),
    ...declared.map(({ start, end, bodyStart = start }): Step => {
      const runsAtStart = /\b(?:con|de)structor\b/.test(text.slice(start, bodyStart));
      return { start, end, effect: runsAtStart ? "acts" : "defines", binds: [] };
    }),
  ];
  return {
    sequences: [steps.sort((a, b) => a.start - b.start)],
    conditions: preprocessorConditions(conditionals).filter(
      ({ test }) => test.length > 1 || !test[0]?.text.endsWith(GUARD),
    ),
    tested: directives
      .filter((directive) => /^#(?:el)?if/.test(directive.text))
      .flatMap(({ items }) => items.filter(isIdentifier).map(({ text: name, start }) => ({ name, offset: start }))),
    effectImports: directives.filter(isSettings).map(keyOf),
    annotated: declared.flatMap(({ start, bodyStart = start }) =>
      LINKED.test(text.slice(start, bodyStart)) ? [start] : [],
    ),
  };
}

/** The build's own settings decide what later headers and conditions see. */
function isSettings(directive: Lexeme): boolean {
  return directive.text === "#include" && /^".*(?:config|features|settings)\.h"$/.test(includedBy(directive) ?? "");
}

const GUARD = "<guard>";

function isGuard(test: Lexeme | undefined, next: Lexeme | undefined): boolean {
  const [name, value] = next?.text === "#define" ? next.items : [];
  if (!test?.text.startsWith("#if") || !name || (value && value.text !== "1") || name.text.endsWith("_SOURCE"))
    return false;
  return /ndef|!/.test(`${test.text}${argumentOf(test)}`) && test.items.some(({ text }) => text === name.text);
}

function stepsOf(directive: Lexeme): Step[] {
  const { text, start, end } = directive;
  const key = keyOf(directive);
  if (text === "#define") return [{ start, end, effect: "prepares", uses: [] }];
  if (text === "#undef") return [{ start, end, effect: "prepares", key, uses: [], binds: [argumentOf(directive)] }];
  if (text === "#pragma")
    return ABOUT_WARNINGS.test(argumentOf(directive)) ? [] : [{ start, end, effect: "covers", key }];
  if (text !== "#include") return /^#(?:el)?if/.test(text) ? [{ start, end, effect: "defines", key }] : [];
  return [{ start, end, effect: isSettings(directive) ? "prepares" : "imports", key, uses: [], binds: [] }];
}
