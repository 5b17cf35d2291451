import { findBrokenCallers } from "../changes/broken-callers.js";
import type { Comparison } from "../changes/comparison.js";
import { applyExportEdits } from "../changes/export-edits.js";
import { applyImportEdits } from "../changes/import-edits.js";
import { type WithdrawnExport, withdrawnExports } from "../changes/published-exports.js";
import { changedLines, type SymbolChange } from "../changes/symbol-diff.js";
import type { CallGraph } from "../graph/call-graph.js";
import type { Entity } from "../languages/entity.js";
import { type BlastRadius, type BlastRadiusOptions, blastRadiusOf, NO_BLAST_RADIUS } from "./blast-radius.js";
import { type Candidate, isHarmless } from "./candidate.js";
import { subjectOf } from "./evidence.js";

export interface Graphs {
  base: CallGraph;
  head: CallGraph;
}

/** The symbols that really changed in the supported languages, with what they break. */
export function changedSymbols(
  comparison: Comparison,
  graphs: Graphs,
  limits: BlastRadiusOptions,
): { candidates: Candidate[]; withdrawn: WithdrawnExport[] } {
  const lostImports = applyImportEdits(comparison);
  const { lost, redirected } = applyExportEdits(comparison);
  const broken = findBrokenCallers(comparison, lost, lostImports);
  comparison.markLayoutOnly();
  const unparsed = new Set(comparison.unparsed.flatMap(({ pair }) => [pair.before, pair.after]));

  const measure = ({ change, before, after, onlyGainedOptional }: SymbolChange): BlastRadius => {
    if (onlyGainedOptional) return NO_BLAST_RADIUS;
    if (after && change === "modified") {
      return blastRadiusOf(graphs.head, after, { ...limits, standsFor: redirected.get(after) });
    }
    if (after && change === "added") {
      // New code scores through the old code that calls it; a changed caller has a score of its own.
      const isUnchanged = (caller: Entity): boolean =>
        (comparison.changeOf(caller)?.change ?? "cosmetic") === "cosmetic";
      const isOld = (caller: Entity): boolean => isUnchanged(caller) && comparison.existedAtBase(caller.file);
      return blastRadiusOf(graphs.head, after, { ...limits, judge: (caller) => (isOld(caller) ? "count" : "stop") });
    }
    const relocate = (caller: Entity): Entity | undefined => comparison.successorOf(caller);
    const survives = (caller: Entity): boolean => relocate(caller) !== undefined || unparsed.has(caller.file);
    const judge = (caller: Entity): "count" | "skip" => (survives(caller) ? "count" : "skip");
    const radius = blastRadiusOf(graphs.base, before as Entity, { ...limits, judge, relocate });
    return { ...radius, tests: radius.tests.filter((path) => comparison.head.file(path)) };
  };

  const candidates = comparison.changes
    .filter((found) => broken.has(found) || !goesWithItsType(found, comparison))
    .filter(({ before, after }) => !(before ?? after)?.isTest)
    .map((found): Candidate => {
      const { change, before, after, signatureChanged } = found;
      const current = (after ?? before) as Entity;
      const brokenCallers = broken.get(found) ?? [];
      const lines =
        after && (changedLines(before, after) ?? { start: after.symbol.startLine, end: after.symbol.startLine });
      return {
        symbol: current.symbol,
        previous: before?.symbol,
        change,
        ...(before && before.id !== current.id && { previousId: before.id }),
        signatureChanged,
        ...(lines && { changedLines: lines }),
        brokenCallers,
        subject: subjectOf(
          comparison.head,
          [after, before].filter((version) => version !== undefined),
        ),
        unknown: unparsed.has(current.file) ? ["blastRadius"] : [],
        measure: () => (isHarmless({ change, brokenCallers }) ? NO_BLAST_RADIUS : measure(found)),
      };
    });
  return { candidates, withdrawn: withdrawnExports(comparison, lost) };
}

/** The methods of a class that was renamed or moved are not news of their own. */
function goesWithItsType({ change, before, after }: SymbolChange, comparison: Comparison): boolean {
  if ((change !== "renamed" && change !== "moved") || !before?.parent?.parent || before.name !== after?.name)
    return false;
  return comparison.changeOf(before.parent)?.after === after.parent;
}
