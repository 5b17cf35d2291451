import { describe, expect, test } from "vitest";
import { faultline } from "../support/bundle.js";
import { reportOn } from "../support/report.js";
import { TestRepository } from "../support/repository.js";

const ADR = "docs/adr/0001-layers.md";
const record = (front) => ({
  [ADR]: `---\ntitle: Layers: the rule\n${front}\n---\n# Layers\n\n## Decision\n\nScreens ask services.\n`,
});
const constrained = (constraint, more = "") => record(`constraints:\n  - ${constraint}\n${more}`);
const LAYERS = constrained(
  '{from: [ui], except: [ui/legacy], neverUses: [db, roundCents, "package:axios"]}',
  "owners: ada",
);
const CODE = {
  "db/rows.ts": "export const rows = () => [];\nexport class Pool { query() {} }\n",
  "db/limits.json": "{}",
  "db/index.ts": "export { format } from '../lib';\n",
  "lib.ts": `import { Pool } from './db/rows';
export { rows as all } from './db/rows';
export { default as http } from 'axios';
export const pool = () => new Pool();
export const format = () => 1;
export const roundCents = () => 1;
`,
  "ui/old.ts": "import { rows } from '../db/rows';\nexport const old = () => rows();\n",
  "ui/legacy/a.ts": "",
};

const violations = ({ findings }) => findings.filter(({ check }) => check === "decision-violated");
const using = (name, use = `${name}()`, from = "../lib") =>
  `import { ${name} } from '${from}';\nexport const page = () => ${use};\n`;

describe("neverUses", () => {
  test("a use behind a barrel is held, with its line, the record's sentence, the label and the owners", async () => {
    const report = await reportOn({ ...CODE, ...LAYERS }, { "ui/page.ts": using("all") });
    expect(report).toMatchObject({ level: "high", adrReviewNeeded: true });
    const message = `\`page\` now uses \`rows\` from \`db\`, against \`${ADR}\`: “Screens ask services.”`;
    expect(violations(report)).toMatchObject([
      { message, line: 2, owners: ["@ada"], evidence: [{ file: ADR, at: "base" }] },
    ]);
  });

  test.each([
    ["a typed receiver", "ui/page.ts", using("pool", "pool().query()"), 1],
    ["a symbol", "ui/page.ts", using("roundCents"), 1],
    ["a package", "ui/page.ts", "import axios from 'axios/lib';\n", 1],
    ["a package behind a barrel", "ui/page.ts", using("http"), 1],
    ["an import for its effects", "ui/page.ts", "import '../db/rows';\n", 1],
    ["a file of data", "ui/page.ts", "import limits from '../db/limits.json';\n", 1],
    ["a star export", "ui/page.ts", "export * from '../db/rows';\n", 1],
    ["a new user in an old violator's file", "ui/old.ts", `${CODE["ui/old.ts"]}export const more = () => rows();\n`, 1],
    ["allowed code behind a forbidden barrel", "ui/page.ts", using("format", "format()", "../db"), 0],
    ["a package with a longer name", "ui/page.ts", "import 'axios-like';\n", 0],
    ["an exception", "ui/legacy/a.ts", using("all", "all()", "../../lib"), 0],
    ["a test", "ui/page.test.ts", using("all"), 0],
    [
      "an old violation that is renamed and edited",
      "ui/old.ts",
      CODE["ui/old.ts"].replace("old = ()", "list = (n)"),
      0,
    ],
  ])("%s", async (_, path, text, count) => {
    expect(violations(await reportOn({ ...CODE, ...LAYERS }, { [path]: text }))).toHaveLength(count);
  });

  test("the configuration can hold it, a critical record makes it critical, and a proposed one nothing", async () => {
    const config = {
      ".github/faultline.yml": "decisions:\n  scopes: {decision: 1, constraints: {from: ui, neverUses: db}}",
    };
    const levelUnder = async (front) =>
      (await reportOn({ ...CODE, ...config, ...record(front) }, { "ui/page.ts": using("all") })).level;
    expect([await levelUnder("severity: critical"), await levelUnder("status: proposed")]).toEqual(["critical", "low"]);
  });

  test("the command lists old violations", () => {
    const { problems } = JSON.parse(
      faultline(new TestRepository({ ...CODE, ...LAYERS }).dir, ["decisions", "--format", "json"]).stdout,
    );
    expect(problems).toMatchObject([{ code: "violation", file: "ui/old.ts", line: 2 }]);
  });
});

const API = { "api/a.py": '@app.route("/a")\ndef a():\n    return 1\n', "spec/api.md": "a" };

