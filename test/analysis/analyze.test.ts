import { describe, expect, test } from "vitest";
import { changesIn, reportOn, reportOnRepository, symbolIn } from "../support/report.js";
import { TestRepository } from "../support/repository.js";

const core = (value: number) => `export function core() {\n  return ${value};\n}\n`;

function callersOf(name: string, from: string, count: number, prefix = "user") {
  const functions = Array.from({ length: count }, (_, n) => `export const ${prefix}${n} = () => ${name}();\n`);
  return `import { ${name} } from "${from}";\n${functions.join("")}`;
}

const record = (front: string) =>
  `---\nstatus: accepted\n${front}\n---\n# Keep the core pure\n\n## Decision\n\nIt does no input or output.\n`;

describe("the score", () => {
  test("15 callers, 1 decision and 1 past fix make 50, which is high", async () => {
    const repository = new TestRepository({
      "src/core.ts": core(1),
      "src/users.ts": callersOf("core", "./core", 15),
      "docs/adr/0001-pure-core.md": record('paths: ["src/core.ts"]'),
    });
    const fix = repository.commit("fix: return the right number", { "src/core.ts": core(2) });
    repository.write({ "src/core.ts": core(3) });
    const report = await reportOnRepository(repository);
    expect(report).toMatchObject({ score: 50, level: "high", adrReviewNeeded: true, escalations: [], notices: [] });
    expect(report.symbols).toMatchObject([
      { points: { blastRadius: 25, decisions: 15, history: 10 }, history: [{ type: "fix", commit: fix }], unknown: [] },
    ]);
  });

  test("commits that landed on the base after the fork point are not part of the change", async () => {
    const repository = new TestRepository({ "a.ts": core(1), "b.ts": core(1) });
    const fork = repository.git("rev-parse", "HEAD");
    const tip = repository.commit("Change a", { "a.ts": core(2) });
    repository.git("checkout", "--quiet", "-b", "topic", fork);
    repository.commit("Change b", { "b.ts": core(2) });
    const report = await reportOnRepository(repository);
    expect(report).toMatchObject({ base: tip, mergeBase: fork, files: [{ path: "b.ts" }] });
    expect(changesIn(report)).toEqual({ "b.ts#core": "modified" });
  });

  test("a cosmetic edit scores nothing and sets no label, whatever governs it", async () => {
    const report = await reportOn(
      {
        "core.ts": core(1),
        "users.ts": callersOf("core", "./core", 30),
        "docs/adr/0001-a.md": record("paths: core.ts\nseverity: critical"),
      },
      { "core.ts": `// Pure.\n${core(1)}` },
    );
    expect(report).toMatchObject({ score: 0, level: "low", adrReviewNeeded: false });
  });
});

