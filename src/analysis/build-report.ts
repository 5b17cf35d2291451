import { brokenCaller } from "../checks/broken-caller.js";
import type { CheckContext } from "../checks/check.js";
import { escalationsOf } from "../checks/escalations.js";
import { CHECKS } from "../checks/registry.js";
import { compareText } from "../model/collections.js";
import type { Finding } from "../model/finding.js";
import { highestLevel } from "../model/level.js";
import { type ChangedSymbol, confirmedLinks, type Notice, type Report } from "../model/report.js";
import { levelOf } from "../risk/score.js";

/** The pull request takes its riskiest symbol's score, and findings may raise its level. */
export function buildReport(context: CheckContext, findings: Finding[], notices: readonly Notice[]): Report {
  const { change, files, symbols, review } = context;
  const { policy } = change;
  const score = symbols[0]?.score ?? 0;
  const level = highestLevel([levelOf(score, policy.settings.levels), ...findings.map((found) => found.level)]);
  const isGoverned = symbols.some((symbol) => confirmedLinks(symbol).length > 0);
  return {
    schemaVersion: 1,
    base: change.base.commit,
    mergeBase: change.mergeBase.commit,
    head: change.head.commit,
    mergeBaseDate: change.mergeBaseDate,
    score,
    level,
    adrReviewNeeded:
      level === "critical" || review.records.length > 0 || isGoverned || findings.some(asksForDecisionReview),
    findings,
    escalations: escalationsOf(findings, CHECKS),
    files: files.inside.map(({ before: _before, after: _after, ...file }) => file),
    symbols: withFoundBreaks(symbols, findings),
    records: review.records,
    notices: tidy([...policy.notices, ...review.notices, ...notices]),
  };
}

/** A broken caller that the configuration switches off or excludes leaves `brokenCallers` as well. */
function withFoundBreaks(symbols: readonly ChangedSymbol[], findings: readonly Finding[]): ChangedSymbol[] {
  const found = new Set(
    findings.filter(({ check, rule }) => check === brokenCaller.id && rule === "would-break").map(({ file }) => file),
  );
  return symbols.map((symbol) => ({
    ...symbol,
    brokenCallers: symbol.brokenCallers.filter(({ file }) => found.has(file)),
  }));
}

function asksForDecisionReview({ check, rule }: Finding): boolean {
  return CHECKS.find(({ id }) => id === check)?.rules[rule]?.needsDecisionReview ?? false;
}

function tidy(notices: readonly Notice[]): Notice[] {
  const unique = new Map(notices.map((notice) => [`${notice.code} ${notice.message}`, notice]));
  return [...unique].sort(([a], [b]) => compareText(a, b)).map(([, notice]) => notice);
}