test.each([
  ["neverAdds: ['@app\\.route']", { "api/b.py": '@app.route("/b")\ndef b():\n    pass\n' }, ["never-adds"]],
  ["neverAdds: ['@app\\.route']", { "api/a.py": API["api/a.py"].replace("/a", "/b") }, []],
  ["neverAdds: ['(a+)+$']", { "api/b.py": `x = "${"a".repeat(60)}"\n` }, ["unchecked"]],
  ["alsoChanges: [spec]", { "api/a.py": API["api/a.py"].replace("1", "2") }, ["also-changes"]],
  ["alsoChanges: [spec]", { "api/a.py": API["api/a.py"].replace("1", "2"), "spec/api.md": "b" }, []],
  ["alsoChanges: [spec]", { "api/a.py": API["api/a.py"].replace("1", "1  # one") }, []],
])("%s with %j", async (constraint, edits, rules) => {
  const report = await reportOn({ ...API, ...constrained(`{from: api, ${constraint}}`) }, edits);
  expect(violations(report).map(({ rule }) => rule)).toEqual(rules);
});

test.each([
  ["{neverUse: db}", "unreadable-constraint", 'Did you mean "neverUses"?'],
  ["{neverAdds: '('}", "unreadable-constraint", "must be a regular expression"],
  ["{from: [", "unreadable-constraint", "Correct the YAML"],
  ["{from: iu, neverUses: roundCents}", "empty-constraint", "names `iu`, which"],
])("%s is reported", async (constraint, code, words) => {
  const { notices } = await reportOn({ ...CODE, ...constrained(constraint) }, { "a.md": "a" });
  expect(notices).toMatchObject([{ code, message: expect.stringContaining(words) }]);
});

test.each([
  ["db, ", "", true],
  ["ui/legacy", "ui/legacy, ui/page.ts", true],
  ["from: [ui]", "from: [ui/forms]", true],
  ["from: [ui]", "from: [ui, lib.ts]", false],
  ["except: [ui/legacy], ", "", false],
])("replacing %j by %j loosens it: %s", async (from, to, loosens) => {
  const { findings } = await reportOn({ ...CODE, ...LAYERS }, { [ADR]: LAYERS[ADR].replace(from, to) });
  expect(findings.map(({ check }) => check)).toEqual(loosens ? ["decision-weakened"] : []);
});

test("a glob that backtracks is stopped and named", async () => {
  const records = constrained(`{from: "${"*a".repeat(12)}*b", neverUses: db}`);
  await expect(reportOn({ ...CODE, ...records }, { [`${"a".repeat(60)}.ts`]: "run();\n" })).rejects.toThrow(
    /The glob .* fewer wildcards/,
  );
});

describe("scopes", () => {
  const many = Object.fromEntries(
    Array.from({ length: 30 }, (_, n) => [`src/m${n}.ts`, `export const m${n} = () => 1;\n`]),
  );
  const edit = (value) => ({ "src/m0.ts": `export const m0 = () => ${value};\n` });
  const pointsUnder = async (records, value = 2) => (await reportOn({ ...many, ...records }, edit(value))).score;

  test.each([
    ["paths: src/**", 0],
    ["paths: src/**\nalways: true", 15],
    ["paths: src/**\nseverity: critical", 15],
    ["paths: [src/**, src/m0.ts]", 15],
    ["paths: src/m0*", 15],
    ['affects:\n  - type: path\n    pattern: "src/m0*"\n  - {type: package, pattern: zod}', 15],
  ])("%j gives %i", async (front, points) => {
    expect(await pointsUnder(record(front))).toBe(points);
  });

  test("a wide scope scores where its constraint is broken", async () => {
    const records = constrained("neverAdds: [parseFloat]", "paths: src/**");
    expect([await pointsUnder(records, "parseFloat(1)"), await pointsUnder(records)]).toEqual([15, 0]);
  });

  test.each([
    [{ mode: "string", patterns: ["parseFloat("] }, [15, 0]],
    [{ mode: "regex", pattern: "PARSE\\w+", flags: "gi" }, [15, 0]],
    [{ mode: "line_range", start: 3, end: 2 }, [0, 0]],
    [{ mode: "full_file" }, [15, 15]],
  ])("Decision Guardian's %j", async (rule, points) => {
    const json = JSON.stringify({ match_mode: "all", conditions: [{ pattern: "src/**", content_rules: [rule] }] });
    const entry = (rules) => ({
      ".decispher/decisions.md": `<!-- DECISION-A -->\n## Decision: Cents\n**Rules**: ${rules}\n`,
    });
    const [inline, linked] = [
      entry(`\n\`\`\`json\n${json}\n\`\`\``),
      { ...entry("[rules](./a.json)"), ".decispher/a.json": json },
    ];
    expect([await pointsUnder(inline, "parseFloat(1)"), await pointsUnder(linked)]).toEqual(points);
  });
});
