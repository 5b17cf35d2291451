import { hiddenCallersNotice, oversizedNotices, unreadNotice } from "../../graph/blind-spots.js";
import { loadFiles } from "../../graph/codebase.js";
import { compareText } from "../../model/collections.js";
import { didYouMean, UserError } from "../../model/errors.js";
import type { Impact } from "../../model/impact.js";
import type { Caller, Notice } from "../../model/report.js";
import type { Entity } from "../../source/entity.js";
import { SourceCache } from "../../source/source-cache.js";
import type { SourceFile } from "../../source/source-file.js";
import { type MeasuredSymbol, subjectOf } from "../assessor.js";
import { blastRadiusOf, NO_BLAST_RADIUS } from "../blast-radius.js";
import { wholeVersion } from "../whole-files.js";
import { findSymbol, repositoryPath } from "./lookup.js";
import type { WorkspaceState } from "./workspace.js";

/** What the report would say of a symbol once it is edited. */
export async function impactOfSymbol(state: WorkspaceState, name: string): Promise<Impact> {
  const { codebase } = await state.view.graph();
  return score(state, [await measureSymbol(state, findSymbol(codebase, name))]);
}

export async function impactOfFile(state: WorkspaceState, given: string): Promise<Impact> {
  const { head, repository } = state.view.change;
  const path = repositoryPath(repository.root, given);
  if (!head.files.has(path)) {
    const hint = didYouMean(path, [...head.files.keys()]) || " Give a file's path from the repository's root.";
    throw new UserError(`There is no file "${given}" in the working tree.${hint}`);
  }
  const parsed = (await state.view.graph()).codebase.file(path);
  if (!parsed || parsed.source.problem !== undefined) return impactOfWholeFile(state, path, parsed);
  const [module, ...symbols] = parsed.symbols.filter(({ isTest }) => !isTest);
  const findings: MeasuredSymbol[] = [];
  for (const symbol of symbols.length > 0 ? symbols : [module as Entity])
    findings.push(await measureSymbol(state, symbol));
  return score(state, findings, path);
}

async function measureSymbol({ view }: WorkspaceState, symbol: Entity): Promise<MeasuredSymbol> {
  const [graph, before] = await Promise.all([view.graph(), view.predecessorOf(symbol)]);
  return {
    symbol: symbol.symbol,
    previous: before?.symbol,
    subject: subjectOf(graph.codebase, before && before !== symbol ? [symbol, before] : [symbol]),
    blastRadius: blastRadiusOf(graph, symbol, { depth: view.change.policy.settings.depth }),
    unknown: [],
  };
}

async function impactOfWholeFile(
  state: WorkspaceState,
  path: string,
  unparsed: SourceFile | undefined,
): Promise<Impact> {
  const { head, mergeBase } = state.view.change;
  const isCode = (await state.view.graph()).codebase.kindOf(path) !== "other";
  const version = wholeVersion(unparsed ?? ((await loadFiles(new SourceCache(), head, [path]))[0] as SourceFile));
  const findings: MeasuredSymbol = {
    symbol: version.symbol,
    previous: isCode && mergeBase.files.has(path) ? version.symbol : undefined,
    subject: isCode ? { versions: [version], countDefinitions: () => 0 } : undefined,
    blastRadius: NO_BLAST_RADIUS,
    unknown: isCode ? ["blastRadius"] : [],
  };
  return score(state, [findings], path, unparsed ? [unreadNotice(unparsed)] : []);
}

async function score(
  state: WorkspaceState,
  all: MeasuredSymbol[],
  file?: string,
  notices: Notice[] = [],
): Promise<Impact> {
  const { view } = state;
  const [assessor, past] = await Promise.all([
    state.assessor(),
    state.fixesOf(all.flatMap(({ previous }) => previous ?? [])),
  ]);
  const symbols = all
    .map((findings) => assessor.assess(findings, past))
    .sort((a, b) => b.score - a.score || b.callers.length - a.callers.length || compareText(a.id, b.id));
  const nearest = new Map<string, Caller>();
  for (const caller of symbols
    .flatMap(({ callers }) => callers)
    .sort((a, b) => a.hop - b.hop || compareText(a.id, b.id))) {
    if (caller.file !== file && !nearest.has(caller.id)) nearest.set(caller.id, caller);
  }
  const blind = new Set(all.flatMap(({ blastRadius }) => blastRadius.blind));
  return {
    ...(file !== undefined && { file }),
    symbols: symbols as Impact["symbols"],
    callers: [...nearest.values()],
    asOf: view.change.mergeBaseDate,
    notices: [
      ...state.notices,
      ...notices,
      ...[...blind].map(hiddenCallersNotice),
      ...oversizedNotices((await view.graph()).codebase),
      ...past.notices,
      ...assessor.notices,
    ],
  };
}