describe("callers", () => {
  test("a changed constant reaches the functions that read it", async () => {
    const files = {
      "limit.ts": "export const LIMIT = 5;\n",
      "page.ts": 'import { LIMIT } from "./limit";\nexport const size = () => LIMIT * 2;\n',
    };
    const report = await reportOn(files, { "limit.ts": "export const LIMIT = 6;\n" });
    expect(symbolIn(report, "limit.ts#LIMIT").callers).toMatchObject([
      { id: "page.ts#size", hop: 1, proximity: "CRITICAL" },
    ]);
  });

  test("three hundred new functions that nothing old calls are low risk", async () => {
    const report = await reportOn(
      { "a.ts": core(1) },
      { "new.ts": core(1), "users.ts": callersOf("core", "./new", 299) },
    );
    expect(report.symbols).toHaveLength(300);
    expect(report).toMatchObject({ score: 0, level: "low" });
  });

  test("a new override scores through the old code that reaches it", async () => {
    const source = (method: string) =>
      `export class Base {\n  save() {}\n}\nexport class Child extends Base {\n${method}}\nexport const run = (item: Base) => item.save();\n`;
    const report = await reportOn({ "a.ts": source("") }, { "a.ts": source("  save() {}\n") });
    expect(symbolIn(report, "a.ts#Child.save")).toMatchObject({ change: "added", callers: [{ id: "a.ts#run" }] });
  });

  test("the walk stops after five hops, and survives a cycle", async () => {
    const chain = (value: number) =>
      `export function f0(): number {\n  return f7() + ${value};\n}\n${Array.from({ length: 7 }, (_, n) => `function f${n + 1}() {\n  return f${n}();\n}\n`).join("")}`;
    const { callers, callersComplete } = symbolIn(
      await reportOn({ "a.ts": chain(1) }, { "a.ts": chain(2) }),
      "a.ts#f0",
    );
    expect(callers.map(({ name, hop, proximity, via }) => [name, hop, proximity, via])).toEqual([
      ["f1", 1, "CRITICAL", "a.ts#f0"],
      ["f2", 2, "HIGH", "a.ts#f1"],
      ["f3", 3, "MEDIUM", "a.ts#f2"],
      ["f4", 4, "LOW", "a.ts#f3"],
      ["f5", 5, "LOW", "a.ts#f4"],
    ]);
    expect(callersComplete).toBe(true);
  });

  test("the walk finishes the hop that passes twenty, unless it is exhaustive", async () => {
    const files = {
      "core.ts": core(1),
      "users.ts": callersOf("core", "./core", 25),
      "far.ts": callersOf("user0", "./users", 3, "far"),
    };
    const [quick] = (await reportOn(files, { "core.ts": core(2) })).symbols;
    const [full] = (await reportOn(files, { "core.ts": core(2) }, { exhaustive: true })).symbols;
    expect([quick.callers.length, quick.callersComplete, quick.score]).toEqual([25, false, 40]);
    expect([full.callers.length, full.callersComplete, full.score]).toEqual([28, true, 40]);
  });

  test("a use as a type counts at the first hop only, and not for a new optional member", async () => {
    const files = (members: string) => ({
      "options.ts": `export interface Options {\n  a: number;\n${members}}\n`,
      "use.ts":
        'import type { Options } from "./options";\nexport const use = (o?: Options) => o;\nexport const outer = () => use();\n',
    });
    const required = await reportOn(files(""), files("  b: string;\n"));
    expect(symbolIn(required, "options.ts#Options").callers.map(({ id }) => id)).toEqual(["use.ts#use"]);
    const optional = await reportOn(files(""), files("  b?: string;\n"));
    expect(symbolIn(optional, "options.ts#Options")).toMatchObject({ change: "modified", callers: [], score: 0 });
  });

  test.each([
    ["A, B", "A, B, C", ["all", "typed"]],
    ['A = "a", B = "b"', 'A = "a", C = "c", B = "b"', ["all", "typed"]],
    ["A, B", "A, C, B", ["all", "one", "typed"]],
    ['A = "a", B = "b"', 'A = "a", B = "x", C = "c"', ["all", "one", "typed"]],
  ])("an enum that goes from %s to %s has the callers %j", async (from, to, callers) => {
    const code = (members: string) => ({ "code.ts": `export enum Code { ${members} }\n` });
    const users = `import { Code } from "./code";
export const one = () => Code.B;
export const all = () => Object.values(Code);
export const typed = (code: Code) => code === Code.A;
`;
    const report = await reportOn({ ...code(from), "use.ts": users }, code(to));
    expect(symbolIn(report, "code.ts#Code").callers.map(({ name }) => name)).toEqual(callers);
  });

  test("a call on an unknown receiver is counted apart and earns no points", async () => {
    const store = (value: number) => `export class Store {\n  flush() {\n    return ${value};\n  }\n}\n`;
    const report = await reportOn(
      { "store.ts": store(1), "job.js": "export const job = (x) => x.flush();\n" },
      { "store.ts": store(2) },
    );
    expect(report.symbols).toMatchObject([{ callers: [], possibleCallers: 1, score: 0 }]);
  });

  test("a use of a plain script's global in another file is a possible caller", async () => {
    const page = { "page.js": "function show() {\n  core();\n}\n", "own.js": "function core() {}\ncore();\n" };
    const script = (value: number) => ({ "core.js": core(value).replace("export ", "") });
    expect((await reportOn({ ...script(1), ...page }, script(2))).symbols).toMatchObject([
      { callers: [], possibleCallers: 1 },
    ]);
  });

  test("tests are nearest tests, not callers", async () => {
    const report = await reportOn(
      {
        "core.ts": core(1),
        "users.ts": callersOf("core", "./core", 1),
        "far.ts": callersOf("user0", "./users", 1, "far"),
        "core.test.ts": callersOf("core", "./core", 30),
        "test/users.ts": callersOf("user0", "../users", 1, "check"),
        "test/far.ts": callersOf("far0", "../far", 1, "check"),
      },
      { "core.ts": core(2) },
    );
    expect(report.symbols).toMatchObject([{ score: 10, tests: ["core.test.ts", "test/users.ts"] }]);
  });

  test("a caller's file that cannot be parsed is a stated blind spot", async () => {
    const report = await reportOn(
      { "core.ts": core(1), "bad.ts": `${callersOf("core", "./core", 1)}function ((( {` },
      { "core.ts": core(2) },
    );
    expect(report.symbols[0].unknown).toEqual(["blastRadius"]);
    expect(report.notices).toContainEqual(expect.objectContaining({ code: "caller-not-parsed", file: "bad.ts" }));
  });
});

