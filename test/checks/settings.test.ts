import { describe, expect, test } from "vitest";
import { CHECKS } from "../../src/checks/registry.js";
import { parseSettings } from "../../src/config/parse-settings.js";
import { brokenIn, reportOn } from "../support/report.js";

const CONFIG = ".github/faultline.yml";
const CODE = {
  "src/tax.ts": "export function tax() { return 1; }\n",
  "src/cart.ts": 'import { tax } from "./tax";\nexport const total = () => tax();\n',
  "examples/demo.ts": 'import { tax } from "../src/tax";\ntax();\n',
};
const REMOVAL = { "src/tax.ts": "export {};\n" };
const LEDGER = {
  "src/ledger.ts": "export class Ledger {\n  post() { return 1; }\n  read() { return 2; }\n}\n",
};
const edited = (from, to) => ({ "src/ledger.ts": LEDGER["src/ledger.ts"].replace(from, to) });
const under = (config, before, edits) => reportOn({ ...before, [CONFIG]: config }, edits);

describe("the checks setting", () => {
  test.each([
    ["broken-caller: critical", "critical"],
    ["broken-caller/would-break: Medium", "medium"],
    ["{broken-caller: off, broken-caller/would-break: {level: medium}}", "medium"],
    ["broken-caller: on", "high"],
    ["broken-caller:", "high"],
  ])("%s gives %s", async (setting, level) => {
    const report = await under(`checks:\n  ${setting}`, CODE, REMOVAL);
    expect(report).toMatchObject({ level, escalations: [{ level, reason: "4 references would break." }] });
  });

  test.each(["off", "false", "No", "{level: off}"])("%s leaves no finding and no broken caller", async (word) => {
    const report = await under(`checks:\n  broken-caller: ${word}`, CODE, REMOVAL);
    expect(report).toMatchObject({ level: "low", findings: [], escalations: [] });
    expect(brokenIn(report)).toEqual([]);
  });

  test("a low finding informs and is no escalation", async () => {
    const report = await under("checks: {broken-caller: low}", CODE, REMOVAL);
    expect([report.level, report.findings.length, report.escalations]).toEqual(["low", 4, []]);
  });

  test("owners are attached and excluded files are dropped", async () => {
    const report = await under("checks: {broken-caller: {owners: ada, exclude: examples}}", CODE, REMOVAL);
    expect(report.findings).toMatchObject([1, 2].map((line) => ({ file: "src/cart.ts", line, owners: ["@ada"] })));
    expect(brokenIn(report)).toEqual(["src/cart.ts:1", "src/cart.ts:2"]);
  });

  test("a change cannot switch a check off for itself", async () => {
    const report = await reportOn(CODE, { ...REMOVAL, [CONFIG]: "checks: {broken-caller: off}" });
    expect(new Set(report.findings.map(({ check }) => check))).toEqual(new Set(["broken-caller", "config-edited"]));
  });

  test.each([
    ["broken-callers: off", 'Did you mean "broken-caller"?'],
    ["broken-caller/wont-break: off", 'Did you mean "broken-caller/would-break"?'],
    ["zzz: off", "`faultline checks` lists"],
    ["broken-caller: severe", "must be one of off, low"],
    ["config-edited: off", "cannot be lowered"],
    ["config-edited: medium", "cannot be lowered"],
    ["config-edited/knowledge: high", "cannot be lowered"],
    ["config-edited: {exclude: .github}", "cannot be lowered"],
  ])("%s is refused", (setting, message) => {
    const { problems } = parseSettings(`checks:\n  ${setting}`, CHECKS);
    expect(problems).toEqual([{ line: 2, message: expect.stringContaining(message) }]);
  });
});

describe("rules", () => {
  const RULE = "rules: {symbols: Ledger.post, level: critical, reason: Moves money., owners: ada}";

  test("a symbol's rule gives its level, reason, owners and line", async () => {
    expect((await under(RULE, LEDGER, edited("1", "3"))).findings).toMatchObject([
      {
        check: "path-rule",
        level: "critical",
        title: "Moves money",
        message: "Moves money. The rule for `Ledger.post` covers `Ledger.post`.",
        line: 2,
        owners: ["@ada"],
      },
    ]);
  });

  test.each([
    ["its renaming", edited("post", "send"), "critical"],
    ["its removal", edited("post() { return 1; }", ""), "critical"],
    ["its layout", edited("{ return 1; }", "{  return 1  }"), "low"],
    ["its neighbour", edited("2", "3"), "low"],
  ])("%s is %s", async (_, edits, level) => {
    expect((await under(RULE, LEDGER, edits)).level).toBe(level);
  });

  test("what matches nothing is named, and what the change adds is not", async () => {
    const config = "rules: {paths: [migrations, migratons], symbols: [Ledger.pots, 'Ledger::post()'], level: high}";
    const { notices } = await under(config, LEDGER, { "migrations/1.sql": "" });
    expect(notices.filter(({ code }) => code === "config-matches-nothing").map(({ message }) => message)).toEqual([
      "In the configuration's `rules`, `Ledger.pots` matches no symbol. Correct or remove it.",
      "In the configuration's `rules`, `migratons` matches no file. Correct or remove it.",
    ]);
  });
});

test("keys are unique, and survive a shift of lines", async () => {
  const keysOf = async (edits) => (await reportOn(CODE, edits)).findings.map(({ key }) => key);
  const keys = await keysOf(REMOVAL);
  expect(new Set(keys).size).toBe(4);
  expect(await keysOf({ ...REMOVAL, "src/cart.ts": `// A note.\n\n${CODE["src/cart.ts"]}` })).toEqual(keys);
});
