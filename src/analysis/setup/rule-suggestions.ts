import { posix } from "node:path";
import { prefixesOf } from "../../decisions/links/scopes.js";
import { compareText, tally } from "../../model/collections.js";
import { globMatcher, literalGlob } from "../../model/globs.js";
import type { SuggestedRule } from "../../model/setup.js";

/** Such code has few callers, so it scores low however much a mistake in it costs. */
const COSTLY_CODE: Record<string, RegExp> = {
  "Decides who gets in": /^(?:o?auth[nz2]?|authentication|authori[sz]ation|permissions?|rbac|acl|security|sso|oidc)$/i,
  "Moves money": /^(?:billing|payments?|payouts?|stripe|ledger)$/i,
  "Protects secrets": /^(?:crypto|cryptography|encryption|secrets)$/i,
};

const PATHS_PER_RULE = 4;

/** @param changes The files that each past change touched. */
export function suggestRules(sources: readonly string[], changes: readonly string[][]): SuggestedRule[] {
  return Object.entries(COSTLY_CODE).flatMap(([reason, names]) => {
    const largestFirst = [...tally(sources.flatMap((path) => placeNamed(names, path) ?? []))].sort(
      ([a, inA], [b, inB]) => inB - inA || compareText(a, b),
    );
    const paths = largestFirst.slice(0, PATHS_PER_RULE).map(([pattern]) => pattern);
    const covers = globMatcher(paths);
    return paths.length > 0 ? [{ reason, paths, changes: changes.filter((files) => files.some(covers)).length }] : [];
  });
}

/** `auth.server.ts`, and the routers' `(auth)` and `_auth+`, as `auth`. */
function bareName(path: string): string {
  const [stem = ""] = posix.basename(path).split(".");
  return stem.replace(/^[(_]|[)+]$/g, "");
}

/** A glob for the topmost folder with such a name, or for the file if it has one. */
function placeNamed(names: RegExp, path: string): string | undefined {
  const place = prefixesOf(path).find((prefix) => names.test(bareName(prefix)));
  if (place === undefined) return undefined;
  const pattern = place === path ? literalGlob(path) : `${literalGlob(place)}/**`;
  // The configuration has no way to write these as plain characters.
  return /[*?!|\\"\p{Cc}]/u.test(place) ? undefined : pattern;
}
