import type { Settings } from "../config/settings.js";
import type { DecisionRecord, Decisions } from "../decisions/decisions.js";
import { gistOf } from "../decisions/links/links.js";
import type { Finding } from "../model/finding.js";
import type { ChangedSymbol, DecisionLink } from "../model/report.js";
import { levelOf, pointsFor, scoreOf } from "../risk/score.js";
import { excerpt } from "../store/excerpt.js";
import { riskiestFirst } from "./scoring.js";

/** A standing convention, or a link that was lowered, earns its points on a symbol that breaks one of its constraints. */
export function withBrokenConventions(
  symbols: readonly ChangedSymbol[],
  findings: readonly Finding[],
  decisions: Decisions,
  levels: Settings["levels"],
): ChangedSymbol[] {
  const violations = findings.filter(({ check, rule }) => check === "decision-violated" && rule !== "unchecked");
  if (violations.length === 0) return [...symbols];
  const rescored = symbols.map((symbol) => {
    const quoted = violations.filter((found) => isIn(found, symbol)).flatMap(({ evidence }) => evidence);
    const earnsNothing = (record: DecisionRecord): boolean =>
      decisions.isConvention(record) || symbol.decisions.some(({ path, scored }) => path === record.path && !scored);
    const broken = decisions.records
      .filter(({ file, title }) => quoted.some((it) => it.file === file && it.text === title))
      .filter(earnsNothing);
    if (broken.length === 0) return symbol;
    const others = symbol.decisions.filter((link) => !broken.some(({ path }) => path === link.path));
    const links = [...broken.map(linkTo), ...others];
    const count = links.filter(({ scored }) => scored).length;
    const points = {
      ...symbol.points,
      decisions: pointsFor({ blastRadius: 0, decisions: count, history: 0 }).decisions,
    };
    const score = scoreOf(points);
    return { ...symbol, decisions: links, points, score, level: levelOf(score, levels) };
  });
  return rescored.sort(riskiestFirst);
}

function isIn({ file, line = 0 }: Finding, symbol: ChangedSymbol): boolean {
  return symbol.change !== "cosmetic" && file === symbol.file && symbol.startLine <= line && line <= symbol.endLine;
}

function linkTo(record: DecisionRecord): DecisionLink {
  const { path, file, title, status, severity, owners } = record;
  const { line, text } = gistOf(record);
  return {
    path,
    title,
    status,
    link: "confirmed",
    relevance: 1,
    reason: "has a constraint that is broken here",
    evidence: { file, line, text: excerpt(text) },
    scored: true,
    severity,
    owners,
  };
}
