import { IMPORT_META_MODULE } from "../modules/specifiers.js";

const KEYWORD = /\b(?:from|import|require)(?=[\s("'`/])/g;

// Every part is bounded, so that text full of keywords and unclosed comments stays linear.
const SPECIFIER = /[\s(]{0,400}(?:"([^"\n]{1,400})"|'([^'\n]{1,400})'|`([^`\n]{1,400})`)/y;
const COMMENT = /[\s(]{0,400}(?:\/\*.{0,1000}?\*\/|\/\/[^\n]{0,1000})/sy;
const MAX_COMMENTS = 8;

/** Every string that follows `from`, `import` or `require`, in code or not. */
export function scanImports(text: string): string[] {
  const specifiers = /\bimport\s*\.\s*meta\b/.test(text) ? [IMPORT_META_MODULE] : [];
  KEYWORD.lastIndex = 0;
  while (KEYWORD.test(text)) {
    const specifier = specifierAt(text, KEYWORD.lastIndex);
    if (specifier !== undefined) specifiers.push(specifier);
  }
  return specifiers;
}

function specifierAt(text: string, start: number): string | undefined {
  for (let at = start, comments = 0; comments <= MAX_COMMENTS; at = COMMENT.lastIndex, comments++) {
    SPECIFIER.lastIndex = at;
    const match = SPECIFIER.exec(text);
    if (match) return match[1] ?? match[2] ?? match[3];
    COMMENT.lastIndex = at;
    if (!COMMENT.test(text)) break;
  }
  return undefined;
}
