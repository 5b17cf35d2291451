import { Renames } from "../../src/diff/symbols/renames.js";
import type { Language } from "../../src/languages/language.js";

/** Gives the function that says whether two texts of a language differ only cosmetically. */
export async function sameCodeIn(language: Language) {
  const frontend = await language.load();
  const tokensOf = (text: string) => {
    const { tokens = [], unparsed = [] } = frontend.extract(text, `file${language.extensions[0]}`, { tokens: true });
    if (unparsed.length > 0) throw new Error(`Not valid ${language.name}: ${text}`);
    return tokens;
  };
  return (before: string, after: string) => new Renames(new Map()).sameCode(tokensOf(before), tokensOf(after));
}
