import { findBrokenCallers } from "../changes/broken-callers.js";
import type { Comparison } from "../changes/comparison.js";
import { applyExportEdits } from "../changes/export-edits.js";
import { leftBehind, verifyFollowedRenames } from "../changes/followed-renames.js";
import { applyImportEdits } from "../changes/import-edits.js";
import { type WithdrawnExport, withdrawnExports } from "../changes/published-exports.js";
import { changedLines, type SymbolChange } from "../changes/symbol-diff.js";
import type { CallGraph } from "../graph/call-graph.js";
import type { Entity } from "../languages/entity.js";
import { type BlastRadius, type BlastRadiusOptions, blastRadiusOf, NO_BLAST_RADIUS } from "./blast-radius.js";
import type { Candidate } from "./candidate.js";
import { subjectOf } from "./evidence.js";

export interface Graphs {
  base: CallGraph;
  head: CallGraph;
}

/** The symbols that really changed in the supported languages, with what they break. A generated one is listed only if it breaks a caller. */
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

  const isHarmless = (found: SymbolChange): boolean => {
    const { change, before, after } = found;
    if (change === "modified" || !before || !after || broken.has(found)) return false;
    return !leftBehind(comparison, before, after);
  };

  const measure = (found: SymbolChange): BlastRadius => {
    const { change, before, after, onlyGainedOptional, signatureChanged } = found;
    if (onlyGainedOptional) return NO_BLAST_RADIUS;
    // The callers that can no longer reach it are only to be found at the base.
    const lostCallers = broken.has(found) && !signatureChanged && before?.kind !== "module";
    if (after && change === "modified" && !(before && lostCallers)) {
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

  const isGenerated = ({ before, after }: SymbolChange): boolean => generated.has((after ?? before)?.file.path ?? "");

  const candidates = comparison.changes
    .filter((found) => broken.has(found) || !(goesWithItsType(found, comparison) || isGenerated(found)))
    .filter(({ before, after }) => !(before ?? after)?.isTest)
    .map((found): Candidate => {
      const { change, before, after, signatureChanged } = found;
      const current = (after ?? before) as Entity;
      const brokenCallers = broken.get(found) ?? [];
      const harmless = isHarmless(found);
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
        harmless,
        measure: () => (harmless ? NO_BLAST_RADIUS : measure(found)),
      };
    });
  return { candidates, withdrawn: withdrawnExports(comparison, lost).filter(({ file }) => !generated.has(file)) };
}

/** The methods of a class that was renamed or moved are not news of their own. */
function goesWithItsType({ change, before, after }: SymbolChange, comparison: Comparison): boolean {
  if ((change !== "renamed" && change !== "moved") || !before?.parent?.parent || before.name !== after?.name)
    return false;
  return comparison.changeOf(before.parent)?.after === after.parent;
}
