const wordsOf = (name: string): string[] => name.match(/\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})|\p{L}+|\d+/gu) ?? [];

/** A pattern for a name however code spells it, when case is ignored: `created_at`, `createdAt`, `CreatedAt`. */
export const spellingsOf = (name: string): string => wordsOf(name).join("_?");

/** The same for the model of a table, which may be singular: `Category` for `categories`. */
export function modelSpellingsOf(table: string): string {
  const stem = spellingsOf(table)
    .replace(/ies$|y$/i, "(?:y|ies)")
    .replace(/(?<=ss|x|ch|sh|us)es$|(?<!s)s$/i, "");
  return `${stem}(?:e?s)?`;
}
