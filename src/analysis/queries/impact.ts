import { hiddenCallersNotice, oversizedNotices, unreadNotice } from "../../graph/blind-spots.js";
import { loadFiles } from "../../graph/codebase.js";
import { compareText } from "../../model/collections.js";
import { didYouMean, UserError } from "../../model/errors.js";
import type { GatedSymbol, Impact } from "../../model/impact.js";
import type { Caller, Notice, PastIssue } from "../../model/report.js";
import { fileSymbol } from "../../model/symbol.js";
import type { Entity } from "../../source/entity.js";
import { isScored } from "../../source/file-kinds.js";
import { SourceCache } from "../../source/source-cache.js";
import type { SourceFile } from "../../source/source-file.js";
import { type MeasuredSymbol, subjectOf } from "../assessor.js";
import { blastRadiusOf, NO_BLAST_RADIUS } from "../blast-radius.js";
import { possibleUsesIn } from "../possible-uses.js";
import { wholeVersion } from "../whole-files.js";
import { combinedGate, gateOf } from "./gate-level.js";
import { findSymbol, repositoryPath, symbolsCalled } from "./lookup.js";
import type { WorkspaceState } from "./workspace.js";

/** What the report would say of a symbol once it is edited. */
export async function impactOfSymbol(state: WorkspaceState, name: string): Promise<Impact> {
  const { codebase } = await state.view.graph();
  return score(state, [await measureSymbol(state, findSymbol(codebase, name))]);
}

/** The same for a name that may also be a file's path, or the id that stands for a whole file. */
export async function impactOfTarget(state: WorkspaceState, target: string): Promise<Impact> {
  const path = target.replace(/#<file>$/, "");
  const isPath = state.view.change.head.files.has(path) || /^[^\s#]*\/[^\s#]*$/.test(path);
  const isFile = path !== target || (isPath && symbolsCalled((await state.view.graph()).codebase, target).length === 0);
  return isFile ? impactOfFile(state, path) : impactOfSymbol(state, target);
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
  if (!module) return impactOfWholeFile(state, path, undefined);
  const measured: MeasuredSymbol[] = [];
  for (const symbol of symbols.length > 0 ? symbols : [module]) measured.push(await measureSymbol(state, symbol));
  return withFileHistory(state, await score(state, measured, path), path);
}

async function measureSymbol({ view }: WorkspaceState, symbol: Entity): Promise<MeasuredSymbol> {
  const [graph, before] = await Promise.all([view.graph(), view.predecessorOf(symbol)]);
  return {
    symbol: symbol.symbol,
    previous: before?.symbol,
    subject: subjectOf(graph.codebase, before && before !== symbol ? [symbol, before] : [symbol]),
    blastRadius: {
      ...blastRadiusOf(graph, symbol, { depth: view.change.policy.settings.depth }),
      possibleUses: await possibleUsesIn(graph, symbol),
    },
    unknown: [],
  };
}

async function impactOfWholeFile(
  state: WorkspaceState,
  path: string,
  unparsed: SourceFile | undefined,
): Promise<Impact> {
  const { head, mergeBase } = state.view.change;
  const isCode = isScored((await state.view.graph()).codebase.kindOf(path));
  const version = wholeVersion(unparsed ?? ((await loadFiles(new SourceCache(), head, [path]))[0] as SourceFile));
  const measured: MeasuredSymbol = {
    symbol: version.symbol,
    previous: isCode && mergeBase.files.has(path) ? version.symbol : undefined,
    subject: isCode ? { versions: [version], countDefinitions: () => 0 } : undefined,
    blastRadius: NO_BLAST_RADIUS,
    unknown: ["blastRadius"],
  };
  return withFileHistory(state, await score(state, [measured], path, unparsed ? [unreadNotice(unparsed)] : []), path);
}

/** Adds the fixes anywhere in the file. They earn no points, since a pull request would get none for them. */
async function withFileHistory(state: WorkspaceState, impact: Impact, path: string): Promise<Impact> {
  const { files, mergeBase } = state.view.change;
  const before = fileSymbol(files.find((file) => file.path === path)?.previousPath ?? path, 1);
  const blob = mergeBase.files.get(before.file);
  if (blob === undefined) return impact;
  const codeless = await state.codelessFixesOf(before.file, blob);
  const past = await state.fixesOf([before]);
  const history = distinctIssues([...impact.history, ...(past.fixes.get(before.id) ?? []), ...codeless]);
  const notices = new Map([...impact.notices, ...past.notices].map((notice) => [notice.message, notice]));
  const [first] = impact.symbols;
  const isUnseen = past.unknown.has(before.id) && !first.unknown.includes("history");
  const whole: GatedSymbol = { ...first, history, unknown: isUnseen ? [...first.unknown, "history"] : first.unknown };
  return {
    ...impact,
    symbols: first.kind === "file" ? [whole] : impact.symbols,
    history,
    notices: [...notices.values()],
  };
}

/** Newest first. */
function distinctIssues(issues: readonly PastIssue[]): PastIssue[] {
  const distinct = new Map(issues.map((issue) => [issue.commit ?? issue.summary, issue]));
  return [...distinct.values()].sort((a, b) => compareText(b.date ?? "", a.date ?? ""));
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
  const { codebase } = await view.graph();
  const { policy } = view.change;
  const symbols = all
    .map((measured) => assessor.assess(measured, past))
    .map((symbol) => ({ ...symbol, gate: gateOf({ symbol, kind: codebase.kindOf(symbol.file), codebase, policy }) }))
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
    gate: combinedGate(symbols.map(({ gate }) => gate)),
    history: distinctIssues(symbols.flatMap(({ history }) => history)),
    callers: [...nearest.values()],
    asOf: view.change.mergeBaseDate,
    notices: [
      ...state.notices,
      ...notices,
      ...[...blind].map(hiddenCallersNotice),
      ...oversizedNotices(codebase),
      ...past.notices,
      ...assessor.notices,
    ],
  };
}
