import type { Finding } from "../../model/finding.js";
import type { Level } from "../../model/level.js";
import type { Report } from "../../model/report.js";
import { capitalised } from "../../model/text.js";
import type { Verdict } from "../../model/verdict.js";
import { clip, type Phrase, phrase, sentence } from "./phrase.js";

const ASKS_FOR: Record<Level, string> = {
  low: "standard review",
  medium: "peer review recommended",
  high: "senior review required",
  critical: "architectural approval required",
};

const LONGEST_REASON = 80;

/**
 * "High risk: a column is dropped (score 10/100)" when a finding sets the level, and otherwise
 * "High risk (50/100): senior review required". The reason may be the configuration's own words.
 */
export function headlinePhrase(report: Report, verdict?: Verdict): Phrase {
  const { level, score } = report;
  const risk = `${capitalised(level)} risk`;
  const approved = verdict?.state === "approved";
  const reason = reasonOf(report);
  if (reason === undefined) return phrase`${risk} (${score}/100): ${approved ? "approved" : ASKS_FOR[level]}`;
  return phrase`${risk}${approved ? ", approved" : ""}: ${sentence(clip(reason, LONGEST_REASON))} (score ${score}/100)`;
}

/** A message may open with its title, as a path rule's does. Under a heading that gives it whole, that is left out. */
export function messageUnderHeading({ message }: Finding, report: Report): string {
  const reason = reasonOf(report);
  const opening = `${reason}. `;
  const isTold = reason !== undefined && reason.length <= LONGEST_REASON && message.startsWith(opening);
  return isTold ? message.slice(opening.length) : message;
}

function reasonOf({ level, findings }: Report): string | undefined {
  return level === "low" ? undefined : findings.find((finding) => finding.level === level)?.title;
}
