import { expect, test } from "vitest";
import { brokenIn, reportOn } from "../../support/report.js";
import { savedForms } from "../../support/snapshots.js";
import { breaksIn, CARGO, csharp, GO_MOD, go, java } from "./projects.js";

const PYTHON = {
  "app/__init__.py": "",
  "app/calc.py": "def total(a):\n    return a\n",
  "run.py": "from app.calc import total\n",
};
const JAVA = { ...java("Order", "public class Order {}"), ...java("Shop", "class Shop { Order order; }") };
const NO_ORDER = { "src/main/java/a/Order.java": null };
const C = {
  "sum.h": "int total(int a);\n",
  "sum.c": '#include "sum.h"\nint total(int a) { return a; }\n',
  "run.c": '#include "sum.h"\nint run(void) { return total(1); }\n',
};
const TS = { "api.ts": "export const get = () => 1;\n", "run.ts": 'import { get } from "./api";\n' };
const CLASS = {
  "a.ts": "export class A { m() {} }\n",
  "u.ts": 'import { A } from "./a";\nexport const u = (a: A) => a.m();\n',
};
const PARTIAL = {
  ...csharp("Page", "partial class Page { public int M() => 1; }"),
  ...csharp("U", "class U { int F(Page p) => p.M(); }"),
};
const NO_M = csharp("Page", "partial class Page { }");

async function expectOnlyDoubt(before, edits) {
  const report = await reportOn(before, edits);
  expect(breaksIn(report).map((found) => found.split(" ")[0])).toContain("may-break");
  expect(brokenIn(report)).toEqual([]);
  expect(report.level).toBe("medium");
}

