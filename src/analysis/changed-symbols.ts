import { findBrokenCallers } from "../diff/broken-callers.js";
import type { Comparison } from "../diff/comparison.js";
import { applyExportEdits, type ExportEdits } from "../diff/export-edits.js";
import { leftBehind, verifyFollowedRenames } from "../diff/followed-renames.js";
import { applyImportEdits } from "../diff/import-edits.js";
import { type WithdrawnExport, withdrawnExports } from "../diff/published-exports.js";
import { changedLines, type SymbolChange } from "../diff/symbol-diff.js";
import type { CallGraph } from "../graph/walk/call-graph.js";
import type { BrokenCaller } from "../model/report.js";
import type { Entity } from "../source/entity.js";
import type { SourceFile } from "../source/source-file.js";
import { subjectOf } from "./assessor.js";
import { type BlastRadius, type BlastRadiusOptions, blastRadiusOf, NO_BLAST_RADIUS } from "./blast-radius.js";
import type { Candidate } from "./candidate.js";

export interface Graphs {
  base: CallGraph;
  head: CallGraph;
}

/** All that is known of the change once its symbols have been compared. */
interface Context {
  comparison: Comparison;
  graphs: Graphs;
  limits: BlastRadiusOptions;
  broken: ReadonlyMap<SymbolChange, BrokenCaller[]>;
  redirected: ExportEdits["redirected"];
  unparsed: ReadonlySet<SourceFile | undefined>;
}

/**
 * The symbols that really changed in the supported languages, with what they break.
 * @param generated The files whose symbols are listed only if they break a caller.
 */
export function changedSymbols(
  comparison: Comparison,
  graphs: Graphs,
  limits: BlastRadiusOptions,
  generated: ReadonlySet<string>,
): { candidates: Candidate[]; withdrawn: WithdrawnExport[] } {
  verifyFollowedRenames(comparison);
  const lostImports = applyImportEdits(comparison);
  const { lost, redirected } = applyExportEdits(comparison);
  const broken = findBrokenCallers(comparison, lost, lostImports);
  comparison.markLayoutOnly();
  const unparsed = new Set(comparison.unparsed.flatMap(({ pair }) => [pair.before, pair.after]));
  const isGenerated = ({ before, after }: SymbolChange): boolean => generated.has((after ?? before)?.file.path ?? "");
  const candidates = comparison.changes
    .filter((found) => broken.has(found) || !(goesWithItsType(found, comparison) || isGenerated(found)))
    .filter(({ before, after }) => !(before ?? after)?.isTest)
    .map((found) => candidateFor(found, { comparison, graphs, limits, broken, redirected, unparsed }));
  return { candidates, withdrawn: withdrawnExports(comparison, lost).filter(({ file }) => !generated.has(file)) };
}

function candidateFor(found: SymbolChange, context: Context): Candidate {
  const { comparison, broken, unparsed } = context;
  const { change, before, after, signatureChanged } = found;
  const versions = [after, before].filter((version) => version !== undefined);
  const { symbol, file } = versions[0] as Entity;
  const harmless =
    change !== "modified" && !broken.has(found) && Boolean(before && after && !leftBehind(comparison, before, after));
  return {
    symbol,
    previous: before?.symbol,
    change,
    ...(before && before.id !== symbol.id && { previousId: before.id }),
    signatureChanged,
    ...(after && { changedLines: changedLines(before, after) ?? { start: symbol.startLine, end: symbol.startLine } }),
    brokenCallers: broken.get(found) ?? [],
    subject: { ...subjectOf(comparison.head, versions), underReview: true },
    unknown: unparsed.has(file) ? ["blastRadius"] : [],
    harmless,
    measure: () => (harmless || found.onlyGainedOptional ? NO_BLAST_RADIUS : measure(found, context)),
  };
}

function measure(found: SymbolChange, context: Context): BlastRadius {
  const { change, before, after, signatureChanged } = found;
  const { graphs, limits, broken, redirected } = context;
  if (after && change === "added") return oldCallersOf(after, context);
  // Callers that can no longer reach it are only to be found at the base.
  const lostCallers = broken.has(found) && !signatureChanged && before !== undefined && before.kind !== "module";
  if (!after || change !== "modified" || lostCallers) return survivingCallersOf(before as Entity, context);
  return blastRadiusOf(graphs.head, after, { ...limits, standsFor: redirected.get(after) });
}

/** New code scores through the old code that calls it. A changed caller has a score of its own. */
function oldCallersOf(added: Entity, { comparison, graphs, limits }: Context): BlastRadius {
  const isOld = (caller: Entity): boolean =>
    (comparison.changeOf(caller)?.change ?? "cosmetic") === "cosmetic" && comparison.existedAtBase(caller.file);
  return blastRadiusOf(graphs.head, added, { ...limits, judge: (caller) => (isOld(caller) ? "count" : "stop") });
}

function survivingCallersOf(before: Entity, { comparison, graphs, limits, unparsed }: Context): BlastRadius {
  const relocate = (caller: Entity): Entity | undefined => comparison.successorOf(caller);
  const judge = (caller: Entity): "count" | "skip" =>
    relocate(caller) || unparsed.has(caller.file) ? "count" : "skip";
  const radius = blastRadiusOf(graphs.base, before, { ...limits, judge, relocate });
  return { ...radius, tests: radius.tests.filter((path) => comparison.head.file(path)) };
}

/** The methods of a class that was renamed or moved are not news of their own. */
function goesWithItsType({ change, before, after }: SymbolChange, comparison: Comparison): boolean {
  if ((change !== "renamed" && change !== "moved") || !before?.parent?.parent || before.name !== after?.name)
    return false;
  return comparison.changeOf(before.parent)?.after === after.parent;
}
