/** A pattern from words between spaces. An underscore stands for a space. */
export function anyOf(words: string): string {
  return `(?:${words.trim().split(/\s+/).join("|").replaceAll("_", " ")})`;
}

export function pattern(source: string): RegExp {
  return new RegExp(source, "i");
}

/** Matches a text that has one of these as whole words. */
export function containing(words: string): RegExp {
  return pattern(`\\b${anyOf(words)}\\b`);
}

/** Matches a text that opens with one of these verbs, in any regular form: "Drop", "Drops", "Dropped", "Dropping". */
export function openingWith(verbs: string): RegExp {
  const inflected = verbs.replace(/\S+/g, (verb) =>
    verb.endsWith("e") ? `${verb.slice(0, -1)}(?:e[sd]?|ing)` : `${verb}(?:e?s|${verb.at(-1)}?(?:ed|ing))?`,
  );
  return pattern(`^${anyOf(inflected)}(?![\\w.(-])`);
}

const FAILURE_WORDS = `crash(?:es|ed|ing)? segfaults? panic(?:s|ked|king)? deadlocks? race_conditions? data_races?
  (?:memory|resource|goroutine)_leaks? infinite_(?:loop|recursion) (?:stack|integer|buffer)_overflow off-by-one
  use-after-free double_free out_of_(?:bounds|range) NPE null_?pointer(?:exception)? (?:null|nil|none)_(?:check|deref\\w*|pointer)`;

export const FAILURES = anyOf(FAILURE_WORDS);

/** Words that are seldom written unless something was wrong. */
export const SYMPTOM = containing(`${FAILURE_WORDS} bugs? regression(?!_tests?) vulnerabilit(?:y|ies) CVE-\\d+ XSS ReDoS
  incorrect(?:ly)? wrong(?:ly)? erroneous(?:ly)? mistakenly accidentally not_working (?:doesn't|does_not|didn't|did_not)_work`);
