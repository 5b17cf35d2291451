import { describe, expect, test } from "vitest";
import { parseSettings } from "../../src/config/parse-settings.js";
import { DEFAULT_SETTINGS } from "../../src/config/settings.js";

describe("forgives", () => {
  test.each(["", "# Nothing yet\n", "---\n", "{}", "ignore:\napprovals:\n  high:\ndecisions:\n  paths:\n"])(
    "a file that sets nothing: %j",
    (text) => expect(parseSettings(text)).toEqual({ settings: DEFAULT_SETTINGS }),
  );

  test.each([
    ["a string for a list", "ignore: scripts/**", { ignore: ["scripts/**"] }],
    [
      "a rule for a list of rules",
      "rules: {paths: db, level: high}",
      { rules: [{ paths: ["db"], symbols: [], level: "high", owners: [] }] },
    ],
    [
      "letter case",
      "Rules: [{Paths: [db], LEVEL: High}]",
      { rules: [{ paths: ["db"], symbols: [], level: "high", owners: [] }] },
    ],
    ["stray spaces", 'tests: [" e2e/** "]', { tests: ["e2e/**"] }],
    ["a quoted number", 'depth: "3"', { depth: 3 }],
    ["yes for true", "exhaustive: Yes", { exhaustive: true }],
    ["Windows paths", "knowledge: .\\data\\org.db", { knowledge: ["data/org.db"] }],
    ["no-break spaces", "history:\n\u00a0\u00a0days: 30", { history: { days: 30 } }],
    ["an alias", "ignore: &old [legacy]\ntests: *old", { ignore: ["legacy"], tests: ["legacy"] }],
    [
      "a login without its @",
      "approvals: {high: {from: ada}}",
      { approvals: { ...DEFAULT_SETTINGS.approvals, high: { count: 1, from: ["@ada"] } } },
    ],
  ])("%s", (_, text, changed) => {
    expect(parseSettings(text)).toEqual({ settings: { ...DEFAULT_SETTINGS, ...changed } });
  });
});

test.each([
  ["depth: 3\naprovals: {}", 2, 'Unknown key "aprovals". Did you mean "approvals"?'],
  ["Labels:\n  levelPrefix: x\n  adr-review: y", 3, 'Unknown key "labels.adr-review". Did you mean "adrReview"?'],
  ["history:\n  window: 3", 2, 'Unknown key "history.window". The keys here are days.'],
  ["__proto__: {depth: 2}", 1, 'Unknown key "__proto__"'],
  ["\ndepth: deep", 2, '"depth" must be a whole number from 1 to 10, not "deep".'],
  ["depth: 11", 1, '"depth" must be a whole number from 1 to 10, not 11.'],
  [
    "rules:\n  - {paths: a, level: high}\n  - paths: b\n    level: severe",
    4,
    'one of low, medium, high, critical, not "severe"',
  ],
  ["rules:\n  - level: high", 2, "at least one path or symbol"],
  ["decisions:\n  scopes:\n    - paths: [src]", 3, '"decisions.scopes.decision" is missing'],
  ["levels: {high: 10}", 1, "must rise from medium (20) to high (10) to critical (70)"],
  ["approvals:\n  high:\n    from: [Ada Lovelace]", 3, "must be a GitHub login or team"],
  ["approvals:\n  high:\n    from: @ada", 3, "Put quotes around"],
  ["depth: 2\nignore: *.md", 2, "Put quotes around"],
  ['ignore: ["!src"]', 1, '"!" patterns are not supported'],
  ["history:\n\tdays: 3", 2, "Use spaces"],
  ["depth: 2\nDepth: 3", 2, "appears twice"],
  ["depth: 2\n---\ndepth: 3", 2, "second YAML document"],
  ["```yaml\ndepth: 2\n```", 1, "Backticks are not YAML"],
  ["- depth", 1, "The file must hold keys"],
  ["ignore: [a\ndepth: 2", 2, "Correct the YAML"],
])("gives the line and the remedy for %j", (text, line, message) => {
  expect(parseSettings(text).problems[0]).toEqual({ line, message: expect.stringContaining(message) });
});

test("names every unknown key of a section", () => {
  expect(parseSettings("deph: 1\nignor: []").problems).toEqual([
    { line: 1, message: 'Unknown key "deph". Did you mean "depth"?' },
    { line: 2, message: 'Unknown key "ignor". Did you mean "ignore"?' },
  ]);
});

test("refuses aliases that multiply", () => {
  const levels = Array.from({ length: 12 }, (_, n) => `k${n + 1}: &a${n + 1} [${Array(9).fill(`*a${n}`)}]`);
  expect(parseSettings(`k0: &a0 [x]\n${levels.join("\n")}`).problems).toEqual([
    { line: 2, message: expect.stringContaining("expand too many times") },
  ]);
});

test("refuses an alias that holds itself, and endless nesting", () => {
  expect(parseSettings("ignore: &a [*a]").problems).toHaveLength(1);
  expect(parseSettings(`ignore: ${"[".repeat(10_000)}`).problems).toHaveLength(1);
});
