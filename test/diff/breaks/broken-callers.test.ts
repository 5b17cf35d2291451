import { expect, test } from "vitest";
import { brokenIn, changesIn, reportOn, symbolIn } from "../../support/report.js";

const RANK = "export function rank(a: number) {\n  return a;\n}\n";
const KEEP = "export const LIMIT = 5;\n";
const USER = 'import { rank } from "./rank";\n\nexport function suggest() {\n  return rank(1);\n}\n';

test("a deleted function names each line that still uses it", async () => {
  const report = await reportOn({ "rank.ts": KEEP + RANK, "api.ts": USER }, { "rank.ts": KEEP });
  expect(symbolIn(report, "rank.ts#rank")).toMatchObject({
    change: "removed",
    callers: [{ id: "api.ts#suggest", line: 4, hop: 1 }],
    brokenCallers: [
      { file: "api.ts", line: 1, reason: "`rank` is removed" },
      { file: "api.ts", line: 4, reason: "`rank` is removed" },
    ],
  });
  expect(report).toMatchObject({ score: 10, level: "high" });
});

test("a deleted file breaks its importers, also one that only runs it", async () => {
  const files = { "rank.ts": RANK, "api.ts": USER, "boot.ts": 'import "./rank";\n' };
  expect(brokenIn(await reportOn(files, { "rank.ts": null }))).toEqual(["api.ts:1", "api.ts:4", "boot.ts:1"]);
});

test("a renamed file breaks the importers that stayed behind", async () => {
  const report = await reportOn({ "rank.ts": RANK, "api.ts": USER }, { "rank.ts": null, "ranking.ts": RANK });
  expect(changesIn(report)).toEqual({ "ranking.ts#rank": "moved" });
  expect(brokenIn(report)).toEqual(["api.ts:1", "api.ts:4"]);
});

test("a moved file breaks its own relative imports", async () => {
  const report = await reportOn({ "rank.ts": RANK, "api.ts": USER }, { "api.ts": null, "web/api.ts": USER });
  expect(brokenIn(report)).toEqual(["web/api.ts:1", "web/api.ts:4"]);
});

test("dropping the export keyword breaks other files", async () => {
  const report = await reportOn(
    { "rank.ts": KEEP + RANK, "api.ts": USER },
    { "rank.ts": KEEP + RANK.replace("export ", "") },
  );
  expect(symbolIn(report, "rank.ts#rank").brokenCallers[0]?.reason).toBe("`rank` is no longer exported");
});

test.each(['export { rank } from "./rank";\n', 'export * from "./rank";\n'])(
  "dropping %j from a barrel breaks its users",
  async (line) => {
    const report = await reportOn(
      { "rank.ts": RANK, "index.ts": KEEP + line, "api.ts": USER.replace("./rank", "./index"), "direct.ts": USER },
      { "index.ts": KEEP },
    );
    expect(brokenIn(report)).toEqual(["api.ts:1", "api.ts:4"]);
    expect(report.level).toBe("high");
  },
);

test("dropping an import that is still needed breaks the file itself", async () => {
  const report = await reportOn({ "rank.ts": RANK, "api.ts": USER }, { "api.ts": USER.replace(/.*\n/, "") });
  expect(brokenIn(report)).toEqual(["api.ts:3"]);
});

test("a call that no longer fits is broken, and one that was updated is not", async () => {
  const report = await reportOn(
    { "rank.ts": RANK, "api.ts": USER, "web.ts": USER },
    { "rank.ts": RANK.replace("a: number", "a: number, weight: number"), "web.ts": USER.replace("(1)", "(1, 2)") },
  );
  expect(symbolIn(report, "rank.ts#rank").brokenCallers).toEqual([
    { file: "api.ts", line: 4, reason: "`rank` has a new signature, and this call does not pass `weight`" },
  ]);
});

test("deleting dead code is low risk", async () => {
  const report = await reportOn({ "rank.ts": KEEP + RANK, "api.ts": USER }, { "rank.ts": KEEP, "api.ts": null });
  expect(changesIn(report)).toEqual({ "api.ts#suggest": "removed", "rank.ts#rank": "removed" });
  expect(report).toMatchObject({ score: 0, level: "low" });
});

test("deleting an override leaves the inherited method in its place", async () => {
  const source = (override: string) =>
    `class Base {\n  save() {}\n}\nexport class Child extends Base {\n${override}}\nexport const run = () => new Child().save();\n`;
  const report = await reportOn({ "a.ts": source("  save() {\n    console.log(1);\n  }\n") }, { "a.ts": source("") });
  expect(symbolIn(report, "a.ts#Child.save")).toMatchObject({ change: "removed", brokenCallers: [] });
});

test("deleting a stand-in for a built-in breaks nothing", async () => {
  const use = "export const copy = (a: object) => structuredClone(a);\n";
  const report = await reportOn(
    { "a.ts": `function structuredClone(a: object) {\n  return { ...a };\n}\n${use}` },
    { "a.ts": use },
  );
  expect(brokenIn(report)).toEqual([]);
});

