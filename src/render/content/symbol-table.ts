import { groupBy } from "../../model/collections.js";
import type { ChangedSymbol, Factor, Report } from "../../model/report.js";
import { capitalised, counted } from "../../model/text.js";
import { toldByFindings } from "./findings.js";
import { type Phrase, phrase } from "./phrase.js";
import type { Places } from "./places.js";
import { isNotable } from "./sections.js";
import { symbolPhrase } from "./symbol-phrases.js";
import {
  describeChange,
  describeFactor,
  evidenceCount,
  FACTOR_NAMES,
  pathEnd,
  possibleCount,
  symbolLabel,
} from "./wording.js";

export interface SymbolColumn {
  title: string;
  cell(symbol: ChangedSymbol): string;
  sortKey(symbol: ChangedSymbol): string | number;
  /** Whether the symbol gives the column something to say. */
  isFilledBy(symbol: ChangedSymbol): boolean;
}

/** A cosmetic change is not looked into, so it has no counts. */
function factorColumn(factor: Factor): SymbolColumn {
  return {
    title: capitalised(FACTOR_NAMES[factor]),
    cell: (symbol) => (symbol.change === "cosmetic" ? "–" : describeFactor(symbol, factor)),
    sortKey: (symbol) => evidenceCount(symbol, factor),
    isFilledBy: (symbol) =>
      evidenceCount(symbol, factor) > 0 ||
      symbol.unknown.includes(factor) ||
      (factor === "blastRadius" && possibleCount(symbol) > 0),
  };
}

const COLUMNS: SymbolColumn[] = [
  { title: "Change", cell: describeChange, sortKey: describeChange, isFilledBy: () => true },
  ...(["blastRadius", "decisions", "history"] as const).map(factorColumn),
  { title: "Score", cell: ({ score }) => String(score), sortKey: ({ score }) => score, isFilledBy: () => true },
];

/** The columns after the symbol's name, without those that would say "none" all the way down. */
export function symbolColumns(symbols: readonly ChangedSymbol[]): SymbolColumn[] {
  return COLUMNS.filter((column) => symbols.some(column.isFilledBy));
}

export function columnTitles(columns: readonly SymbolColumn[]): string[] {
  return ["Symbol", ...columns.map(({ title }) => title)];
}

/** One row of cells for each symbol. Namesakes are told apart by their file. */
export function symbolGrid(symbols: readonly ChangedSymbol[], places: Places): { titles: string[]; rows: Phrase[][] } {
  const namesakes = groupBy(symbols, symbolLabel);
  const columns = symbolColumns(symbols);
  const rows = symbols.map((symbol) => {
    const label = symbolPhrase(symbol, places);
    const shared = (namesakes.get(symbolLabel(symbol))?.length ?? 0) > 1;
    return [
      shared ? phrase`${label} in ${pathEnd(symbol.file, 2)}` : label,
      ...columns.map((column) => phrase`${column.cell(symbol)}`),
    ];
  });
  return { titles: columnTitles(columns), rows };
}

/** The symbols to show first, riskiest first. One that breaks a caller keeps its place whatever its score. */
export function leadingSymbols(report: Report, limit: number): ChangedSymbol[] {
  const isTold = toldByFindings(report.findings);
  const notable = report.symbols.filter((symbol) => isNotable(symbol) && !isTold(symbol));
  const breaking = notable.filter((symbol) => symbol.brokenCallers.length > 0);
  const chosen = new Set([...new Set([...notable.slice(0, 1), ...breaking, ...notable])].slice(0, limit));
  return notable.filter((symbol) => chosen.has(symbol));
}

export interface Remainder {
  edited: ChangedSymbol[];
  cosmetic: ChangedSymbol[];
  /** "4 more symbols, 3 formatting-only", or nothing. */
  summary: string;
}

export function remainingSymbols(report: Report, shown: readonly ChangedSymbol[]): Remainder {
  const rest = report.symbols.filter((symbol) => !shown.includes(symbol));
  const edited = rest.filter((symbol) => symbol.change !== "cosmetic");
  const cosmetic = rest.filter((symbol) => symbol.change === "cosmetic");
  const summary = [
    edited.length > 0 && counted(edited.length, shown.length > 0 ? "more symbol" : "changed symbol"),
    cosmetic.length > 0 && `${cosmetic.length} formatting-only`,
  ];
  return { edited, cosmetic, summary: summary.filter(Boolean).join(", ") };
}
