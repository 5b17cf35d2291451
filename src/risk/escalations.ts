import type { Settings } from "../config/settings.js";
import type { WithdrawnExport } from "../diff/published-exports.js";
import { compareText, groupBy, sortedUnique } from "../model/collections.js";
import { globMatcher } from "../model/globs.js";
import { LEVELS } from "../model/level.js";
import type { ChangedFile, ChangedSymbol, DecisionLink, Escalation } from "../model/report.js";
import { counted, listNames } from "../model/text.js";

const WOULD_BREAK = " would break.";

/** The decisions that a changed symbol is certainly bound by. */
export function confirmedLinks({ change, decisions }: ChangedSymbol): DecisionLink[] {
  return change === "cosmetic" ? [] : decisions.filter(({ link, scored }) => link === "confirmed" && scored);
}

export function forBrokenCallers(symbols: readonly ChangedSymbol[]): Escalation[] {
  const breaking = symbols.filter(({ brokenCallers }) => brokenCallers.length > 0);
  const places = new Set(
    breaking.flatMap(({ brokenCallers }) => brokenCallers.map(({ file, line }) => `${file}:${line}`)),
  );
  if (places.size === 0) return [];
  const reason = counted(places.size, "reference") + WOULD_BREAK;
  return [{ level: "high", reason, files: sortedUnique(breaking.map(({ file }) => file)) }];
}

export function isForBrokenCallers({ reason }: Escalation): boolean {
  return reason.endsWith(WOULD_BREAK);
}

export function forUnknownCallers(paths: readonly string[]): Escalation[] {
  const files = sortedUnique(paths);
  return files.length > 0
    ? [{ level: "medium", reason: `The callers of ${listNames(files)} are unknown.`, files }]
    : [];
}

export function forWithdrawnExports(withdrawn: readonly WithdrawnExport[]): Escalation[] {
  return [...groupBy(withdrawn, ({ packageName }) => packageName)].map(([packageName, exports]) => ({
    level: "medium",
    reason: `The published package \`${packageName}\` no longer exports ${listNames(sortedUnique(exports.map(({ name }) => name)))}.`,
    files: sortedUnique(exports.map(({ file }) => file)),
  }));
}

export function forCriticalDecisions(symbols: readonly ChangedSymbol[]): Escalation[] {
  const governed = symbols.flatMap((symbol) =>
    confirmedLinks(symbol).flatMap(({ severity, path }) =>
      severity === "critical" ? [{ path, file: symbol.file }] : [],
    ),
  );
  return [...groupBy(governed, ({ path }) => path)].map(([path, links]) => {
    const files = sortedUnique(links.map(({ file }) => file));
    return { level: "critical", reason: `The critical decision \`${path}\` governs ${listNames(files)}.`, files };
  });
}

/** A file that moves out of a rule's paths meets the rule too. */
export function forPathRules(changed: readonly ChangedFile[], rules: Settings["rules"]): Escalation[] {
  return rules.flatMap(({ paths, level }) => {
    const matches = globMatcher(paths);
    const files = changed
      .filter(({ path, previousPath }) => matches(path) || matches(previousPath ?? path))
      .map(({ path }) => path);
    if (files.length === 0 || level === "low") return [];
    return [{ level, reason: `The rule for ${listNames(paths)} covers ${listNames(files)}.`, files }];
  });
}

export function gravestFirst(escalations: readonly Escalation[]): Escalation[] {
  return escalations.toSorted(
    (a, b) => LEVELS.indexOf(b.level) - LEVELS.indexOf(a.level) || compareText(a.reason, b.reason),
  );
}
