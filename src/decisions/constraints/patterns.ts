import { globMatcher } from "../../model/globs.js";
import type { CodeSymbol } from "../../model/symbol.js";
import { withinTimeLimit } from "../../model/time-limit.js";
import { namesOf, symbolKey } from "../links/scopes.js";
import type { DecisionRecord } from "../records/record.js";

export const PACKAGE_PREFIX = "package:";

/** Matches a symbol by its path or by its name. */
export function symbolMatcher(patterns: readonly string[]): (symbol: CodeSymbol) => boolean {
  const matchesPath = globMatcher(patterns);
  const keys = new Set(patterns.map(symbolKey));
  return (symbol) => matchesPath(symbol.file) || namesOf(symbol).some((name) => keys.has(name));
}

/** Whether a regular expression from the repository matches each text. Undefined when it had to be stopped. */
export function matchEach(source: string, flags: string, texts: readonly string[]): boolean[] | undefined {
  if (texts.length === 0) return [];
  const pattern = new RegExp(source, flags.replace(/[gy]/g, ""));
  return withinTimeLimit(() => texts.map((text) => pattern.test(text)));
}

/** The paths and symbols that a record's constraints name. */
export function constraintPatterns({ constraints }: DecisionRecord): string[] {
  const named = constraints.flatMap(({ from, except, neverUses, alsoChanges }) => [
    ...from,
    ...except,
    ...neverUses,
    ...alsoChanges,
  ]);
  return [...new Set(named)].filter((pattern) => !pattern.startsWith(PACKAGE_PREFIX));
}
