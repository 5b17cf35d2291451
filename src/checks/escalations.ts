import { compareText, groupBy, sortedUnique } from "../model/collections.js";
import type { Finding } from "../model/finding.js";
import { LEVELS } from "../model/level.js";
import type { Escalation } from "../model/report.js";
import type { Check } from "./check.js";

/** The report's `escalations`: the findings that set a floor, in short, gravest first. */
export function escalationsOf(findings: readonly Finding[], checks: readonly Check[]): Escalation[] {
  const summariserOf = ({ check, rule }: Finding) => checks.find(({ id }) => id === check)?.rules[rule]?.summarise;
  return LEVELS.slice(1)
    .reverse()
    .flatMap((level) => {
      const atLevel = findings.filter((finding) => finding.level === level);
      const groups = [...groupBy(atLevel, (finding) => summariserOf(finding) ?? finding)];
      const escalations = groups.map(([by, group]) => ({
        level,
        reason: typeof by === "function" ? by(group) : by.message,
        files: sortedUnique(group.flatMap(({ causes }) => causes)),
      }));
      return escalations.sort((a, b) => compareText(a.reason, b.reason));
    });
}
