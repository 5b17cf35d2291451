import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { listRules } from "../../src/checks/listing.js";
import { CHECKS } from "../../src/checks/registry.js";
import { parseSettings } from "../../src/config/parse-settings.js";

const PAGE = fileURLToPath(new URL("../../docs/checks.md", import.meta.url));
const TABLE = /(^\| Check \| Rule .*\n.*\n)(?:\|.*\n)*/m;

test("the docs' table is the registry's; run this file with -u to rewrite it", async () => {
  const rows = listRules(CHECKS, {}).map(
    ({ check, rule, level, description }) => `| \`${check}\` | \`${rule}\` | ${level} | ${description} |\n`,
  );
  const page = readFileSync(PAGE, "utf8");
  expect(page).toMatch(TABLE);
  await expect(page.replace(TABLE, (_, header) => header + rows.join(""))).toMatchFileSnapshot(PAGE);
});

test("ids are unique, and can be typed in the configuration", () => {
  const ids = listRules(CHECKS, {}).map(({ check, rule }) => `${check}/${rule}`);
  expect(new Set(CHECKS.map(({ id }) => id)).size).toBe(CHECKS.length);
  expect(ids.filter((id) => !/^[a-z][a-z-]*\/[a-z][a-z-]*$/.test(id))).toEqual([]);
});

test("the upgrading page switches off every rule that release 1.0 did not have", () => {
  const page = readFileSync(new URL("../../docs/upgrading.md", import.meta.url), "utf8");
  const { settings } = parseSettings(/```yaml\n(checks:.*?)```/s.exec(page)[1], CHECKS);
  const stillOn = listRules(CHECKS, settings.checks).filter(({ level }) => level !== "off");
  expect(stillOn.map(({ check, rule }) => `${check}/${rule}`)).toEqual([
    "broken-caller/would-break",
    "config-edited/settings",
    "config-edited/knowledge",
    "critical-decision/governed",
    "decision-weakened/retired",
    "decision-weakened/narrowed",
    "path-rule/covered",
    "export-withdrawn/removed",
    "unknown-callers/unsupported-language",
    "unknown-callers/not-parsed",
  ]);
});
