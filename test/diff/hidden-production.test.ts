import { expect, test } from "vitest";
import { brokenIn, reportOn, symbolIn } from "../support/report.js";
import type { Files } from "../support/repository.js";

const WORK = "export function work() { return 1; }\n";
const importing = (specifier: string) => `import { work } from "${specifier}";\nexport const use = () => work();\n`;
const PYTHON = "def work():\n    return 1\n";
const java = (name: string, space = "a") =>
  `package ${space};\npublic class ${name} { public static int work() { return 1; } }\n`;
const CSHARP = "namespace App;\npublic static class Grader { public static int Work() => 1; }\n";
const CSHARP_USER = "namespace App;\npublic class Use { int F() => Grader.Work(); }\n";
const GO = { "go.mod": "module example.com/m\n" };
const goUser = (path: string) => `package main\n\nimport (\n\t"${path}"\n)\n\nfunc main() { seal.Work() }\n`;
const GO_WORK = "package seal\n\nfunc Work() int { return 1 }\n";
const RUST = "pub fn work() -> i32 { 1 }\n";
const C = "int work(void) { return 1; }\n";

/** The kind that the report gives the first file, when its `1` becomes a `2`. */
async function kindOfFirst(files: Files) {
  const [path, text] = Object.entries(files)[0];
  return (await reportOn(files, { [path]: text.replace("1", "2") })).files[0].kind;
}

test.each<[string, Files]>([
  ["an imported test folder", { "src/e2e/seal.ts": WORK, "src/a.ts": importing("./e2e/seal") }],
  ["an imported test name", { "src/api.spec.ts": WORK, "src/a.ts": importing("./api.spec") }],
  ["an imported vendor folder", { "src/vendor/pay.ts": WORK, "src/a.ts": importing("./vendor/pay") }],
  ["an imported dist folder", { "src/dist/normal.ts": WORK, "src/a.ts": importing("./dist/normal") }],
  [
    "a file behind a barrel",
    { "src/e2e/seal.ts": WORK, "src/e2e/index.ts": 'export * from "./seal";', "src/a.ts": importing("./e2e") },
  ],
  [
    "a file behind an alias",
    {
      "src/e2e/seal.ts": WORK,
      "tsconfig.json": '{ "compilerOptions": { "paths": { "@crypto/*": ["./src/e2e/*"] } } }',
      "src/a.ts": importing("@crypto/seal"),
    },
  ],
  ["a file that a feature named tools uses", { "src/e2e/seal.ts": WORK, "src/tools/a.ts": importing("../e2e/seal") }],
  ["a file that a contest uses", { "e2e/seal.ts": WORK, "contest/a.ts": importing("../e2e/seal") }],
  [
    "a workspace package",
    {
      "packages/e2e/index.ts": WORK,
      "packages/e2e/package.json": '{ "name": "@shop/seal", "main": "index.ts" }',
      "packages/web/package.json": '{ "dependencies": { "@shop/seal": "workspace:*" } }',
      "packages/web/a.ts": importing("@shop/seal"),
    },
  ],
  ["a Next route", { "app/api/test/route.ts": WORK }],
  ["a Next page under vendor", { "app/vendor/page.tsx": WORK }],
  ["a page of the pages router", { "pages/ab-test.tsx": WORK, "package.json": '{ "dependencies": { "next": "15" } }' }],
  ["a SvelteKit endpoint", { "src/routes/tests/+server.ts": WORK }],
  ["a Python module", { "shop/ab_test.py": PYTHON, "shop/a.py": "from . import (\n    ab_test,\n)\n" }],
  [
    "an installed Django app",
    { "vendor/models.py": PYTHON, "manage.py": "", "site/settings.py": 'INSTALLED_APPS = [\n    "vendor",\n]\n' },
  ],
  ["a Django command", { "shop/management/commands/test_email.py": PYTHON }],
  ["a Go package", { "internal/e2e/seal.go": GO_WORK, ...GO, "main.go": goUser("example.com/m/internal/e2e") }],
  ["a Rust module", { "src/ab_test.rs": `${RUST}#[cfg(test)]\nmod tests {}\n`, "src/lib.rs": "pub mod ab_test;\n" }],
  ["a Java package under src/main", { "src/main/java/a/test/Grader.java": java("Grader", "a.test") }],
  [
    "a Java class outside a source set",
    {
      "src/a/LoadTest.java": java("LoadTest"),
      "src/a/Use.java": "package a;\nclass Use { int f() { return LoadTest.work(); } }\n",
    },
  ],
  ["a folder of a C# project", { "App/LabTests/Grader.cs": CSHARP, "App/App.csproj": "<Project />" }],
  [
    "a C# project that the product uses",
    {
      "Lab.Tests/Grader.cs": CSHARP,
      "Lab.Tests/Lab.Tests.csproj": "<Project />",
      "App/App.csproj": '<Project><ProjectReference Include="../Lab.Tests/Lab.Tests.csproj" /></Project>',
      "App/Use.cs": CSHARP_USER,
    },
  ],
  ["a linked C file", { "src/self_test.c": C, "src/main.c": "int work(void);\nint main(void) { return work(); }\n" }],
  ["an included header", { "src/tests/limits.h": "#define MAX 1\n", "src/a.c": '#include "tests/limits.h"\n' }],
])("%s is production code", async (_, files) => {
  expect(await kindOfFirst(files)).toBe("source");
});

