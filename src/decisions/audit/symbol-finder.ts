import type { Codebase } from "../../graph/codebase.js";
import { namesOf, symbolKey } from "../links/scopes.js";

/** Whether a symbol has the name that a scope, rule or constraint gives. Only files that hold its last word are parsed. */
export function hasSymbol({ searches }: Codebase, pattern: string): boolean {
  const key = symbolKey(pattern);
  // A route's name is not a word in its file, so it cannot be looked for.
  if (/\s/.test(key.split("(", 1)[0] ?? "")) return true;
  const word = key.split("(", 1)[0]?.split(/[.#]/).at(-1) ?? key;
  const files = searches.flatMap(({ project }) => project.filesMentioning(word));
  return files.some((file) => file.entitiesNamed(word).some(({ symbol }) => namesOf(symbol).includes(key)));
}
