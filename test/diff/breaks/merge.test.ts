import { expect, test } from "vitest";
import { findMergeBreaks } from "../../../src/diff/breaks/merge/merge-breaks.js";
import { mergeText } from "../../../src/diff/breaks/merge/merged-snapshot.js";
import { diffCode } from "../../../src/diff/diff-code.js";
import { classifyFiles } from "../../../src/diff/files/classify-files.js";
import { SourceCache } from "../../../src/source/source-cache.js";
import { changeOf, reportOnRepository } from "../../support/report.js";
import { TestRepository } from "../../support/repository.js";
import { go, java } from "./projects.js";

const sources = new SourceCache();

async function mergeBreaks(before, edits, landed) {
  const change = await changeOf(before, edits, landed);
  const diff = await diffCode(change, await classifyFiles(change, sources), sources);
  return (await findMergeBreaks(change, diff)).map(
    ({ side, path, line }) => `${side} ${path.split("/").at(-1)}:${line}`,
  );
}

const LIB = "def a(x):\n    return 1\n\n\ndef b():\n    return 2\n";
const WITHOUT_A = { "lib.py": "def b():\n    return 2\n" };
const CALLER = { "app.py": "import lib\n\nlib.a(1)\n" };

test.each([
  ["a function is removed", { "lib.py": LIB }, WITHOUT_A, CALLER, "app.py:3"],
  ["a parameter is added", { "lib.py": LIB }, { "lib.py": LIB.replace("(x)", "(x, y)") }, CALLER, "app.py:3"],
  [
    "a file is moved",
    { "a.ts": "export const a = 1;\n" },
    { "a.ts": null, "b.ts": "export const a = 1;\n" },
    { "u.ts": 'import { a } from "./a";\n' },
    "u.ts:1",
  ],
  [
    "a re-export is dropped",
    { "a.ts": "export const a = 1;\n", "all.ts": 'export * from "./a";\n' },
    { "all.ts": "export {};\n" },
    { "u.ts": 'import { a } from "./all";\n' },
    "u.ts:1",
  ],
  ["an asset is deleted", { "a.json": "{}\n" }, { "a.json": null }, { "u.ts": 'import "./a.json";\n' }, "u.ts:1"],
  [
    "an interface grows",
    java("I", "interface I {}"),
    java("I", "interface I { void m(); }"),
    java("T", "class T implements I {}"),
    "T.java:2",
  ],
  [
    "a field is removed",
    go("a", "type T struct { N int }"),
    go("a", "type T struct {}"),
    go("b", "func f(t T) int { return t.N }"),
    "b.go:2",
  ],
  ["both edit one file", { "lib.py": LIB }, WITHOUT_A, { "lib.py": `${LIB}\na(1)\n` }, "lib.py:8"],
])("when %s, the other branch's new use breaks, whichever lands first", async (_, before, cause, use, place) => {
  expect(await mergeBreaks(before, cause, use)).toEqual([`base ${place}`]);
  expect(await mergeBreaks(before, use, cause)).toEqual([`head ${place}`]);
});

test.each([
  ["the change breaks a caller by itself", { ...CALLER }, WITHOUT_A, { "app.py": `# Runs.\n${CALLER["app.py"]}` }],
  ["the base branch is broken by itself", { ...CALLER }, { "app.py": `${CALLER["app.py"]}lib.b()\n` }, WITHOUT_A],
  ["both branches remove it", {}, WITHOUT_A, WITHOUT_A],
  ["git will report a conflict", {}, WITHOUT_A, { "lib.py": LIB.replace("return 1", "return 3"), ...CALLER }],
])("the merge adds no break when %s", async (_, before, edits, landed) => {
  expect(await mergeBreaks({ "lib.py": LIB, ...before }, edits, landed)).toEqual([]);
});

test("edits to one text merge unless they touch", () => {
  expect(mergeText("a\nb\nc\nd\n", "x\ny\nb\nc\nd\n", "a\nb\nc\n")).toBe("x\ny\nb\nc\n");
  expect(mergeText("a\nb\n", "x\nb\n", "a\ny\n")).toBeUndefined();
});

test("the finding names the line and the commit on the base branch", async () => {
  const repository = new TestRepository({ "lib.py": LIB });
  const commit = repository.commit("Call a", CALLER);
  repository.commit("Explain the call", { "app.py": `# Runs.\n${CALLER["app.py"]}` });
  repository.git("checkout", "--quiet", "-b", "tidy", "main~2");
  repository.commit("Drop a", WITHOUT_A);
  const report = await reportOnRepository(repository);
  expect(report.level).toBe("high");
  expect(report.findings).toMatchObject([
    {
      check: "broken-on-merge",
      message: `The base branch gained this line in \`${commit.slice(0, 9)}\`, and it fails once merged: \`a\` is removed.`,
      file: "app.py",
      line: 4,
      at: "base",
      evidence: [{ file: "lib.py", line: 1, at: "base" }],
      causes: ["lib.py"],
    },
  ]);
});