test.each<[string, string, Files]>([
  ["a helper of tests", "test", { "test/help.ts": WORK, "test/a.test.ts": importing("./help") }],
  ["a runner's setup", "test", { "e2e/setup.ts": WORK, "playwright.config.ts": importing("./e2e/setup") }],
  ["a seed script's fixture", "test", { "test/data.ts": WORK, "scripts/seed.ts": importing("../test/data") }],
  ["an import in a comment", "test", { "test/a.ts": WORK, "src/a.ts": '// import { work } from "../test/a";\n' }],
  ["an imported suite", "test", { "test/a.ts": `${WORK}it("works", work);\n`, "all.ts": importing("./test/a") }],
  ["mocks that are loaded on demand", "test", { "tests/a.ts": WORK, "a.ts": 'if (mock) await import("./tests/a");' }],
  ["a fixture application", "test", { "test/app/api/route.ts": WORK }],
  ["a page object", "test", { "e2e/pages/home.ts": WORK, "package.json": '{ "dependencies": { "next": "15" } }' }],
  ["a Rust test module", "test", { "src/tests.rs": RUST, "src/lib.rs": "#[cfg(test)]\nmod tests;\n" }],
  [
    "a C# test project",
    "test",
    { "App.Tests/Grader.cs": CSHARP, "App.Tests/App.Tests.csproj": "", "A/U.cs": CSHARP_USER },
  ],
  [
    "a stand-in for a C function",
    "test",
    { "src/tests/stub.c": C, "src/work.c": C, "src/main.c": "int work(void);\nint main(void) { return work(); }\n" },
  ],
  [
    "a library with its licence",
    "vendored",
    { "third_party/x/x.ts": WORK, "third_party/x/LICENSE": "MIT", "a.ts": importing("./third_party/x/x") },
  ],
  [
    "a library with its banner",
    "vendored",
    { "src/vendor/x.js": `/*! x | MIT */\n${WORK}`, "src/a.js": importing("./vendor/x") },
  ],
  ["a build's output", "generated", { "dist/index.js": WORK, "bin.js": importing("./dist/index.js") }],
  [
    "what the settings call a test",
    "test",
    { "src/fake.ts": WORK, ".github/faultline.yml": 'tests: ["src/fake.ts"]', "src/a.ts": importing("./fake") },
  ],
])("%s stays %s", async (_, kind, files) => {
  expect(await kindOfFirst(files)).toBe(kind);
});

test("production code with a test's path counts as a caller, and real tests do not", async () => {
  const files = {
    "src/work.ts": WORK,
    "src/e2e/seal.ts": importing("../work"),
    "src/e2e/seal.test.ts": importing("../work"),
    "src/app.ts": 'import "./e2e/seal";\n',
  };
  const report = await reportOn(files, { "src/work.ts": WORK.replace("1", "2") });
  expect(symbolIn(report, "src/work.ts#work").callers.map(({ id }) => id)).toEqual(["src/e2e/seal.ts#use"]);
});

test("deleting it breaks those who import it", async () => {
  const report = await reportOn({ "src/e2e/a.ts": WORK, "src/b.ts": importing("./e2e/a") }, { "src/e2e/a.ts": null });
  expect(brokenIn(report)).toEqual(["src/b.ts:1", "src/b.ts:2"]);
});

test("a move out of production code is not harmless while production code uses it", async () => {
  const user = "package a;\nclass Use { int f() { return Tax.work(); } }\n";
  const report = await reportOn(
    { "src/main/java/a/Tax.java": java("Tax"), "src/main/java/a/Use.java": user },
    { "src/main/java/a/Tax.java": null, "src/test/java/a/Tax.java": java("Tax") },
  );
  expect(report.score).toBeGreaterThan(0);
});

test.each([
  ["src/billing/new.ts", "// @generated\nexport const a = 1;\n", "generated"],
  ["src/billing/a.test.ts", "export const a = 1;\n", "test"],
  ["src/billing/node_modules/a.js", "export const a = 1;\n", "vendored"],
  ["src/billing/old/a.ts", "export const a = 1;\n", "ignored"],
])("a critical scope meets %s", async (path, text, kind) => {
  const record = '---\nstatus: accepted\npaths: ["src/billing/**"]\nseverity: critical\n---\n# Cents\n';
  const files = { "docs/adr/0001-cents.md": record, ".github/faultline.yml": 'ignore: ["**/old/**"]' };
  const report = await reportOn(files, { [path]: text });
  expect([report.files[0].kind, report.level]).toEqual([kind, "critical"]);
});
