import type { Comparison } from "../diff/comparison.js";
import type { CodeDiff, DiffedSymbol } from "../diff/diff-code.js";
import { changedLines } from "../diff/symbols/symbol-diff.js";
import type { Graphs } from "../graph/walk/call-graph.js";
import { groupBy } from "../model/collections.js";
import type { Entity } from "../source/entity.js";
import type { SourceFile } from "../source/source-file.js";
import { subjectOf } from "./assessor.js";
import { type BlastRadius, type BlastRadiusOptions, blastRadiusOf, NO_BLAST_RADIUS } from "./blast-radius.js";
import type { Candidate } from "./candidate.js";

interface Context {
  comparison: Comparison;
  graphs: Graphs;
  limits: BlastRadiusOptions;
  unparsed: ReadonlySet<SourceFile | undefined>;
}

/** The symbols that really changed in the supported languages, each with the way to measure its blast radius. */
export function changedSymbols(
  { comparison, symbols }: CodeDiff,
  graphs: Graphs,
  limits: BlastRadiusOptions,
): Candidate[] {
  const unparsed = new Set(comparison.unparsed.flatMap(({ pair }) => [pair.before, pair.after]));
  return symbols.map((found) => candidateFor(found, { comparison, graphs, limits, unparsed }));
}

function candidateFor(found: DiffedSymbol, context: Context): Candidate {
  const { comparison, unparsed } = context;
  const { change, before, after, signatureChanged, harmless } = found;
  const versions = [after, before].filter((version) => version !== undefined);
  const { symbol, file } = versions[0] as Entity;
  return {
    symbol,
    previous: before?.symbol,
    change,
    ...(before && before.id !== symbol.id && { previousId: before.id }),
    signatureChanged,
    ...(after && { changedLines: changedLines(before, after) ?? { start: symbol.startLine, end: symbol.startLine } }),
    brokenCallers: [...found.brokenCallers],
    subject: { ...subjectOf(comparison.head, versions), underReview: true, isRemoved: !after },
    unknown: unparsed.has(file) ? ["blastRadius"] : [],
    harmless,
    measure: () => (harmless || found.onlyGainedOptional ? NO_BLAST_RADIUS : measure(found, context)),
  };
}

function measure(found: DiffedSymbol, context: Context): BlastRadius {
  const { change, before, after, signatureChanged, brokenCallers, standsFor } = found;
  const { graphs, limits } = context;
  if (after && change === "added") return oldCallersOf(after, context);
  // Callers that can no longer reach it are only to be found at the base.
  const lostCallers = brokenCallers.length > 0 && !signatureChanged && before !== undefined && before.kind !== "module";
  if (!after || change !== "modified" || lostCallers) return survivingCallersOf(before as Entity, context);
  if (found.onlyGainedConstants) return wholeUsersOf(after, context);
  return blastRadiusOf(graphs.head, after, { ...limits, standsFor });
}

/** A new constant is nothing to code that only names the others. It may reach code that takes the enum as a type or a list. */
function wholeUsersOf(enumeration: Entity, { comparison, graphs, limits }: Context): BlastRadius {
  const { uses } = comparison.head.searchFor(enumeration.file).usesOf(enumeration, "production");
  const namesConstant = ({ file, reference }: (typeof uses)[number]): boolean =>
    /^[\w$]+\s*\./.test(file.source.text.slice(reference.offset, reference.offset + 200));
  const byUser = groupBy(uses, ({ file, reference }) => file.symbolAt(reference.offset));
  const judge = (caller: Entity): "count" | "stop" => (byUser.get(caller)?.every(namesConstant) ? "stop" : "count");
  return blastRadiusOf(graphs.head, enumeration, { ...limits, judge });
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
