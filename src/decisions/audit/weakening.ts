import type { Constraint } from "../../config/settings.js";
import type { Snapshot } from "../../git/snapshot.js";
import { globMatcher } from "../../model/globs.js";
import type { ChangedFile, Severity } from "../../model/report.js";
import type { DecisionRecord } from "../records/record.js";

const SEVERITIES: Severity[] = ["info", "warning", "critical"];

/** How an edit makes a record govern less, as words that follow its name. */
export function weakening(
  before: DecisionRecord,
  after: DecisionRecord,
  change: { head: Snapshot; files: readonly ChangedFile[] },
): string | undefined {
  const stillCovers = globMatcher(after.scope.paths);
  // A pattern may go when a wider one stays, or when its code is gone or has moved within the scope.
  const isLost = (pattern: string): boolean => {
    if (after.scope.paths.includes(pattern) || stillCovers(pattern)) return false;
    const covered = globMatcher([pattern]);
    const movedOut = change.files.some(
      ({ path, previousPath }) => previousPath && covered(previousPath) && !stillCovers(path),
    );
    return movedOut || [...change.head.files.keys()].some((path) => covered(path) && !stillCovers(path));
  };
  const dropped =
    before.scope.paths.find(isLost) ?? before.scope.symbols.find((name) => !after.scope.symbols.includes(name));
  if (dropped) return `is narrowed: it no longer covers \`${dropped}\``;
  const excluded = after.scope.exclude.find((pattern) => !before.scope.exclude.includes(pattern));
  if (excluded) return `is narrowed: it now excludes \`${excluded}\``;
  if (after.rules !== undefined && after.rules.replace(/\s/g, "") !== before.rules?.replace(/\s/g, "")) {
    return before.rules === undefined ? "is narrowed by content rules" : "has other content rules";
  }
  if (before.always && !after.always) return "no longer says `always`";
  const loosened = before.constraints.flatMap((constraint) => lostDemands(constraint, after.constraints));
  if (loosened[0]) return `is loosened: its constraint on \`${loosened[0]}\` no longer holds in full`;
  if (SEVERITIES.indexOf(after.severity) < SEVERITIES.indexOf(before.severity)) {
    return `is lowered in severity from ${before.severity} to ${after.severity}`;
  }
  return undefined;
}

/** What a constraint forbids or asks for that none of the `later` ones does as widely. */
function lostDemands(old: Constraint, later: readonly Constraint[]): string[] {
  const within = (some: string[], wider: string[]): boolean =>
    some.every((item) => wider.includes(item) || globMatcher(wider)(item));
  const bindsAll = ({ from }: Constraint): boolean =>
    from.length === 0 || (old.from.length > 0 && within(old.from, from));
  const asWide = later.filter((now) => bindsAll(now) && within(now.except, old.except));
  const keepsCompanions = asWide.some(
    ({ alsoChanges }) => alsoChanges.length > 0 && within(alsoChanges, old.alsoChanges),
  );
  return [
    ...old.neverUses.filter((item) => !asWide.some(({ neverUses }) => within([item], neverUses))),
    ...old.neverAdds.filter((item) => !asWide.some(({ neverAdds }) => neverAdds.includes(item))),
    ...(keepsCompanions ? [] : old.alsoChanges),
  ];
}
