import { expect, test } from "vitest";
import { brokenIn, reportOn } from "../../support/report.js";
import { breaksIn, csharp, go, java, rust } from "./projects.js";

const ts = (code: string) => ({ "a.ts": `${code}\n` });
const py = (code: string) => ({ "a.py": `${code}\n` });

/** The report on taking `part` out of the files, or on putting it in. */
async function breaksOn(edit: "removing" | "adding", part: string, whole: Record<string, string>) {
  const without = Object.fromEntries(Object.entries(whole).map(([path, text]) => [path, text.replace(part, "")]));
  expect(without).not.toEqual(whole);
  return breaksIn(await (edit === "removing" ? reportOn(whole, without) : reportOn(without, whole)));
}

const ABC = "from abc import ABC, abstractmethod\nclass I(ABC):\n    @abstractmethod\n    def m(self): ...\n";
const GO_STORE = "type I interface { M() }\ntype T struct{}\nfunc (T) M() {}\n";

test.each([
  ["removing", "m() {}", ts("interface I { m(): void }\nclass T implements I { m() {} }"), "a.ts:2"],
  ["adding", "n: number;", ts("interface I { n: number; }\nclass T implements I {}"), "a.ts:2"],
  ["adding", "abstract m(): void;", ts("abstract class B { abstract m(): void; }\nclass T extends B {}"), "a.ts:2"],
  [
    "adding",
    "void m();",
    { ...java("I", "interface I { void m(); }"), ...java("T", "class T implements I {}") },
    "T.java:2",
  ],
  [
    "adding",
    "int a",
    { ...java("I", "interface I { void m(int a); }"), ...java("T", "class T implements I { public void m() {} }") },
    "T.java:2",
  ],
  [
    "removing",
    "void m();",
    {
      ...java("I", "interface I { void m(); }"),
      ...java("T", "class T implements I { @Override public void m() {} }"),
    },
    "T.java:2",
  ],
  [
    "removing",
    "public void M() {}",
    csharp("T", "interface I { void M(); }\nclass T : I { public void M() {} }"),
    "T.cs:3",
  ],
  ["adding", "fn m(&self);", rust("trait I { fn m(&self); }\nstruct T;\nimpl I for T {}"), "lib.rs:3"],
  [
    "removing",
    "fn m(&self) {}",
    rust("trait I { fn m(&self); }\nstruct T;\nimpl I for T { fn m(&self) {} }"),
    "lib.rs:3",
  ],
  [
    "removing",
    "    def m(self): return 1\n",
    py(`${ABC}class T(I):\n    n = 1\n    def m(self): return 1\nT()`),
    "a.py:7",
  ],
  ["removing", "func (T) M() {}", go("a", `${GO_STORE}func New() I { t := &T{}\nreturn t\n}`), "a.go:6"],
  ["removing", "func (T) M() {}", go("a", `${GO_STORE}var t = &T{}\nfunc New() I { return t\n}`), "a.go:6"],
  ["removing", "func (T) M() {}", go("a", `${GO_STORE}var _ I = (*T)(nil)`), "a.go:5"],
  ["removing", "func (T) M() {}", go("a", `${GO_STORE}func New() (I, error) { return &T{}, nil }`), "a.go:5"],
  [
    "adding",
    "; N()",
    go("a", `${GO_STORE.replace("M() }", "M(); N() }")}func use(i I) {}\nfunc run() { use(T{}) }`),
    "a.go:6",
  ],
])("%s %j leaves an interface unmet", async (edit, part, files, place) => {
  expect(await breaksOn(edit, part, files)).toEqual([`would-break ${place}`]);
});

test.each([
  ["adding", "n?: number;", ts("interface I { n?: number; }\nclass T implements I {}")],
  ["adding", "m(): void", ts("interface I { m(): void }\nabstract class T implements I {}")],
  ["adding", "m(): void", ts('import { B } from "lib";\ninterface I { m(): void }\nclass T extends B implements I {}')],
  [
    "adding",
    "default void m() {}",
    { ...java("I", "interface I { default void m() {} }"), ...java("T", "class T implements I {}") },
  ],
  ["adding", "int n();", { ...java("I", "interface I { int n(); }"), ...java("T", "record T(int n) implements I {}") }],
  ["adding", "void M();", csharp("T", "interface I { void M(); }\npartial class T : I {}")],
  ["adding", "fn m(&self) {}", rust("trait I { fn m(&self) {} }\nstruct T;\nimpl I for T {}")],
  ["removing", "    def m(self): return 1\n", py(`${ABC}class T(I):\n    n = 1\n    def m(self): return 1`)],
  ["removing", "func (T) M() {}", go("a", `${GO_STORE}func use(i I) {}`)],
])("%s %j leaves every interface met", async (edit, part, files) => {
  expect(await breaksOn(edit, part, files)).toEqual([]);
});

