import type { ScopeSuggestion, SuggestedPattern } from "../analysis/scope-suggestions.js";
import { plainText, sentence } from "./content/phrase.js";
import { safeText } from "./terminal/safe-text.js";

/** Untrusted text as a comment of one line. */
function yamlComment(text: string): string {
  return `# ${plainText(sentence(safeText(text)))}`;
}

/** JSON's strings are YAML's, but for the controls and separators that JSON leaves unescaped. */
export function yamlString(text: string): string {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(text).replace(/[\u007f-\u00a0\u2028\u2029\ufeff\p{Bidi_Control}]/gu, escaped);
}

export function yamlList(items: readonly string[]): string {
  return `[${items.map(yamlString).join(", ")}]`;
}

/** The `decisions` setting, with the reason for each line as a comment. */
export function scopeLines(suggestions: readonly ScopeSuggestion[]): string[] {
  const item = ({ pattern, reason }: SuggestedPattern): string =>
    `        - ${yamlString(pattern)} ${yamlComment(reason)}`;
  const list = (key: string, patterns: SuggestedPattern[]): string[] =>
    patterns.length === 0 ? [] : [`      ${key}:`, ...patterns.map(item)];
  const entries = suggestions.flatMap(({ decision, title, paths, symbols }) => [
    `    ${yamlComment(title)}`,
    `    - decision: ${yamlString(decision)}`,
    ...list("paths", paths),
    ...list("symbols", symbols),
  ]);
  return ["decisions:", "  scopes:", ...entries];
}
