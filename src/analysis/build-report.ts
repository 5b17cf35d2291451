import type { RecordReview } from "../decisions/audit/record-changes.js";
import type { Change } from "../diff/change.js";
import type { ClassifiedFile } from "../diff/classify-files.js";
import type { WithdrawnExport } from "../diff/published-exports.js";
import { compareText } from "../model/collections.js";
import { highestLevel } from "../model/level.js";
import type { ChangedSymbol, ChangeKind, Notice, Report } from "../model/report.js";
import * as escalate from "../risk/escalations.js";
import { levelOf } from "../risk/score.js";

interface Results {
  files: readonly ClassifiedFile[];
  symbols: ChangedSymbol[];
  /** Changed source files whose callers could not be looked for. */
  unknownCallers: string[];
  withdrawn: WithdrawnExport[];
  review: RecordReview;
  notices: Notice[];
}

const BY_INTEREST: readonly ChangeKind[] = ["modified", "removed", "added", "renamed", "moved", "cosmetic"];

/** The pull request takes its riskiest symbol's score, and escalations may raise its level. */
export function buildReport(change: Change, results: Results): Report {
  const { policy } = change;
  const { review } = results;
  const files = results.files.map(({ before: _before, after: _after, ...file }) => file);
  const symbols = results.symbols.toSorted(riskiestFirst);
  const score = symbols[0]?.score ?? 0;
  const escalations = escalate.gravestFirst([
    ...policy.escalations,
    ...review.escalations,
    ...escalate.forBrokenCallers(symbols),
    ...escalate.forCriticalDecisions(symbols),
    ...escalate.forUnknownCallers(results.unknownCallers),
    ...escalate.forWithdrawnExports(results.withdrawn),
    ...escalate.forPathRules(files, policy.settings.rules),
  ]);
  const level = highestLevel([levelOf(score, policy.settings.levels), ...escalations.map((found) => found.level)]);
  return {
    schemaVersion: 1,
    base: change.base.commit,
    mergeBase: change.mergeBase.commit,
    head: change.head.commit,
    mergeBaseDate: change.mergeBaseDate,
    score,
    level,
    adrReviewNeeded:
      level === "critical" || review.records.length > 0 || symbols.some((s) => escalate.confirmedLinks(s).length > 0),
    escalations,
    files,
    symbols,
    records: review.records,
    notices: tidy([...policy.notices, ...review.notices, ...results.notices]),
  };
}

function riskiestFirst(a: ChangedSymbol, b: ChangedSymbol): number {
  return (
    b.score - a.score ||
    b.brokenCallers.length - a.brokenCallers.length ||
    BY_INTEREST.indexOf(a.change) - BY_INTEREST.indexOf(b.change) ||
    b.callers.length - a.callers.length ||
    compareText(a.id, b.id)
  );
}

function tidy(notices: readonly Notice[]): Notice[] {
  const unique = new Map(notices.map((notice) => [`${notice.code} ${notice.message}`, notice]));
  return [...unique].sort(([a], [b]) => compareText(a, b)).map(([, notice]) => notice);
}