test("Scala that names a changed Java method is a stated blind spot", async () => {
  const prices = (value: number) => ({
    "Prices.java": `public class Prices { public int total() { return ${value}; } }`,
  });
  const scala = { "Cart.scala": "def sum(prices: Prices) = prices.total()\n", "Other.scala": "val total = 1\n" };
  const report = await reportOn({ ...prices(1), ...scala }, prices(2));
  expect(report.symbols[0].unknown).toEqual(["blastRadius"]);
  expect(report.notices.filter(({ code }) => code === "caller-not-parsed")).toMatchObject([{ file: "Cart.scala" }]);
});

describe("kinds of file", () => {
  test("tests, generated, vendored and ignored files are listed and not scored", async () => {
    const files = (value: number) => ({
      ".github/faultline.yml": "ignore: [old]\n",
      "a.test.ts": core(value),
      "client.ts": `// Code generated by a tool. DO NOT EDIT.\n${core(value)}`,
      "old/a.ts": core(value),
      "vendor/a.ts": core(value),
    });
    const report = await reportOn(files(1), files(2));
    expect(report.files.map(({ kind }) => kind)).toEqual(["test", "generated", "ignored", "vendored"]);
    expect(report.symbols).toEqual([]);
  });

  test("a new header cannot excuse a file", async () => {
    const report = await reportOn({ "a.ts": core(1) }, { "a.ts": `// @generated\n${core(2)}` });
    expect(changesIn(report)).toEqual({ "a.ts#core": "modified" });
  });

  test("source in another language is one symbol whose callers are unknown", async () => {
    const report = await reportOn({ "pay.ex": "def pay; 1; end\n" }, { "pay.ex": "def pay; 2; end\n" });
    expect(report.symbols).toMatchObject([{ kind: "file", change: "modified", unknown: ["blastRadius"] }]);
    expect(report.level).toBe("medium");
  });

  test("other files meet only declared scopes and path rules", async () => {
    const report = await reportOn(
      {
        ".github/faultline.yml": "rules:\n  - paths: [migrations]\n    level: high\n",
        "docs/adr/0001-a.md": record("paths: schema.json"),
      },
      { "migrations/1.csv": "a,b\n", "schema.json": "{}\n", "README.md": "Hello\n" },
    );
    expect(report.symbols).toMatchObject([{ kind: "file", file: "schema.json", score: 15, unknown: [] }]);
    expect(report).toMatchObject({ level: "high", escalations: [{ level: "high", files: ["migrations/1.csv"] }] });
  });

  test("a change of dependencies is stated, and a new version of the package itself is not", async () => {
    const manifest = (version: string, range: string) => JSON.stringify({ version, dependencies: { left: range } });
    const codes = async (edited: string) =>
      (await reportOn({ "package.json": manifest("1.0.0", "^1") }, { "package.json": edited })).notices.map(
        ({ code }) => code,
      );
    expect(await codes(manifest("1.0.0", "^2"))).toContain("dependencies-changed");
    expect(await codes(manifest("1.0.1", "^1"))).not.toContain("dependencies-changed");
  });
});

test("a critical decision makes a change critical without raising its score", async () => {
  const files = { "core.ts": core(1), "docs/adr/0001-a.md": record("symbols: core\nseverity: critical") };
  expect(await reportOn(files, { "core.ts": core(2) })).toMatchObject({
    score: 15,
    level: "critical",
    adrReviewNeeded: true,
  });
});

test("a working directory narrows what is scored, but not who calls it", async () => {
  const before = { "api/core.ts": core(1), "web/core.ts": core(1), "web/use.ts": callersOf("core", "../api/core", 1) };
  const edits = { "api/core.ts": core(2), "web/core.ts": core(2) };
  const report = await reportOn(before, edits, { workingDirectory: "./api/" });
  expect(report.symbols).toMatchObject([{ id: "api/core.ts#core", callers: [{ file: "web/use.ts" }] }]);
  await expect(reportOn(before, edits, { workingDirectory: "apo" })).rejects.toThrow(/"apo" holds no file/);
});