test.each([
  ["Cython", PYTHON, { "app/calc.py": null, "app/calc.pyx": "cdef total(int a): pass\n" }],
  ["a Rust extension", PYTHON, { "app/calc.py": null, "src/lib.rs": "#[pyfunction]\nfn total() {}\n" }],
  ["an ignored file", PYTHON, { "app/calc.py": null, "app/.gitignore": "calc.*\n" }],
  ["another import path", PYTHON, { "app/calc.py": null, Dockerfile: "ENV PYTHONPATH=lib\n" }],
  ["Scala", JAVA, { ...NO_ORDER, "src/main/scala/Models.scala": "package a\nclass Order\n" }],
  ["a schema", JAVA, { ...NO_ORDER, "shop.proto": "message Order {}\n" }],
  ["a dependency", JAVA, { ...NO_ORDER, "build.gradle": "dependencies { implementation 'o:core:1.0' }\n" }],
  ["a Razor file", PARTIAL, { ...NO_M, "Page.razor": "@code { public int M() => 1; }\n" }],
  ["a source generator", PARTIAL, { ...NO_M, "App.csproj": '<PackageReference Include="Gen" />\n' }],

  [
    "a file that only called it",
    { ...C, "more.cpp": "int a = total(2);\n" },
    { "sum.c": null, "more.cpp": "int a = total(2);\nint total(int) { return 1; }\n" },
  ],
  ["a macro", C, { "sum.c": '#include "sum.h"\nDEFINE_SUM(al)\n' }],
  ["an index signature", CLASS, { "a.ts": "export class A { [key: string]: any }\n" }],
  [
    "a release on Maven Central",
    {
      ...java("Order", "public class Order {}"),
      ...java("Cart", "class Cart {}"),
      "pom.xml": "<artifactId>shop</artifactId><version>2.0</version>",
      "demo/pom.xml": "<dependency><artifactId>shop</artifactId><version>1.0</version></dependency>",
      "demo/src/main/java/b/Demo.java": "package b;\nimport a.Order;\nclass Demo {}\n",
    },
    NO_ORDER,
  ],
  [
    "the library whose namespace it borrowed",
    {
      "App.csproj": '<PackageReference Include="Cloud.Auth" />',
      "Key.cs": "namespace Cloud.Auth;\nclass Key {}\n",
      "U.cs": "using Cloud.Auth;\nclass U { Key key; }\n",
    },
    { "Key.cs": null },
  ],
  ["a C extension", PYTHON, { "app/calc.py": null, "app/calc.c": "void PyInit_calc(void) {}\n" }],
  [
    "a grammar",
    { ...java("CalcParser", "class CalcParser {}"), ...java("U", "class U { CalcParser p; }") },
    { "src/main/java/a/CalcParser.java": null, "Calc.g4": "grammar Calc;\n" },
  ],
  ["another classic script", { "a.js": "function f() {}\nf();\n" }, { "a.js": "f();\n", "b.js": "function f() {}\n" }],
  [
    "nowhere, in a file that is no longer built",
    { ...C, Makefile: "SRC = sum.c run.c\n" },
    { "sum.c": null, Makefile: "SRC =\n" },
  ],
  [
    "nowhere, in a module that is no longer declared",
    { ...CARGO, "src/lib.rs": "mod run;\npub fn total() {}\n", "src/run.rs": "pub fn run() { crate::total(); }\n" },
    { "src/lib.rs": "pub struct Sums;\n" },
  ],
  ["assembly", C, { "sum.c": null, "x86.S": ".globl total\n" }],
  ["a system header", C, { "sum.c": null, "sum.h": "#include <sums.h>\n" }],
  ["a linked library", C, { "sum.c": null, Makefile: "LDLIBS = -lsums\n" }],
  [
    "a compiler flag",
    { "a.c": "#define N 1\nint f(void) { return N; }\n" },
    { "a.c": "int f(void) { return N; }\n", "build.sh": "cc -DN=1 a.c\n" },
  ],
  ["a generator", TS, { "api.ts": null, "package.json": '{ "scripts": { "gen": "client -o api.ts" } }\n' }],
  [
    "an augmentation",
    CLASS,
    { "a.ts": "export class A {}\n", "more.ts": 'declare module "./a" { interface A { m(): void } }\n' },
  ],
  [
    "go generate",
    { ...go("a", "func name() {}"), ...go("b", "func b() { name() }") },
    go("a", "//go:generate stringer"),
  ],
  [
    "an ignored asset",
    { "a.ts": 'import "./a.css";\n', "a.css": "a {}\n" },
    { "a.css": null, ".gitignore": "*.css\n" },
  ],
  [
    "a release",
    {
      ...go("a", "func F() {}"),
      "t/go.mod": "module t\nrequire example.com/m v1.0.0\n",
      "t/t.go": 'package t\nimport "example.com/m"\nfunc t() { m.F() }\n',
    },
    go("a", "func F(a int) {}"),
  ],
])("a name that may now come from %s only may break", async (_, before, edits) => {
  await expectOnlyDoubt(before, edits);
});

test.each([
  ["a.js", "export class A {\n  hook() {}\n  run() { this.hook?.(); }\n}\n", "hook() {}"],
  ["a.js", "export class A {\n  hook() {}\n  run() { if (this.hook) this.hook(); }\n}\n", "hook() {}"],
  [
    "a.js",
    "function hook() {}\nexport const run = () => typeof hook === 'function' && hook();\n",
    "function hook() {}",
  ],
  [
    "a.py",
    "class A:\n    def hook(self): pass\n    def run(self):\n        if hasattr(self, 'hook'):\n            self.hook()\n",
    "def hook(self): pass",
  ],
  [
    "a.py",
    "def hook(): pass\ndef run():\n    try:\n        hook()\n    except NameError:\n        pass\n",
    "def hook(): pass",
  ],
  ["a.c", "#define HOOK 1\nint run(void) {\n#ifdef HOOK\n  return HOOK;\n#endif\n}\n", "#define HOOK 1"],
  ["A.cs", "class A {\n  void Hook() {}\n  void Run() {\n#if LEGACY\n    Hook();\n#endif\n  }\n}\n", "void Hook() {}"],
  ["src/lib.rs", 'fn hook() {}\n#[cfg(feature = "old")]\nfn run() {\n    hook();\n}\n', "fn hook() {}"],
  ["a.go", "//go:build ignore\n\npackage m\nfunc hook() {}\nfunc run() { hook() }\n", "func hook() {}"],
])("a use under a guard only may break: %s %j", async (path, text, part) => {
  await expectOnlyDoubt({ ...CARGO, ...GO_MOD, [path]: text }, { [path]: text.replace(part, "") });
});

