import { groupBy } from "../../model/collections.js";
import type { ChangedSymbol, Report } from "../../model/report.js";
import { counted } from "../../model/text.js";
import { type Phrase, phrase } from "./phrase.js";
import type { Places } from "./places.js";
import { isNotable } from "./sections.js";
import { symbolPhrase } from "./symbol-phrases.js";
import { describeChange, describeFactor, pathEnd, symbolLabel } from "./wording.js";

export const SYMBOL_COLUMNS = ["Symbol", "Change", "Callers", "Decisions", "Past fixes", "Score"];

/** One row of cells for each symbol. Namesakes are told apart by their file. */
export function symbolRows(symbols: readonly ChangedSymbol[], places: Places): Phrase[][] {
  const namesakes = groupBy(symbols, symbolLabel);
  return symbols.map((symbol) => {
    const label = symbolPhrase(symbol, places);
    const shared = (namesakes.get(symbolLabel(symbol))?.length ?? 0) > 1;
    return [
      shared ? phrase`${label} in ${pathEnd(symbol.file, 2)}` : label,
      ...symbolCells(symbol).map((text) => phrase`${text}`),
    ];
  });
}

/** The cells after the symbol's name. A cosmetic change is not looked into, so it has no counts. */
export function symbolCells(symbol: ChangedSymbol): string[] {
  const factors = (["blastRadius", "decisions", "history"] as const).map((factor) =>
    symbol.change === "cosmetic" ? "–" : describeFactor(symbol, factor),
  );
  return [describeChange(symbol), ...factors, String(symbol.score)];
}

/** The symbols to show first, riskiest first. One that breaks a caller keeps its place whatever its score. */
export function leadingSymbols(report: Report, limit: number): ChangedSymbol[] {
  const notable = report.symbols.filter(isNotable);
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
