import { compareText, groupBy, remember } from "../../model/collections.js";
import type { Finding } from "../../model/finding.js";
import type { Level } from "../../model/level.js";
import type { Caller, ChangedSymbol, Factor } from "../../model/report.js";
import { findingItems, itemPhrase } from "../content/findings.js";
import { capped, name, oneLine, type Phrase } from "../content/phrase.js";
import type { Places } from "../content/places.js";
import { type LabelledList, withItems } from "../content/sections.js";
import {
  breaksAt,
  callerCaveats,
  explainedDecision,
  issuePhrase,
  nearestTests,
  possibleUsePhrase,
  routesPhrase,
  testsPhrase,
} from "../content/symbol-phrases.js";
import { columnTitles, symbolColumns } from "../content/symbol-table.js";

import { callerLabel, FACTOR_NAMES, symbolLabel } from "../content/wording.js";

/** What the page's script is given: wording and addresses are settled here. */
export interface ReportView {
  columns: string[];
  symbols: SymbolView[];
  /** Symbols share callers, so each place is stored once. */
  sites: Site[];
}

export interface Site {
  label: string;
  location: string;
  href?: string;
  route?: boolean;
}

export interface SymbolView {
  site: number;
  level: Level;
  /** The table's cells after the name, and what each sorts by. */
  cells: string[];
  sortKeys: (string | number)[];
  sum: string;
  /** Each after the one that it calls. */
  callers: CallerView[];
  callersComplete: boolean;
  caveats: string[];
  facts: LabelledList[];
}

export interface CallerView {
  site: number;
  hop: number;
  /** The index of the caller that it calls; absent when it calls the changed symbol. */
  via?: number;
  broken?: boolean;
}

const LIST_LENGTH = 50;

export function reportView(places: Places): ReportView {
  const sites: Site[] = [];
  const indexes = new Map<string, number>();
  const store = (site: Site): number => remember(indexes, JSON.stringify(site), () => sites.push(site) - 1);
  const columns = symbolColumns(places.report.symbols);
  const findings = groupBy(places.report.findings, ({ symbol }) => symbol);
  const symbols = places.report.symbols.map(
    (symbol): SymbolView => ({
      site: store(siteOf(symbol, symbol.startLine, places.symbol(symbol))),
      level: symbol.level,
      cells: columns.map((column) => column.cell(symbol)),
      sortKeys: columns.map((column) => column.sortKey(symbol)),
      sum: sumOf(symbol),
      callers: callerViews(symbol, (caller) =>
        store(siteOf(caller, caller.line, places.file(caller.file, caller.line))),
      ),
      callersComplete: symbol.callersComplete,
      caveats: callerCaveats(symbol),
      facts: symbol.change === "cosmetic" ? [] : factsOf(symbol, findings.get(symbol.id) ?? [], places),
    }),
  );
  return { columns: columnTitles(columns), symbols, sites };
}

function siteOf(symbol: Caller | ChangedSymbol, line: number, href?: string): Site {
  const location = oneLine(`${symbol.file}:${line}`);
  return {
    label: oneLine("hop" in symbol ? callerLabel(symbol) : symbolLabel(symbol)),
    location,
    href,
    route: symbol.kind === "route" || undefined,
  };
}

function sumOf({ change, points, score, unknown }: ChangedSymbol): string {
  if (change === "cosmetic") return "Only comments or formatting changed, which scores nothing.";
  const terms = (Object.keys(FACTOR_NAMES) as Factor[]).map((factor) => {
    const unseen = unknown.includes(factor) && points[factor] === 0;
    return `${FACTOR_NAMES[factor]} ${unseen ? "unknown" : points[factor]}`;
  });
  return `Score ${score} = ${terms.join(" + ")}`;
}

/** Ordering each hop by the callers of the hop before keeps the lines between columns from crossing. */
function callerViews(symbol: ChangedSymbol, siteFor: (caller: Caller) => number): CallerView[] {
  const isBroken = breaksAt(symbol);
  const indexes = new Map<string, number>();
  const rank = (caller: Caller): number => indexes.get(caller.via) ?? -1;
  const views: CallerView[] = [];
  for (const [hop, callers] of [...groupBy(symbol.callers, ({ hop }) => hop)].sort(([a], [b]) => a - b)) {
    callers.sort((a, b) => rank(a) - rank(b) || Number(isBroken(b)) - Number(isBroken(a)) || compareText(a.id, b.id));
    for (const caller of callers) {
      views.push({ site: siteFor(caller), hop, via: indexes.get(caller.via), broken: isBroken(caller) || undefined });
      indexes.set(caller.id, views.length - 1);
    }
  }
  return views;
}

function factsOf(symbol: ChangedSymbol, findings: readonly Finding[], places: Places): LabelledList[] {
  const decisions = (scored: boolean): Phrase[] =>
    symbol.decisions
      .filter((decision) => decision.scored === scored)
      .map((decision) => explainedDecision(decision, symbol, places));
  const { previousId, routes, unknown } = symbol;
  const tests = nearestTests(symbol);
  return withItems([
    { label: "Was", items: previousId ? [name(previousId)] : [] },
    { label: "Findings", items: findingItems(findings).map((item) => itemPhrase(item, places)) },
    { label: "Possible callers", items: symbol.possibleUses?.map((use) => possibleUsePhrase(use, places)) ?? [] },
    { label: "Decisions", items: decisions(true) },
    { label: "Related, not scored", items: decisions(false) },
    { label: "Fixed before", items: symbol.history.map((issue) => issuePhrase(issue, places)) },
    { label: "Reaches", items: routes.length > 0 ? [routesPhrase([symbol], LIST_LENGTH)] : [] },
    { label: "Nearest tests", items: unknown.includes("blastRadius") ? [] : [testsPhrase(tests, places, LIST_LENGTH)] },
  ]).map(({ label, items }) => ({ label, items: capped(items, LIST_LENGTH) }));
}
