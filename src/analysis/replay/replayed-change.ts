import type { Settings } from "../../config/settings.js";
import type { Commit } from "../../git/log/commits.js";
import { isoDate } from "../../git/repository.js";
import { groupBy } from "../../model/collections.js";
import { type Finding, ruleIdOf } from "../../model/finding.js";
import { highestLevel } from "../../model/level.js";
import type { ReplayedChange, ReplayedFinding } from "../../model/replay.js";
import type { Report } from "../../model/report.js";
import { qualifiedName } from "../../model/symbol.js";
import { isScored } from "../../source/file-kinds.js";
import type { ChangeSize } from "./repairs.js";

/** A replayed change, with what its report said that only the summary needs. */
export interface Replayed {
  change: ReplayedChange;
  /** Old enough to have been fixed. */
  mature: boolean;
  decisions: { path: string; title: string }[];
  riskySymbols: { id: string; score: number }[];
}

/** What the later history says of a change. */
export interface Hindsight extends ChangeSize {
  mature: boolean;
  reverted: boolean;
}

export function describeChange(
  commit: Commit,
  report: Report,
  hindsight: Hindsight,
  { approvals }: Settings,
): Replayed {
  const { score, level, adrReviewNeeded, symbols, findings } = report;
  const { repaired, mature, reverted, ...size } = hindsight;
  const links = symbols
    .filter(({ points }) => points.decisions > 0)
    .flatMap(({ decisions }) => decisions.filter(({ scored }) => scored));
  return {
    change: {
      commit: commit.id,
      date: isoDate(commit.time),
      subject: commit.message.split("\n", 1)[0] ?? "",
      score,
      level,
      escalatedTo: highestLevel(findings.map((finding) => finding.level)),
      held: level !== "low" && approvals[level].count > 0,
      reason: reasonFor(report),
      findings: [...groupBy(findings, ruleIdOf).values()].map(inShort),
      points: symbols[0]?.points ?? { blastRadius: 0, decisions: 0, history: 0 },
      adrReviewNeeded,
      ...size,
      sourceFilesChanged: report.files.filter(({ kind }) => isScored(kind)).length,
      fixedLater: repaired || (mature ? false : null),
      revertedLater: reverted,
    },
    mature,
    decisions: [...new Map(links.map(({ path, title }) => [path, { path, title }])).values()],
    riskySymbols: symbols.filter((symbol) => symbol.level !== "low").map(({ id, score }) => ({ id, score })),
  };
}

function reasonFor({ level, findings: [finding], symbols: [symbol] }: Report): string {
  if (level === "low") return "";
  if (finding?.level === level) return finding.message;
  return symbol ? `\`${qualifiedName(symbol)}\` scores ${symbol.score}.` : "";
}

function inShort(ofOneRule: readonly Finding[]): ReplayedFinding {
  const { check, rule, level, message, file } = ofOneRule[0] as Finding;
  return { check, rule, level, message, file, count: ofOneRule.length };
}
