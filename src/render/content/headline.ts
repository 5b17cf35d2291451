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
export function headlinePhrase({ level, score, findings }: Report, verdict?: Verdict): Phrase {
  const risk = `${capitalised(level)} risk`;
  const approved = verdict?.state === "approved";
  const reason = level === "low" ? undefined : findings.find((finding) => finding.level === level)?.title;
  if (reason === undefined) return phrase`${risk} (${score}/100): ${approved ? "approved" : ASKS_FOR[level]}`;
  return phrase`${risk}${approved ? ", approved" : ""}: ${sentence(clip(reason, LONGEST_REASON))} (score ${score}/100)`;
}
