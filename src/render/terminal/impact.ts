import { isInForce } from "../../decisions/records/record.js";
import { groupBy } from "../../model/collections.js";
import { ruleIdOf } from "../../model/finding.js";
import type { Impact } from "../../model/impact.js";
import type { AssessedSymbol, Caller, DecisionLink, Factor, PastIssue } from "../../model/report.js";
import { capitalised, counted } from "../../model/text.js";
import { factorSentences } from "../content/factor-sentences.js";
import { capped, name, type Phrase, phrase, sentence } from "../content/phrase.js";
import { routePhrases } from "../content/symbol-phrases.js";
import { describeAge, describeFactor, FACTOR_NAMES, shortCommit, symbolLabel } from "../content/wording.js";
import { createPalette, type Palette, painted } from "./palette.js";
import type { TerminalOptions } from "./report.js";
import { safeText } from "./safe-text.js";
import { joinBlocks, labelledList, table } from "./table.js";

const TREE_LINES = 60;
const TABLE_ROWS = 30;
const LIST_LENGTH = 10;

/** For a person who is about to change a symbol or a file. */
export function renderImpact(impact: Impact, { colour = false, width = 100 }: TerminalOptions = {}): string {
  const palette = createPalette(colour);
  const { file, symbols, gate } = impact;
  const [riskiest] = symbols;
  const subject = file ?? `${symbolLabel(riskiest)} (${riskiest.file}:${riskiest.startLine})`;
  const risk = `${capitalised(gate.level)} risk`;
  const reason = gate.floors.find(({ level }) => level === gate.level)?.title;
  const verdict = reason
    ? `${risk} to change ${subject}: ${reason} (score ${riskiest.score}/100)`
    : `${risk} (${riskiest.score}/100) to change ${subject}`;
  const lists = Object.entries(facts(impact)).map(([label, items]) => ({
    label: palette.strong(label),
    items: capped(items, LIST_LENGTH).map((item) => painted(item, palette)),
  }));
  const blocks = [
    [
      palette.strong(palette.level[gate.level](safeText(verdict))),
      ...(symbols.length > 1 ? [] : [factorSentences(riskiest).join(" ")]),
    ],
    symbols.length > 1 ? symbolTable(symbols, palette) : [],
    callerTree(impact, palette),
    labelledList(
      lists.filter(({ items }) => items.length > 0),
      width,
    ),
  ];
  return joinBlocks(blocks);
}

function symbolTable(symbols: readonly AssessedSymbol[], palette: Palette): string[] {
  const factors = Object.keys(FACTOR_NAMES) as Factor[];
  const titles = ["Symbol", ...factors.map((factor) => capitalised(FACTOR_NAMES[factor]))];
  const rows = symbols
    .slice(0, TABLE_ROWS)
    .map((symbol) => [
      palette.name(safeText(symbolLabel(symbol))),
      ...factors.map((factor) => describeFactor(symbol, factor)),
      palette.level[symbol.level](String(symbol.score)),
    ]);
  const lines = table([...titles.map((title) => ({ title })), { title: "Score", align: "right" }], rows, palette);
  return symbols.length > TABLE_ROWS ? [...lines, palette.faint(`and ${symbols.length - TABLE_ROWS} more`)] : lines;
}

/** Each caller under the symbol that it uses. When they are too many, the nearest hops are kept. */
function callerTree({ callers, file }: Impact, palette: Palette): string[] {
  if (callers.length === 0) return [];
  const shown = callers.slice(0, TREE_LINES);
  const hops = new Map(shown.map(({ id, hop }) => [id, hop]));
  const children = groupBy(shown, ({ via, hop }) => ((hops.get(via) ?? hop) < hop ? via : undefined));
  const branch = (parent: string | undefined, indent: string): string[] =>
    (children.get(parent) ?? []).flatMap((caller, position, siblings) => {
      const isLast = position === siblings.length - 1;
      const line = `${palette.faint(indent + (isLast ? "└─" : "├─"))} ${describeCaller(caller, palette)}`;
      return [line, ...branch(caller.id, indent + (isLast ? "   " : "│  "))];
    });
  const rest = callers.length - shown.length;
  return [
    palette.strong(file ? "Callers in other files" : "Callers"),
    ...branch(undefined, ""),
    ...(rest > 0 ? [palette.faint(`and ${rest} more; "faultline tool trace_path" lists them all`)] : []),
  ];
}

function describeCaller(caller: Caller, palette: Palette): string {
  const place = safeText(`${caller.file}:${caller.line}, hop ${caller.hop}`);
  return `${palette.name(safeText(symbolLabel(caller)))}  ${palette.faint(place)}`;
}

function facts({ symbols, gate, history, asOf, notices }: Impact): Record<string, Phrase[]> {
  const distinct = <T>(items: T[], keyOf: (item: T) => string): T[] =>
    [...groupBy(items, keyOf).values()].flatMap((same) => same.slice(0, 1));
  const links = symbols.flatMap(({ decisions }) => decisions).sort((a, b) => Number(b.scored) - Number(a.scored));
  const decisions = distinct(links, ({ path }) => path);
  const names = (pick: (symbol: AssessedSymbol) => string[]): Phrase[] =>
    [...new Set(symbols.flatMap(pick))].map((text) => name(text));
  const possible = symbols.reduce((sum, { possibleCallers }) => sum + possibleCallers, 0);
  const tests = names((symbol) => symbol.tests);
  const searched = symbols.some(({ unknown }) => !unknown.includes("blastRadius"));
  return {
    "Gate level": gate.floors.map((floor) => phrase`${floor.level}: ${sentence(floor.title)} (${ruleIdOf(floor)})`),
    Decisions: decisions.filter(({ scored }) => scored).map(describeDecision),
    Related: decisions.filter(({ scored }) => !scored).map(describeDecision),
    "Fixed before": history.map((issue) => describeIssue(issue, asOf)),
    Reaches: routePhrases(symbols),
    "Nearest tests": tests.length > 0 || !searched ? tests : [phrase`no test found nearby`],
    "Possible callers": symbols.flatMap(({ possibleUses = [] }) =>
      possibleUses.map(({ file, line, text }) => phrase`${name(`${file}:${line}`)} ${text}`),
    ),
    "Not scored":
      possible > 0 ? [phrase`${counted(possible, "possible caller")}, whose receiver's type is unknown`] : [],
    Notices: notices.map(({ message }) => sentence(message)),
  };
}

function describeDecision({ title, status, evidence }: DecisionLink): Phrase {
  const standing = isInForce(status) ? "" : ` (${status})`;
  return phrase`${sentence(title)}${standing}: “${sentence(evidence.text)}” (${name(`${evidence.file}:${evidence.line}`)})`;
}

function describeIssue({ commit, type, errorType, summary, date }: PastIssue, asOf: string): Phrase {
  const age = date && describeAge(date, asOf);
  return phrase`${commit ? name(shortCommit(commit)) : `${errorType ?? type}:`} ${sentence(summary)}${age ? ` (${age})` : ""}`;
}