test.each([
  ["n: number;", ts("interface T { n: number; }\nexport const f = (t: T) => t.n;"), "a.ts:2"],
  ["n = 1;", ts("class T { n = 1; }\nexport const f = (t: T) => t.n;"), "a.ts:2"],
  ["self.n = 1; ", py("class T:\n    def __init__(self): self.n = 1; self.k = 2\ndef f(t: T): return t.n"), "a.py:3"],
  ["    B = 2\n", py("from enum import Enum\nclass E(Enum):\n    A = 1\n    B = 2\ndef f(): return E.B"), "a.py:4"],
  ["N int", go("a", "type T struct { N int }\nfunc f(t T) int { return t.N }"), "a.go:3"],
  ["N int", go("a", "type T struct { N int }\nvar t = T{N: 1}"), "a.go:3"],
  ["int n;", java("T", "class T { int n;\nint f(T t) { return t.n; } }"), "T.java:3"],
  [", B", { ...java("E", "enum E { A, B }"), ...java("T", "class T { E e = E.B; }") }, "T.java:2"],
  ["int n;", java("T", "class T implements org.lib.Task { int n;\nint f() { return n; } }"), "T.java:3"],
  ["public int N;", csharp("T", "class T { public int N;\nint F(T t) => t.N; }"), "T.cs:3"],
  [", B", csharp("T", "enum E { A, B }\nclass T { E e = E.B; }"), "T.cs:3"],
  ["n: u8", rust("struct T { n: u8 }\nfn f(t: T) -> u8 { t.n }"), "lib.rs:2"],
  ["n: u8", rust("struct T { n: u8 }\nfn f() -> T { T { n: 1 } }"), "lib.rs:2"],
  [", B", rust("enum E { A, B }\nfn f() -> E { E::B }"), "lib.rs:2"],
  [", B", { "a.c": "enum e { A, B };\nint f(void) { return B; }\n" }, "a.c:2"],
])("removing the field or member %j breaks what still names it", async (part, files, place) => {
  expect(await breaksOn("removing", part, files)).toEqual([`would-break ${place}`]);
});

test.each([
  ["data.json", ts('import data from "./data.json";'), "a.ts:1"],
  ["data.json", { "a.js": 'const data = require("./data");\n' }, "a.js:1"],
  ["logo.svg", { "ui/a.tsx": 'import logo from "../logo.svg?url";\n' }, "ui/a.tsx:1"],
  ["page.html", go("a", "//go:embed page.html\nvar page string"), "a.go:2"],
  ["q.sql", rust('const Q: &str = include_str!("../q.sql");'), "src/lib.rs:1"],
  ["ops.def", { "a.c": '#include "ops.def"\n' }, "a.c:1"],
])("deleting %s breaks the code that loads it", async (asset, files, place) => {
  const report = await reportOn({ ...files, [asset]: "{}\n" }, { [asset]: null });
  expect(brokenIn(report)).toEqual([place]);
  expect(report.level).toBe("high");
});

test("an import in a comment or a string loads nothing", async () => {
  const files = ts("// import a from './data.json';\nexport const sample = `\nimport a from './data.json';\n`;");
  expect(breaksIn(await reportOn({ ...files, "data.json": "{}\n" }, { "data.json": null }))).toEqual([]);
});

test.each([
  ["T(int a) {}", java("T", "class T { T(int a) {}\nstatic T t = new T(1); }"), "T.java:3"],
  ["constructor(a: number) {}", ts("class T { constructor(a: number) {} }\nnew T(1);"), "a.ts:2"],
  ["    def __init__(self, a): pass\n", py("class T:\n    n = 1\n    def __init__(self, a): pass\nT(1)"), "a.py:3"],
])("removing the only constructor %j breaks a call with arguments", async (part, files, place) => {
  expect(await breaksOn("removing", part, files)).toEqual([`would-break ${place}`]);
});

test.each([
  ["void m() {}", ["would-break T.java:3"]],
  ["@Override void m() {}", []],
])("where overrides are marked, a library's base class excuses removing %j only with the mark", async (part, found) => {
  const marked = ["A", "B", "C"].map((name) =>
    java(name, `class ${name} { @Override public int hashCode() { return 1; } }`),
  );
  const files = Object.assign(
    java("T", `class T extends org.lib.Base { ${part}\nvoid run(T t) { t.m(); } }`),
    ...marked,
  );
  expect(await breaksOn("removing", part, files)).toEqual(found);
});

test("a library's base class does not excuse a call that no longer fits an unmarked method", async () => {
  const marked = ["A", "B", "C"].map((name) => java(name, `class ${name} { @Override void n() {} }`));
  const files = Object.assign(
    java("T", "class T extends org.lib.Base { void m(int a) {}\nvoid run() { m(); } }"),
    ...marked,
  );
  expect(await breaksOn("adding", "int a", files)).toEqual(["would-break T.java:3"]);
});
