import { expect, test } from "vitest";
import { suggestRules } from "../../src/analysis/setup/rule-suggestions.js";
import { parseSettings } from "../../src/config/parse-settings.js";
import { globMatcher } from "../../src/model/globs.js";
import { renderConfiguration } from "../../src/render/setup/configuration.js";
import { renderSetup } from "../../src/render/setup/summary.js";

const HOSTILE = 'x"\ndepth: 1\u2028depth: 2\u0085depth: 3 # \u00a0y';
const SOURCES = ["app/$id+/[id]/(auth)/login.ts", "app/author.ts", "pay/stripe.go", "a*/acl.py"];
const changes = [[SOURCES[0]], ["README.md"]];
const text = renderConfiguration({
  calibration: { levels: { medium: 20, high: 55, critical: 70 }, basis: "nearer", changes, leftOut: 0, held: [] },
  ownership: { mainOwners: ["@acme/core"], coversWorkflows: true },
  rules: suggestRules(SOURCES, changes),
  scopes: [{ decision: HOSTILE, title: HOSTILE, paths: [], symbols: [{ pattern: HOSTILE, reason: HOSTILE }] }],
  boundary: undefined,
});

test("guesses, and a team that the workflow's token cannot read, are commented out", () => {
  expect(parseSettings(text)).toMatchObject({
    settings: {
      depth: 5,
      levels: { high: 55 },
      rules: [],
      decisions: { scopes: [] },
      approvals: { critical: { from: [] } },
    },
  });
  expect(text).toContain("Decides who gets in # covers 1 of the last 2 changes");
});

test("uncommented, they are valid settings in which the repository's text is only text", () => {
  const uncommented = text.replace(/^( *)# (?= |rules:|decisions:|critical:)/gm, "$1");
  const { settings } = parseSettings(uncommented);
  expect(settings).toMatchObject({
    depth: 5,
    approvals: { critical: { from: ["@acme/core"] } },
    decisions: { scopes: [{ symbols: [HOSTILE] }] },
  });
  const covered = settings.rules.map(({ paths }) => SOURCES.filter(globMatcher(paths)));
  expect(covered).toEqual([[SOURCES[0]], [SOURCES[2]]]);
});

test.each([
  [3, true],
  [2, false],
])("with %i of 10 changes held by unfitted thresholds, a step says to fit them: %s", (count, isAdvised) => {
  const held = Array(count).fill({ commit: "abc", subject: "Edit", reason: "" });
  const calibration = { basis: "large", changes: Array(10).fill([]), leftOut: 0, held };
  const outcome = { survey: { calibration, ownership: {} }, written: [], kept: [], notes: [] };
  expect(renderSetup(outcome, { colour: false, width: 200 }).includes("set the levels")).toBe(isAdvised);
});
