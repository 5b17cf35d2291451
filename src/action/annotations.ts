import type { Annotation } from "../github/check-run.js";
import { oneLine } from "../github/limits.js";
import { isAtLeast } from "../model/level.js";
import type { ChangedSymbol, Factor, Report } from "../model/report.js";
import { describeChange, describeFactor, FACTOR_NAMES, symbolLabel } from "../render/content/wording.js";

const FACTORS: Factor[] = ["blastRadius", "decisions", "history"];
const EXAMPLES = 3;

/** Broken callers, then the changed lines of every symbol that scored, riskiest first. */
export function annotationsOf({ symbols }: Report): Annotation[] {
  return [...symbols.flatMap(brokenCallers), ...symbols.flatMap(changedLines)];
}

function brokenCallers(symbol: ChangedSymbol): Annotation[] {
  return symbol.brokenCallers.map(({ file, line, reason }) => ({
    path: file,
    lines: { start: line, end: line },
    level: "failure",
    title: `Would break: a use of ${symbolLabel(symbol)}`,
    message: oneLine(reason),
  }));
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
