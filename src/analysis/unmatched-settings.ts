import type { CheckContext } from "../checks/check.js";
import type { Settings } from "../config/settings.js";
import { hasSymbol } from "../decisions/audit/symbol-finder.js";
import { emptyConstraint } from "../decisions/audit/upkeep.js";
import { constraintPatterns } from "../decisions/constraints/patterns.js";
import { pathFinder } from "../decisions/links/scopes.js";
import { type DecisionRecord, isInForce } from "../decisions/records/record.js";
import type { Change } from "../diff/change.js";
import type { Snapshot } from "../git/snapshot.js";
import { Codebase } from "../graph/codebase.js";
import { sortedUnique } from "../model/collections.js";
import type { Notice } from "../model/report.js";
import { listNames } from "../model/text.js";
import type { FileKinds } from "../source/file-kinds.js";
import type { SourceCache } from "../source/source-cache.js";

type Patterns = Record<string, string[]>;

/** Names the paths and symbols that match nothing, since a misspelt rule protects nothing. */
export async function unmatchedPatterns({ change, decisions, files, sources }: CheckContext): Promise<Notice[]> {
  const inSettings = await unmatchedSettings(change, files.kinds, sources);
  return [...inSettings, ...(await unmatchedConstraints(change, decisions.records, files.kinds, sources))];
}

async function unmatchedSettings(change: Change, kinds: FileKinds, sources: SourceCache): Promise<Notice[]> {
  const { paths, symbols } = patternsOf(change.policy.settings);
  // A pattern is in order while either side has a match: the change may add its first file, or delete its last.
  const sides = [change.head, change.base];
  const unmatchedPaths = withoutFiles(Object.values(paths).flat(), sides);
  let unmatchedSymbols = Object.values(symbols).flat();
  for (const side of sides) unmatchedSymbols = await withoutSymbols(unmatchedSymbols, side, kinds, sources);
  return [...noticesFor(paths, unmatchedPaths, "file"), ...noticesFor(symbols, unmatchedSymbols, "symbol")];
}

/** Each entry of a constraint may be a path or a symbol. */
async function unmatchedConstraints(
  change: Change,
  records: readonly DecisionRecord[],
  kinds: FileKinds,
  sources: SourceCache,
): Promise<Notice[]> {
  const inForce = records.filter(({ status }) => isInForce(status));
  const sides = [change.head, change.base];
  let unmatched = withoutFiles(inForce.flatMap(constraintPatterns), sides);
  for (const side of sides) unmatched = await withoutSymbols(unmatched, side, kinds, sources);
  return inForce.flatMap((record) => emptyConstraint(record, unmatched));
}

/** By the key that they stand under. */
function patternsOf({ rules, decisions, checks, ignore, tests }: Settings): { paths: Patterns; symbols: Patterns } {
  return {
    paths: {
      rules: rules.flatMap(({ paths }) => paths),
      "decisions.scopes": decisions.scopes.flatMap(({ paths }) => paths),
      checks: Object.values(checks).flatMap(({ exclude }) => exclude),
      ignore,
      tests,
    },
    symbols: {
      rules: rules.flatMap(({ symbols }) => symbols),
      "decisions.scopes": decisions.scopes.flatMap(({ symbols }) => symbols),
    },
  };
}

function withoutFiles(patterns: readonly string[], sides: readonly Snapshot[]): string[] {
  if (patterns.length === 0) return [];
  const hasFile = pathFinder(new Set(sides.flatMap(({ files }) => [...files.keys()])));
  return patterns.filter((pattern) => !hasFile(pattern));
}

async function withoutSymbols(
  patterns: readonly string[],
  snapshot: Snapshot,
  kinds: FileKinds,
  sources: SourceCache,
): Promise<string[]> {
  if (patterns.length === 0) return [];
  const codebase = await Codebase.open(snapshot, sources, kinds);
  return patterns.filter((pattern) => !hasSymbol(codebase, pattern));
}

function noticesFor(patterns: Patterns, unmatched: readonly string[], kind: "file" | "symbol"): Notice[] {
  const isUnmatched = new Set(unmatched);
  return Object.entries(patterns).flatMap(([key, listed]) => {
    const names = sortedUnique(listed.filter((pattern) => isUnmatched.has(pattern)));
    if (names.length === 0) return [];
    const [verb, them] = names.length === 1 ? ["matches", "it"] : ["match", "them"];
    const message = `In the configuration's \`${key}\`, ${listNames(names)} ${verb} no ${kind}. Correct or remove ${them}.`;
    return [{ code: "config-matches-nothing", message }];
  });
}
