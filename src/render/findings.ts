import { groupBy } from "../model/collections.js";
import { isAtLeast, LEVELS } from "../model/level.js";
import type { ChangedSymbol, Report } from "../model/report.js";
import { brokenPhrases, decisionPhrase, issuePhrase, routesPhrase, testsPhrase } from "./evidence.js";
import { capped, type Phrase, phrase, sentence } from "./phrase.js";
import type { Places } from "./places.js";

/** Something a reviewer should know, under a label of our own. */
export interface Finding {
  label: string;
  items: Phrase[];
}

export function withItems(findings: readonly Finding[]): Finding[] {
  return findings.filter((finding) => finding.items.length > 0);
}

/** Whether a symbol deserves a row: it has points, breaks something, or hides something. */
export function isNotable(symbol: ChangedSymbol): boolean {
  if (symbol.change === "cosmetic") return false;
  return symbol.score > 0 || symbol.brokenCallers.length > 0 || symbol.unknown.includes("blastRadius");
}

/** What breaks, and what holds the level up. Each list stops near `limit`. */
export function alarms(places: Places, limit: number): Finding[] {
  const { symbols, escalations } = places.report;
  const broken = symbols.flatMap((symbol) => symbol.brokenCallers);
  const scoreLevel = symbols[0]?.level ?? "low";
  return withItems([
    { label: "Would break", items: capped(brokenPhrases(broken, places, limit), limit) },
    ...LEVELS.toReversed().map((level) => {
      const reasons = escalations
        .filter((escalation) => escalation.level === level)
        .map(({ reason }) => sentence(reason));
      const raised = level === places.report.level && !isAtLeast(scoreLevel, level);
      return { label: `${raised ? "Raised to" : "At least"} ${level}`, items: capped(reasons, limit) };
    }),
  ]);
}

/** Each record once, with the evidence from the riskiest symbol that it is linked to. */
export function linkedDecisions(places: Places, kind: "scored" | "unscored"): Phrase[] {
  const links = edited(places.report).flatMap((symbol) => symbol.decisions.map((decision) => ({ symbol, decision })));
  return [...groupBy(links, ({ decision }) => decision.path).values()].flatMap((group) => {
    const scored = group.find(({ decision }) => decision.scored);
    const shown = kind === "scored" ? scored : !scored && group[0];
    return shown ? [decisionPhrase(shown.decision, shown.symbol, places)] : [];
  });
}

export function decisionFindings(places: Places, limit: number): Finding[] {
  const records = places.report.records.map(
    ({ path, title, change }) => phrase`${sentence(title, places.file(path))} (${change})`,
  );
  return withItems([
    { label: "Decisions", items: capped(linkedDecisions(places, "scored"), limit) },
    { label: "Records changed", items: capped(records, limit) },
  ]);
}

export function historyFindings(places: Places, limit: number): Finding[] {
  const issues = edited(places.report).flatMap((symbol) => symbol.history);
  const distinct = new Map(issues.map((issue) => [issue.commit ?? issue.summary, issue]));
  const items = [...distinct.values()].map((issue) => issuePhrase(issue, places));
  return withItems([{ label: "Fixed before", items: capped(items, limit) }]);
}

/** The routes that the change reaches, and the tests near its riskiest symbols. */
export function reachFindings(places: Places, limit: number): Finding[] {
  const symbols = edited(places.report);
  const routes = [...new Set(symbols.flatMap((symbol) => symbol.routes))];
  const searched = symbols.filter((symbol) => isNotable(symbol) && !symbol.unknown.includes("blastRadius"));
  const tests = [...new Set(searched.flatMap((symbol) => symbol.tests))];
  return withItems([
    { label: "Reaches", items: routes.length > 0 ? [routesPhrase(routes, limit + 1)] : [] },
    { label: "Nearest tests", items: searched.length > 0 ? [testsPhrase(tests, places, limit)] : [] },
  ]);
}

function edited(report: Report): ChangedSymbol[] {
  return report.symbols.filter((symbol) => symbol.change !== "cosmetic");
}
