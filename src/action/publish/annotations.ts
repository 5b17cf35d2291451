import type { Annotation } from "../../github/check-run.js";
import { oneLine } from "../../github/limits.js";
import { type Finding, ruleIdOf } from "../../model/finding.js";
import { isAtLeast, type Level } from "../../model/level.js";
import type { ChangedSymbol, Factor, Report } from "../../model/report.js";
import { capitalised } from "../../model/text.js";
import { evidencePhrases, headLine, itemPhrase, rulesInTurn } from "../../render/content/findings.js";
import { plainText } from "../../render/content/phrase.js";
import { Places } from "../../render/content/places.js";
import { describeChange, describeFactor, FACTOR_NAMES, symbolLabel } from "../../render/content/wording.js";

const FACTORS: Factor[] = ["blastRadius", "decisions", "history"];
const EXAMPLES = 3;

const ANNOTATION_LEVELS: Record<Level, Annotation["level"]> = {
  low: "notice",
  medium: "warning",
  high: "failure",
  critical: "failure",
};

/** The findings that set a floor, the changed lines of every symbol that scored, and the findings that only inform. */
export function annotationsOf(report: Report): Annotation[] {
  const places = new Places(report);
  const findings = rulesInTurn(report.findings);
  const annotate = (finding: Finding): Annotation => findingAnnotation(finding, places);
  return [
    ...findings.filter(({ level }) => level !== "low").map(annotate),
    ...report.symbols.flatMap(changedLines),
    ...findings.filter(({ level }) => level === "low").map(annotate),
  ];
}

function findingAnnotation(finding: Finding, places: Places): Annotation {
  const line = headLine(finding);
  const lines = [
    finding.at ? plainText(itemPhrase([finding], places)) : finding.message,
    ...evidencePhrases(finding.evidence, places).slice(0, EXAMPLES).map(plainText),
    ...(finding.remedy ? [finding.remedy] : []),
  ];
  return {
    path: finding.file,
    lines: { start: line, end: line },
    level: ANNOTATION_LEVELS[finding.level],
    title: `${capitalised(finding.title)} (${ruleIdOf(finding)})`,
    message: lines.map(oneLine).join("\n"),
  };
}

function changedLines(symbol: ChangedSymbol): Annotation[] {
  if (!symbol.changedLines || symbol.score === 0) return [];
  const decisions = symbol.decisions.filter((decision) => decision.scored);
  const lines = [
    ...FACTORS.map((factor) => `Its ${FACTOR_NAMES[factor]}: ${describeFactor(symbol, factor)}`),
    ...symbol.callers.slice(0, EXAMPLES).map((caller) => `Reached from ${caller.file}:${caller.line}`),
    ...decisions.slice(0, EXAMPLES).map((decision) => `Decision: ${decision.title} (${decision.path})`),
    ...symbol.history.slice(0, EXAMPLES).map((issue) => `Earlier ${issue.type}: ${issue.summary}`),
  ];
  return [
    {
      path: symbol.file,
      lines: symbol.changedLines,
      level: isAtLeast(symbol.level, "high") ? "warning" : "notice",
      title: `${symbol.score}/100, ${symbol.level} risk: ${symbolLabel(symbol)} (${describeChange(symbol)})`,
      message: lines.map(oneLine).join("\n"),
    },
  ];
}
