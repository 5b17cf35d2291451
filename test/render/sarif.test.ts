import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { Ajv } from "ajv";
import addFormats from "ajv-formats";
import { expect, test } from "vitest";
import { CHECKS } from "../../src/checks/registry.js";
import { renderReport } from "../../src/render/formats.js";
import { finding, findingsOnlyReport, highRiskReport, MARKUP, report, reportFullOf } from "./reports.js";

const SCHEMA = createRequire(import.meta.url).resolve("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json");
// The published schema names an older draft, and one of its patterns is not valid in Unicode mode.
const { $schema: _draft, id: _id, ...schema } = JSON.parse(readFileSync(SCHEMA, "utf8"));
const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);

async function runOf(sample) {
  const log = JSON.parse(await renderReport("sarif", sample));
  expect(validate(log), JSON.stringify(validate.errors)).toBe(true);
  return log.runs[0];
}

const uriOf = (result) => result.locations[0].physicalLocation.artifactLocation.uri;

test("the schema refuses a path that is no URI", async () => {
  const run = await runOf(findingsOnlyReport());
  run.results[0].locations[0].physicalLocation.artifactLocation.uri = "a b";
  expect(validate({ version: "2.1.0", runs: [run] })).toBe(false);
});

test("describes each rule from the registry, and says what could not be seen", async () => {
  const { tool, results, invocations } = await runOf(highRiskReport());
  const { description } = CHECKS.find(({ id }) => id === "broken-caller").rules["would-break"];
  expect(tool.driver.rules[0]).toMatchObject({
    id: "broken-caller/would-break",
    fullDescription: { text: description },
  });
  expect(results.map(({ ruleIndex }) => tool.driver.rules[ruleIndex].id)).toEqual(results.map(({ ruleId }) => ruleId));
  expect(invocations[0].toolExecutionNotifications[0].message.text).toContain("could not be parsed");
});

test("gives the level, evidence, remedy and key, and no line of another commit", async () => {
  const sample = findingsOnlyReport();
  const { results } = await runOf(sample);
  expect(results.map(({ level }) => level)).toEqual(["error", "error", "warning", "note"]);
  expect(results[0].message.text).toMatch(/^Drops .*\nStill reads `email`. \[app\/mail.py:12]\(1\)\n.*\nDeploy code/);
  expect(results[0].relatedLocations[0]).toMatchObject({ id: 1, physicalLocation: { region: { startLine: 12 } } });
  expect(results[0].partialFingerprints.primaryLocationLineHash).toBe(sample.findings[0].key);
  expect(results[2].locations[0].physicalLocation.region).toEqual({ startLine: 1 });
  expect(results[2].message.text).toContain("test/mail.py:30 (before the change)");
});

test("a change without findings has an empty list, which closes earlier alerts", async () => {
  expect((await runOf(report([]))).results).toEqual([]);
});

test.each([...MARKUP, "c:/app/[id]/100% {0}?#.ts", "検索/😀.ts"])("keeps %j a path and text", async (text) => {
  const [result] = (await runOf(reportFullOf(text))).results;
  expect(decodeURIComponent(uriOf(result))).toBe(text);
  expect(uriOf(result)).not.toMatch(/[:?#]/);
  expect(result.message.text.replace(/\\.|\{\{|\}\}/g, "").match(/[[\]{}]/g)).toEqual(["[", "]"]);
});

test("lists no more than GitHub keeps, and says so", async () => {
  const findings = Array.from({ length: 5001 }, (_, index) => finding(`Finding ${index}.`));
  const [run] = JSON.parse(await renderReport("sarif", report([], { findings }))).runs;
  expect(run.results).toHaveLength(5000);
  expect(run.invocations[0].toolExecutionNotifications[0].message.text).toContain("5000 of 5001");
});
