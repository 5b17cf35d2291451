import { describe, expect, test } from "vitest";
import { record } from "../decisions/support.js";
import { reportOn } from "../support/report.js";

async function linked(decision: string, files: Record<string, string>, change: Record<string, string>) {
  const report = await reportOn({ "docs/adr/0001-a.md": record("A", { decision }), ...files }, change);
  return report.symbols.filter(({ decisions }) => decisions.some(({ scored }) => scored)).map(({ id }) => id);
}

describe("a method that a record names", () => {
  const stores = (heading: string) =>
    Object.fromEntries(
      ["Disk", "Cloud", "Memory"].map((name) => [
        `src/${name}.ts`,
        `import type { Store } from "./store";\nexport class ${name} ${heading} {\n  putFile() { return 1; }\n}\n`,
      ]),
    );

  test.each([
    ["keeps its link among many implementations", "implements Store", ["src/Disk.ts#Disk.putFile"]],
    ["is not linked among unrelated namesakes", "", []],
  ])("%s", async (_, heading, expected) => {
    const contract = heading ? "export interface Store { putFile(): number }" : "export interface Store { a: 1 }";
    const files = { "src/store.ts": contract, ...stores(heading) };
    const change = { "src/Disk.ts": files["src/Disk.ts"].replace("1", "2") };
    expect(await linked("`putFile` encrypts.", files, change)).toEqual(expected);
  });
});

test.each([
  ["`CREATED_AT` is indexed.", "class A { static final int CREATED_AT = 1; }", "A.java", 0],
  ["`A.CREATED_AT` is fixed.", "class A { static final int CREATED_AT = 1; }", "A.java", 1],
  ["The column `CREATED_AT` is indexed.", "CREATED_AT = 1\n", "a.py", 0],
  ["`MAX_TRIES` is fixed.", "MAX_TRIES = 1\n", "a.py", 1],
])("%j and the constant in %j", async (decision, text, path, links) => {
  expect(await linked(decision, { [path]: text }, { [path]: text.replace("1", "2") })).toHaveLength(links);
});

describe("a file that is not code", () => {
  const files = {
    "api/openapi.yaml": "paths: {}\n".padEnd(400, "\n"),
    "db/migrations/001.sql": "create table a (id int);\n",
    "src/app/a.ts": "",
    "src/app/b.ts": "",
    "package.json": "{}",
  };

  test.each([
    ["`api/openapi.yaml` comes first.", "api/openapi.yaml", 1],
    ["Migrations in `db/migrations` only add.", "db/migrations/002.sql", 1],
    ["Migrations in `db/migrations` only add.", "db/migrations/tests/rows.json", 0],
    ["Screens live in `src/app/`.", "src/app/labels.json", 0],
    ["Versions in `package.json` are exact.", "package.json", 0],
    ["## Context\n\n`api/openapi.yaml` is long.", "api/openapi.yaml", 0],
  ])("under %j, %s has %i links that score", async (decision, path, links) => {
    expect(await linked(decision, files, { [path]: '{"a": 1}\n' })).toHaveLength(links);
  });
});