test("new code that uses what the same change removes is broken too", async () => {
  const report = await reportOn({ "rank.ts": KEEP + RANK }, { "rank.ts": KEEP, "api.ts": USER });
  expect(brokenIn(report)).toEqual(["api.ts:1", "api.ts:4"]);
});

test("withdrawing an export of a published package is at least medium", async () => {
  const manifest = (extra: object) => JSON.stringify({ name: "ranker", version: "1.0.0", main: "index.ts", ...extra });
  const files = { "index.ts": KEEP + RANK };
  const published = await reportOn({ ...files, "package.json": manifest({}) }, { "index.ts": KEEP });
  expect(published.escalations).toEqual([
    { level: "medium", reason: "The published package `ranker` no longer exports `rank`.", files: ["index.ts"] },
  ]);
  const internal = await reportOn({ ...files, "package.json": manifest({ private: true }) }, { "index.ts": KEEP });
  expect(internal.level).toBe("low");
});

test("an application that is built as a package only informs of a withdrawn export", async () => {
  const files = {
    "package.json": JSON.stringify({ name: "ranker", version: "1.0.0", main: "index.ts" }),
    "index.ts": KEEP + RANK,
    Dockerfile: "FROM node\n",
  };
  const server = 'import express from "express";\nexpress().get("/", (req, res) => res.end());\n';
  expect((await reportOn(files, { "index.ts": KEEP })).level).toBe("medium");
  const { findings } = await reportOn({ ...files, "server.ts": server }, { "index.ts": KEEP });
  expect(findings).toMatchObject([{ check: "export-withdrawn", level: "low" }]);
});

test("a function that moves without an import that it needs is broken in its new file", async () => {
  const user = "export function top() {\n  return rank(1);\n}\n";
  const report = await reportOn(
    { "rank.ts": RANK + user, "other.ts": KEEP },
    { "rank.ts": RANK, "other.ts": KEEP + user },
  );
  expect(symbolIn(report, "other.ts#top").brokenCallers).toMatchObject([{ file: "other.ts", line: 3 }]);
});

test("a function that is no longer exported is scored on the callers that it had", async () => {
  const report = await reportOn(
    { "rank.ts": RANK, "api.ts": USER },
    { "rank.ts": RANK.replace("export", "export default") },
  );
  expect(report).toMatchObject({ score: 10, level: "high" });
});

test("a generated file is listed once it breaks a caller", async () => {
  const files = { "rank.gen.ts": KEEP + RANK, "api.ts": USER.replace("./rank", "./rank.gen") };
  const report = await reportOn(files, { "rank.gen.ts": KEEP.replace("5", "6") });
  expect(changesIn(report)).toEqual({ "rank.gen.ts#rank": "removed" });
  expect(brokenIn(report)).toEqual(["api.ts:1", "api.ts:4"]);
});

test("a removed member of an enum breaks the code that names it", async () => {
  const user =
    'import { Size } from "./size";\nexport const a = () => Size.Small;\nexport const b = () => Size.Large;\n';
  const report = await reportOn(
    { "size.ts": "export enum Size { Small, Large }\n", "use.ts": user },
    { "size.ts": "export enum Size { Small }\n" },
  );
  expect(brokenIn(report)).toEqual(["use.ts:3"]);
});

test.each([
  [
    "a new constructor",
    "class Job:\n    size = 1\n",
    "class Job:\n    size = 1\n    def __init__(self, name):\n        print(name)\n",
    "Job()",
  ],
  ["swapped parameters", "def Job(a, b=1):\n    return a\n", "def Job(b, a=1):\n    return a\n", "Job(1, b=2)"],
])("a call that does not fit %s is broken", async (_, before, after, call) => {
  expect(
    brokenIn(await reportOn({ "job.py": before, "run.py": `from job import Job\n${call}\n` }, { "job.py": after })),
  ).toEqual(["run.py:2"]);
});

test("a constant that gives way to an ambient declaration breaks nothing", async () => {
  const use = "export const show = () => VERSION;\n";
  const edits = { "a.ts": use, "env.d.ts": "declare const VERSION: string;\n" };
  expect(brokenIn(await reportOn({ "a.ts": `const VERSION = "1";\n${use}` }, edits))).toEqual([]);
});

test("a test is found broken however many nearer tests there are", async () => {
  const tests = Object.fromEntries(Array.from({ length: 1200 }, (_, n) => [`test/${n}.ts`, ""]));
  const far = { "other/test/use.ts": USER.replace("./rank", "../../rank") };
  const report = await reportOn({ "rank.ts": KEEP + RANK, ...tests, ...far }, { "rank.ts": KEEP });
  expect(brokenIn(report)).toEqual(["other/test/use.ts:1", "other/test/use.ts:4"]);
});

test("a call that does not fit is broken in an old test, and taken as deliberate in an edited one", async () => {
  const report = await reportOn(
    { "rank.ts": RANK, "old.test.ts": USER },
    {
      "rank.ts": RANK.replace("a: number", "a: number, weight: number"),
      "new.test.ts": `// Must be refused.\n${USER}`,
    },
  );
  expect(brokenIn(report)).toEqual(["old.test.ts:4"]);
});
