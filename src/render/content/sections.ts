import { groupBy, remember } from "../../model/collections.js";
import type { ChangedSymbol, Report } from "../../model/report.js";
import { capped, name, type Phrase, phrase, sentence } from "./phrase.js";
import type { Places } from "./places.js";
import {
  decisionPhrase,
  explainedDecision,
  issuePhrase,
  nearestTests,
  routesPhrase,
  testsPhrase,
} from "./symbol-phrases.js";
import { symbolLabel } from "./wording.js";

/** Something a reviewer should know, under a label of our own. */
export interface LabelledList {
  label: string;
  items: Phrase[];
}

export function withItems(lists: readonly LabelledList[]): LabelledList[] {
  return lists.filter(({ items }) => items.length > 0);
}

/** Whether a symbol deserves a row: it has points, breaks something, or hides something. */
export function isNotable(symbol: ChangedSymbol): boolean {
  if (symbol.change === "cosmetic") return false;
  return symbol.score > 0 || symbol.brokenCallers.length > 0 || symbol.unknown.includes("blastRadius");
}

/** Each record once, with the evidence from the riskiest symbol that it is linked to. */
export function linkedDecisions(places: Places, kind: "scored" | "unscored"): Phrase[] {
  const links = edited(places.report).flatMap((symbol) => symbol.decisions.map((decision) => ({ symbol, decision })));
  return [...groupBy(links, ({ decision }) => decision.path).values()].flatMap((group) => {
    const scored = group.find(({ decision }) => decision.scored);
    const shown = kind === "scored" ? scored : !scored && group[0];
    // The reader of an unscored one wonders why it is there, and why it does not count.
    const describe = kind === "scored" ? decisionPhrase : explainedDecision;
    return shown ? [describe(shown.decision, shown.symbol, places)] : [];
  });
}

export function decisionLists(places: Places, limit: number): LabelledList[] {
  const records = places.report.records.map(
    ({ path, title, change }) => phrase`${sentence(title, places.file(path))} (${change})`,
  );
  return withItems([
    { label: "Decisions", items: capped(linkedDecisions(places, "scored"), limit) },
    { label: "Records changed", items: capped(records, limit) },
  ]);
}

/** Each issue once: the latest of every symbol, riskiest first, and then the earlier ones. */
export function historyLists(places: Places, limit: number): LabelledList[] {
  const symbols = places.report.symbols.filter((symbol) => symbol.points.history > 0);
  const issues = symbols.flatMap((symbol) => symbol.history.map((issue, age) => ({ symbol, issue, age })));
  const items = new Map<string, Phrase>();
  for (const { symbol, issue } of issues.sort((a, b) => a.age - b.age)) {
    const subject = symbols.length > 1 ? phrase`${name(symbolLabel(symbol))}: ` : [];
    remember(items, issue.commit ?? issue.summary, () => phrase`${subject}${issuePhrase(issue, places)}`);
  }
  return withItems([{ label: "Fixed before", items: capped([...items.values()], limit) }]);
}

/** The routes that the change reaches, and the tests near its riskiest symbols. */
export function reachLists(places: Places, limit: number): LabelledList[] {
  const symbols = edited(places.report);
  const reachesRoutes = symbols.some(({ routes }) => routes.length > 0);
  const searched = symbols.filter((symbol) => isNotable(symbol) && !symbol.unknown.includes("blastRadius"));
  const tests = [...new Set(searched.flatMap(nearestTests))];
  return withItems([
    { label: "Reaches", items: reachesRoutes ? [routesPhrase(symbols, limit + 1)] : [] },
    { label: "Nearest tests", items: searched.length > 0 ? [testsPhrase(tests, places, limit)] : [] },
  ]);
}

function edited(report: Report): ChangedSymbol[] {
  return report.symbols.filter((symbol) => symbol.change !== "cosmetic");
}
