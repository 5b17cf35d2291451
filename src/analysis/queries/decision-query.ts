import { isAbsolute } from "node:path";
import type { DecisionRecord } from "../../decisions/decisions.js";
import type { DecisionLink, Notice } from "../../model/report.js";
import type { Entity } from "../../source/entity.js";
import { subjectOf } from "../assessor.js";
import { repositoryPath, symbolsCalled } from "./lookup.js";
import type { WorkspaceState } from "./workspace.js";

export interface FoundDecision extends Pick<DecisionLink, "link" | "relevance" | "evidence"> {
  record: DecisionRecord;
}

const STRENGTH = { confirmed: 2, likely: 1, related: 0 };

/** The working tree's records on a path, on the symbols of a name, or failing those about the words. */
export async function findDecisions(
  state: WorkspaceState,
  target: string,
): Promise<{ found: FoundDecision[]; notices: Notice[]; byText: boolean }> {
  const [{ codebase }, assessor] = await Promise.all([state.view.graph(), state.draftAssessor()]);
  const { decisions, notices } = assessor;
  const { head, repository } = state.view.change;
  const linksOf = (symbols: readonly Entity[]): DecisionLink[] =>
    symbols.flatMap((symbol) => decisions.linksOf(subjectOf(codebase, [symbol])));

  const path =
    isAbsolute(target) || !/\s/.test(target) ? repositoryPath(repository.root, target).replace(/\/$/, "") : target;
  const paths = [...head.files.keys()].filter((file) => file === path || file.startsWith(`${path}/`));
  const symbols = paths.length > 0 ? [] : symbolsCalled(codebase, target);
  const links = [
    ...paths.flatMap((file) => [...decisions.linksOfFile(file), ...linksOf(codebase.file(file)?.symbols ?? [])]),
    ...linksOf(symbols),
  ].sort((a, b) => STRENGTH[b.link] - STRENGTH[a.link] || b.relevance - a.relevance);

  const found = new Map<string, FoundDecision>();
  for (const { path: recordPath, link, relevance, evidence: quote } of links) {
    const record = decisions.recordAt(recordPath);
    if (record && !found.has(recordPath)) found.set(recordPath, { record, link, relevance, evidence: quote });
  }
  // A plain word may be a symbol's name by chance, so it is searched for as text too when that finds nothing.
  const isCode = /[/#.]/.test(target) && paths.length + symbols.length > 0;
  if (found.size > 0 || isCode) return { found: [...found.values()], notices, byText: false };
  return { found: decisions.search(target).map((result) => ({ ...result, link: "related" })), notices, byText: true };
}
