import type { Comparison } from "../diff/comparison.js";
import type { CodeDiff, DiffedSymbol } from "../diff/diff-code.js";
import { namedInUnparsed, usesLeftInTemplates, usesOfLostOffers } from "../graph/mentions/code-mentions.js";
import { findTextMentions } from "../graph/mentions/text-mentions.js";
import { unresolvedImportsOf } from "../graph/mentions/unresolved-imports.js";
import { isStricter } from "../graph/resolve/signature-fit.js";
import { isKnown } from "../graph/resolve/value.js";
import type { CallGraph, Graphs } from "../graph/walk/call-graph.js";
import type { Signature } from "../languages/facts.js";
import { compareText, remember } from "../model/collections.js";
import type { ChangedSymbol, PossibleUse } from "../model/report.js";
import type { Entity } from "../source/entity.js";

// A reviewer opens a few, and a name in a shared layout's pages can stand in thousands of lines.
const MAX_USES = 50;

/**
 * Adds to each symbol the lines that may use it although the call graph does not show them.
 * @param breaksOnly Leaves out those that cannot affect the level.
 */
export async function withPossibleUses(
  symbols: readonly ChangedSymbol[],
  diff: CodeDiff,
  graphs: Graphs,
  breaksOnly = false,
): Promise<ChangedSymbol[]> {
  const byId = new Map(diff.symbols.map((found) => [(found.after ?? found.before)?.id, found]));
  const completed: ChangedSymbol[] = [];
  for (const symbol of symbols) {
    const found = byId.get(symbol.id);
    const uses = found ? await possibleUsesOf(found, diff.comparison, graphs, breaksOnly) : [];
    const certain = new Set(symbol.brokenCallers.map(placeOf));
    const possibleUses = listed(uses.filter((use) => !certain.has(placeOf(use))));
    completed.push(possibleUses.length > 0 ? { ...symbol, possibleUses } : symbol);
  }
  return completed;
}

/** The same for a symbol as it stands. */
export async function possibleUsesIn(graph: CallGraph, symbol: Entity): Promise<PossibleUse[]> {
  return listed(await usesNaming(symbol, graph, graph));
}

/** Each line once, as it was first found. */
function listed(uses: readonly PossibleUse[]): PossibleUse[] {
  const byPlace = new Map<string, PossibleUse>();
  for (const use of uses) remember(byPlace, placeOf(use), () => use);
  return [...byPlace.values()].sort(mayBreakFirst).slice(0, MAX_USES);
}

async function possibleUsesOf(
  found: DiffedSymbol,
  comparison: Comparison,
  graphs: Graphs,
  breaksOnly: boolean,
): Promise<PossibleUse[]> {
  const { change, before, after } = found;
  // A side that does not parse has a finding of its own.
  if (!before || change === "cosmetic" || (!after && change !== "removed") || before.kind === "module") return [];
  const head = graphs.head.codebase.searchLike(before.file);
  const lost = head ? usesOfLostOffers(graphs.base.codebase.searchFor(before.file), head, before) : [];
  const isGone = (!after || fullNameOf(before) !== fullNameOf(after)) && !stillAnswers(before, comparison);
  const isReshaped = after !== undefined && found.signatureChanged && takesOtherArguments(before, after);
  const current =
    after && (isGone || isReshaped || !breaksOnly) ? await usesNaming(after, graphs.head, graphs.head) : [];
  const stillFit = new Set(current.map(placeOf));
  const old = isGone ? await usesNaming(before, graphs.base, graphs.head) : [];
  const left = isGone && head ? usesLeftInTemplates(graphs.base.usesOf(before).uses, head, before.name) : [];
  const atRisk = [
    ...lost,
    ...left,
    ...old.filter((use) => !stillFit.has(placeOf(use))),
    ...(isReshaped ? current : []),
  ];
  return [...atRisk.map((use): PossibleUse => ({ ...use, mayBreak: true })), ...(found.harmless ? [] : current)];
}

/** The lines at the head that name a symbol of either side. */
async function usesNaming(symbol: Entity, own: CallGraph, { codebase }: CallGraph): Promise<PossibleUse[]> {
  const search = codebase.searchLike(symbol.file);
  const blind = own.usesOf(symbol).blind.flatMap(({ path }) => search?.project.anyFile(path) ?? []);
  const imports = search ? unresolvedImportsOf(search, symbol) : [];
  // A file that takes the name from elsewhere only since this change has replaced the symbol on purpose.
  const before = own.codebase === codebase ? imports : unresolvedImportsOf(own.codebase.searchFor(symbol.file), symbol);
  return [
    ...imports.filter(({ file }) => before.some((use) => use.file === file)),
    ...namedInUnparsed(blind, symbol),
    ...(await findTextMentions(codebase, symbol)),
  ];
}

/** Whether its old place still has something of its name: a re-export, an inherited method, an overload or a field. */
function stillAnswers(before: Entity, comparison: Comparison): boolean {
  const place = before.parent && comparison.successorOf(before.parent);
  if (!place || (place.kind === "module" && place.file.path !== before.file.path)) return false;
  const { resolver } = comparison.head.searchFor(place.file);
  if (place.kind === "module")
    return before.definition.namespace === undefined && isKnown(resolver.names.inScope(place, before.name, "outside"));
  const names = [before.name, ...(place.file.frontend?.templateNames?.(before.name) ?? [])];
  const isPublic = ({ definition }: Entity): boolean => !definition.confined;
  const type = { is: "instance", type: place, typeArguments: [] } as const;
  return names.some((name) => isKnown(resolver.members.of(type, name, 0, isPublic)));
}

function fullNameOf({ definition, file, qualifiedName }: Entity): string {
  return `${definition.namespace ?? file.path}#${qualifiedName}`;
}

/** It goes by the number of parameters. A framework passes them by position, and types are not checked. */
function takesOtherArguments({ definition: before }: Entity, { definition: after }: Entity): boolean {
  const unnamed = (signature: Signature): Signature => ({
    ...signature,
    parameters: signature.parameters.map((parameter) =>
      parameter.keywordOnly ? parameter : { ...parameter, name: "" },
    ),
  });
  return Boolean(
    before.signature && after.signature && isStricter(unnamed(after.signature), unnamed(before.signature)),
  );
}

function placeOf({ file, line }: { file: string; line: number }): string {
  return `${file}:${line}`;
}

function mayBreakFirst(a: PossibleUse, b: PossibleUse): number {
  return Number(b.mayBreak ?? false) - Number(a.mayBreak ?? false) || compareText(a.file, b.file) || a.line - b.line;
}
