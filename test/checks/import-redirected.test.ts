import { expect, test } from "vitest";
import { reportOn } from "../support/report.js";

const tsconfig = (target?: string, more = {}) =>
  JSON.stringify({ compilerOptions: { ...more, paths: target && { "@pay": [target] } } });
const PAY = "export function pay() { return 1; }\n";
const FILES = {
  "tsconfig.json": tsconfig("./src/real.ts"),
  "src/real.ts": PAY,
  "src/fake.ts": "export function pay() {}\n",
  "src/use.ts": '// Charges.\nimport { pay } from "@pay";\npay();\n',
};

test("an alias that leads to another file names both files and the importer", async () => {
  expect((await reportOn(FILES, { "tsconfig.json": tsconfig("./src/fake.ts") })).findings).toMatchObject([
    {
      rule: "elsewhere",
      level: "medium",
      file: "tsconfig.json",
      message: "`@pay`, imported by 1 file, now leads to `src/fake.ts` instead of `src/real.ts`.",
      evidence: [{ file: "src/use.ts", line: 2 }],
    },
  ]);
});

test.each([
  ["removed", tsconfig()],
  ["deleted with its file", null],
])("an alias that is %s may not resolve", async (_, edited) => {
  expect((await reportOn(FILES, { "tsconfig.json": edited })).findings).toMatchObject([{ rule: "nowhere" }]);
});

test("a package's own import map counts too", async () => {
  const manifest = (target: string) => JSON.stringify({ imports: { "#pay": target } });
  const files = { ...FILES, "package.json": manifest("./src/real.ts"), "src/use.ts": 'import "#pay";\n' };
  expect((await reportOn(files, { "package.json": manifest("./src/fake.ts") })).level).toBe("medium");
});

test.each([
  ["another option changes", { "tsconfig.json": tsconfig("./src/real.ts", { strict: true }) }],
  ["it follows its file", { "tsconfig.json": tsconfig("./lib/real.ts"), "src/real.ts": null, "lib/real.ts": PAY }],
  ["its users go with it", { "tsconfig.json": tsconfig(), "src/use.ts": 'import { pay } from "./real";\npay();\n' }],
  [
    "it moves to a shared file",
    { "tsconfig.json": '{ "extends": "./base.json" }', "base.json": FILES["tsconfig.json"] },
  ],
])("an alias is no finding when %s", async (_, edits) => {
  expect((await reportOn(FILES, edits)).findings).toEqual([]);
});
