import type { Log, Notification, ReportingDescriptor, Run } from "sarif";
import { CHECKS } from "../../checks/registry.js";
import { type Finding, ruleIdOf } from "../../model/finding.js";
import type { Report } from "../../model/report.js";
import { capitalised } from "../../model/text.js";
import { VERSION } from "../../model/version.js";
import { findingGroups, mostPressing } from "../content/findings.js";
import { messageOf, resultOf, SARIF_LEVELS } from "./result.js";

const SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json";

// GitHub keeps 5,000 results of a run, and rejects a file that has more than 25,000.
const MAX_RESULTS = 5000;

/** The findings as SARIF 2.1.0, for GitHub's code scanning and for editors. */
export function renderSarif(report: Report): string {
  const findings = mostPressing(report.findings).slice(0, MAX_RESULTS);
  const rules = rulesOf(findings);
  const ruleIds = rules.map(({ id }) => id);
  const run: Run = {
    tool: { driver: { name: "Faultline", semanticVersion: VERSION, rules } },
    invocations: [{ executionSuccessful: true, toolExecutionNotifications: notificationsOf(report) }],
    results: findings.map((finding) => resultOf(finding, ruleIds.indexOf(ruleIdOf(finding)))),
    properties: { level: report.level, score: report.score },
  };
  const log: Log = { $schema: SCHEMA, version: "2.1.0", runs: [run] };
  return `${JSON.stringify(log, null, 2)}\n`;
}

/** The rules that found something, as the registry describes them. */
function rulesOf(findings: readonly Finding[]): ReportingDescriptor[] {
  const examples = new Map(findingGroups(findings).map(([first]) => [ruleIdOf(first), first]));
  return [...examples].map(([id, { check, rule, ...example }]) => {
    const registered = CHECKS.find((known) => known.id === check)?.rules[rule];
    const { level, title, description } = registered ?? { ...example, description: capitalised(example.title) };
    return {
      id,
      shortDescription: messageOf(capitalised(title)),
      fullDescription: messageOf(description),
      help: messageOf(`${description} Set its level, or its owners, under \`checks\` in Faultline's configuration.`),
      defaultConfiguration: { level: SARIF_LEVELS[level] },
      properties: { tags: [check] },
    };
  });
}

/** What could not be seen, so that an empty list of results does not read as a clean change. */
function notificationsOf(report: Report): Notification[] {
  const texts = report.notices.map(({ message }) => message);
  const total = report.findings.length;
  if (total > MAX_RESULTS) texts.push(`Only ${MAX_RESULTS} of ${total} findings are listed. The JSON report has all.`);
  return texts.map((text) => ({ level: "warning", message: messageOf(text) }));
}