test.each([
  ["the changelog names it", PYTHON, { "app/calc.py": null, "CHANGELOG.md": "Removed `total`.\n" }],
  ["the front end uses the same word", PYTHON, { "app/calc.py": null, "ui.ts": "export const total = 1;\n" }],
  [
    "a version is raised",
    { ...JAVA, "build.gradle": "api 'o:c:1.0'\n" },
    { ...NO_ORDER, "build.gradle": "api 'o:c:2.0'\n" },
  ],
  [
    "another type is augmented with the name",
    CLASS,
    { "a.ts": "export class A {}\n", "more.ts": "declare global { interface Window { m(): void } }\n" },
  ],
  ["its style sheet stays", { ...TS, "api.css": "a {}\n" }, { "api.ts": null }],
  [
    "it stands in an include guard",
    { ...C, "run.c": "", "run.h": `#ifndef RUN_H\n#define RUN_H\n${C["run.c"]}#endif\n` },
    { "sum.c": null },
  ],
])("a break is still certain when %s", async (_, before, edits) => {
  expect(brokenIn(await reportOn(before, edits))).not.toEqual([]);
});

test("a new parameter whose type is an alias of void asks for no argument", async () => {
  const use = 'import { f } from "./a";\nf(1);\n';
  const report = await reportOn(
    { "a.ts": "export function f(a: number) {}\n", "u.ts": use },
    { "a.ts": "type None = void;\nexport function f(a: number, b: None) {}\n" },
  );
  expect(breaksIn(report)).toEqual([]);
});

test.each([
  ["from .smtp import *\n", []],
  ["from .smtp import Settings\n", ["export-withdrawn"]],
])("with %j, a module's own import is published only on purpose", async (entry, checks) => {
  const report = await reportOn(
    {
      "pyproject.toml": '[project]\nname = "shop"\n[build-system]\n',
      "shop/__init__.py": entry,
      "shop/settings.py": "class Settings:\n    pass\n",
      "shop/smtp.py": "from shop.settings import Settings\n",
    },
    { "shop/smtp.py": "PORT = 25\n", "shop/__init__.py": "from .smtp import *\n" },
  );
  expect(report.findings.map(({ check }) => check)).toEqual(checks);
});

test.each(Object.entries(savedForms("calc.py\n")))("a .gitignore with %s is read", async (_, bytes) => {
  await expectOnlyDoubt(PYTHON, { "app/calc.py": null, ".gitignore": bytes });
});

test("a macro that gives way to the standard library's breaks nothing", async () => {
  const user = (imports: string) =>
    `mod sealed {\n    cfg_net! {\n        use std::task::{${imports}};\n        fn f() { ready!(1); }\n    }\n}\n`;
  const report = await reportOn(
    { ...CARGO, "src/lib.rs": "macro_rules! ready { ($e:expr) => {} }\nmod addr;\n", "src/addr.rs": user("Poll") },
    { "src/lib.rs": "mod addr;\n", "src/addr.rs": user("ready, Poll") },
  );
  expect(breaksIn(report)).toEqual([]);
});

test("an import that now names a generated class is no break, and one that is dropped still is", async () => {
  const shop = (imports: string) => `package b;\n${imports}class Shop { Order order; }\n`;
  const path = "src/main/java/b/Shop.java";
  const before = {
    ...java("Order", "public class Order {}"),
    "pom.xml": "<project><artifactId>protobuf-maven-plugin</artifactId></project>\n",
    [path]: shop("import a.Order;\n"),
  };
  expect(breaksIn(await reportOn(before, { [path]: shop("import a.proto.Order;\n") }))).toEqual([]);
  expect(breaksIn(await reportOn(before, { [path]: shop("") }))).toEqual([expect.stringContaining("would-break")]);
});

test("an import that gains an alias no longer supplies its old name", async () => {
  const run = (imported: string) => ({ "run.ts": `import { ${imported} } from "./api";\nget();\n` });
  expect(breaksIn(await reportOn({ ...TS, ...run("get") }, run("get as load")))).toEqual(["would-break run.ts:2"]);
});
