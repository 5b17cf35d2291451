import type { ChangedSymbol, Report } from "../../model/report.js";
import { overview, quietNote, warnings } from "../content/blind-spots.js";
import { capped, name, phrase, plainText, sentence } from "../content/phrase.js";
import { Places } from "../content/places.js";
import { decisionLists, historyLists, type LabelledList, reachLists, withItems } from "../content/sections.js";
import { locationPhrase } from "../content/symbol-phrases.js";
import { leadingSymbols, remainingSymbols, symbolGrid } from "../content/symbol-table.js";
import { callerLabel, headline, shortCommit, symbolLabel } from "../content/wording.js";
import { findingLines } from "./findings.js";
import { createPalette, type Palette, painted } from "./palette.js";
import { fitEnd, safeText, wrap } from "./safe-text.js";
import { type Column, joinBlocks, labelledList, table, widest } from "./table.js";

export interface TerminalOptions {
  colour?: boolean;
  /** In columns. */
  width?: number;
}

const TABLE_ROWS = 15;
const LIST_LENGTH = 6;
const NARROWEST_NAME = 20;

export function renderTerminal(report: Report, { colour = false, width = 100 }: TerminalOptions = {}): string {
  const places = new Places(report);
  const palette = createPalette(colour);
  const list = (lists: LabelledList[]): string[] =>
    labelledList(
      lists.map(({ label, items }) => ({
        label: palette.strong(label),
        items: items.map((item) => painted(item, palette)),
      })),
      width,
    );
  const edited = report.symbols.filter((symbol) => symbol.change !== "cosmetic");
  const shown = edited.length <= TABLE_ROWS ? edited : leadingSymbols(report, TABLE_ROWS);
  const { summary } = remainingSymbols(report, shown);

  const blocks = [
    [
      palette.strong(palette.level[report.level](safeText(headline(report)))),
      ...(report.adrReviewNeeded ? ["ADR review is needed."] : []),
      ...(shown.length === 0 ? wrap(painted(overview(places), palette), width).filter(Boolean) : []),
    ],
    findingLines(places, palette, width),
    shown.length > 0
      ? [...symbolTable(shown, places, palette, width), ...(summary ? [palette.faint(`and ${summary}`)] : [])]
      : [],
    list([
      ...directCallers(places),
      ...decisionLists(places, LIST_LENGTH),
      ...historyLists(places, LIST_LENGTH),
      ...reachLists(places, 4),
      ...warnings(places, LIST_LENGTH),
    ]),
    footer(report).flatMap((line) => wrap(line, width).map(palette.faint)),
  ];
  return joinBlocks(blocks);
}

/** Names give way when the table is wider than the terminal. */
function symbolTable(symbols: ChangedSymbol[], places: Places, palette: Palette, width: number): string[] {
  const grid = symbolGrid(symbols, places);
  const columns = grid.titles.map((title): Column => ({ title, align: title === "Score" ? "right" : "left" }));
  const rows = grid.rows.map((row) => row.map((cell) => safeText(plainText(cell))));
  const others = widest(
    table(
      columns.slice(1),
      rows.map((row) => row.slice(1)),
      palette,
    ),
  );
  const room = Math.max(NARROWEST_NAME, width - others - 2);
  const cells = rows.map(([label = "", ...rest], index) => {
    const paint = palette.level[symbols[index]?.level ?? "low"];
    return [palette.name(fitEnd(label, room)), ...rest.with(-1, paint(rest.at(-1) ?? ""))];
  });
  return table(columns, cells, palette);
}

/** Where to look first: the direct callers of the riskiest symbol. */
function directCallers(places: Places): LabelledList[] {
  const [riskiest] = leadingSymbols(places.report, 1);
  if (!riskiest) return [];
  const target = name(symbolLabel(riskiest));
  const items = riskiest.callers
    .filter((caller) => caller.hop <= 1)
    .map((caller) => phrase`${locationPhrase(caller, places)} ${callerLabel(caller)} → ${plainText(target)}`);
  return withItems([{ label: "Direct callers", items: capped(items, LIST_LENGTH) }]);
}

function footer(report: Report): string[] {
  const head = report.head ? shortCommit(report.head) : "the working tree";
  const range = `Compared ${head} with ${shortCommit(report.mergeBase)}.`;
  return [range, safeText(plainText(sentence(quietNote(report))))].filter(Boolean);
}
