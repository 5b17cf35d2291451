import { expect, test } from "vitest";
import { modifiedBy, reportOnEdits, swap } from "../../support/edits.js";

const route = (path: string) => `app.get("${path}", (req, res) => res.end());`;
const view = (path: string, name: string) => `@app.get("${path}")\ndef ${name}(): pass`;
const EXPRESS = 'import express from "express";\nconst app = express();\n';

test.each([
  ["a.ts", swap("dotenv.config();", "export const url = process.env.URL;"), "url"],
  ["a.ts", swap("const a = next();", "const b = next();"), "a b"],
  ["a.ts", swap("const a = 1;", "const b = a;"), "b"],
  ["a.ts", swap("const f = () => 1;", "f();"), "a.ts"],
  ["a.ts", swap("class A {}", "class B extends A {}"), "B"],
  ["a.ts", swap('import "dotenv/config";', 'import { db } from "db";'), "a.ts"],
  ["a.js", swap("patch();", 'const db = require("db");'), "a.js"],
  ["a.ts", `export const h = {\n${swap("...defaults,", "check() {},")}};`, "check"],
  ["a.ts", EXPRESS + swap(route("/users/me"), route("/users/:id")), "GET /users/:id GET /users/me"],
  ["a.ts", `export enum E {\n${swap("A,", "B,")}}`, "E"],
  ["a.ts", '«¦"use server";»\nexport async function f() {}', "a.ts f"],
  ["a.py", swap("load_dotenv()", 'URL = os.environ["URL"]'), "URL"],
  ["a.ts", `class A {\n${swap("f = () => 1;", "n = this.f();")}}`, "A"],
  ["a.py", `class A:\n${swap("    def f(self): return 1", "    def f(self): return 2")}`, "f f"],
  ["src/lib.rs", `macro_rules! m { () => { 1 } }\n${swap("fn f() { m!(); }", "macro_rules! m { () => { 2 } }")}`, "f"],
  ["a.py", swap("patch_all()", "import requests"), "a.py"],
  ["a.py", `def f():\n${swap("    setup()", "    from m import g")}    g()`, "f"],
  ["a.py", swap("def f(): return 1", "def f(): return 2"), "f f"],
  ["a.py", swap("def f(): pass", "TABLE = {1: f}"), "TABLE"],
  ["a.py", swap("@app.before_request\ndef f(): pass", "@app.before_request\ndef g(): pass"), "f g"],
  ["a.py", `app = FastAPI()\n${swap(view("/u/me", "f"), view("/u/{id}", "g"))}`, "GET /u/me GET /u/{id}"],
  ["a.py", "if A:\n    «X = 1¦X = 2»\nelse:\n    «X = 2¦X = 1»", "X X"],
  ["a.py", "if A:\n    g()\n«    X = 1\n¦»else:\n    h()\n«¦    X = 1\n»", "X"],
  ["a.go", `package a\n${swap("func init() { n = 1 }", "func init() { n *= 2 }")}`, "init init"],
  ["a.go", `package a\n${swap("var a = next()", "var b = next()")}`, "a b"],
  ["a.go", "«¦//go:build linux\n\n»package a\nfunc f() {}", "a.go f"],
  ["A.java", "enum A { «X, Y¦Y, X» }", "X Y"],
  ["A.java", "enum A { «¦W, »X; int n() { return ordinal(); } }", "W X"],
  ["A.java", `class A {\n${swap("static int a = next();", "static int b = next();")}}`, "a b"],
  ["A.java", `class A {\n${swap("static { load(); }", "static int b = read();")}}`, "A b"],
  ["A.java", `interface A {\n${swap("int a = next();", "int b = next();")}}`, "a b"],
  ["a.ts", swap('export * from "db";', 'import "dotenv/config";'), "a.ts"],
  ["a.c", swap("__attribute__((constructor)) void a(void) {}", "__attribute__((constructor)) void b(void) {}"), "a b"],
  ["A.cs", "enum A { X, «Y, Z¦Z, Y» }", "Y Z"],
  ["A.cs", "enum A { «¦W, »X, Y, Z = 9, Q }", "W X Y"],
  ["A.cs", `class A {\n${swap("static int a = 1;", "static int b = a;")}}`, "b"],
  ["A.cs", `class A {\n#if DEBUG\nvoid D() {}\n${swap("#endif", "void F() {}")}}`, "F"],
  [
    "src/lib.rs",
    `struct S;\nimpl Drop for S {\n«fn drop(&mut self) {}¦»}\nimpl S {\n«¦fn drop(&mut self) {}»}`,
    "drop",
  ],
  ["src/lib.rs", "#[cfg(«unix¦windows»)]\nimpl S { fn f() {} }", "f lib.rs"],
  ["src/lib.rs", "enum E { «A, B¦B, A» }", "E"],
  ["a.c", "enum e { «¦W, »X, Y, Z = 9, Q };", "W X Y"],
  ["a.c", swap("#include <assert.h>", "#define NDEBUG"), "a.c"],
  ["a.c", swap('#include "config.h"', "#include <stdio.h>"), "a.c"],
  ["a.c", `#ifdef A\nint g;\n${swap("#endif", "int f(void) { return 1; }")}`, "f"],
  ["a.c", `#ifdef A\nint g;\n${swap("#endif", "#include <b.h>")}`, "a.c"],
  ["a.c", `#define N 1\n${swap("int f(void) { return N; }", "#undef N")}`, "f"],
  ["a.h", `#pragma pack(push, 1)\n${swap("struct s { char a; int b; };", "#pragma pack(pop)")}`, "s"],
])("order or position matters in %s: %j", async (path, text, modified) => {
  expect(await modifiedBy({ [path]: `${text}\n` })).toBe(modified);
});

test.each([
  ["a.ts", swap("function f() { g(); }", "start();") + swap("const a = 1;", "const b = new Map();")],
  ["a.ts", swap("const f = () => g();", "const g = () => f();") + swap("type A = 1;", "run();")],
  ["a.ts", swap('import b from "b";', 'import a from "a";') + swap('import "./a.css";', 'import c from "c";')],
  ["a.ts", swap("run();", 'import a from "a";')],
  ["a.js", swap('const b = require("b");', 'const a = require("a").a;')],
  ["a.ts", `export const h = {\n...defaults,\n${swap("a() {},", "b() {},")}};`],
  ["a.ts", EXPRESS + swap(route("/users"), route("/orders/:id"))],
  ["a.py", `${swap("import b\nfrom c import y, x", "import a.b\nimport a.c")}run(a.b, a.c, b, x, y)`],
  ["a.py", swap("log = getLogger()", "from a import b") + swap("A = 1", "B = re.compile('b')")],
  ["a.py", swap("@login_required\ndef f(): g()", "class G(Model):\n    a = Field()")],
  ["a.py", `app = FastAPI()\n${swap(view("/a", "f"), view("/b", "g"))}`],
  ["a.go", `package a\n${swap('var a = errors.New("a")', "var b = next()")}${swap("func init() {}", "func f() {}")}`],
  ["A.java", `class A {\n${swap("static int a = 1;", "static int b = next();")}${swap("void f() {}", "int g;")}}`],
  ["A.cs", `class A {\n${swap("int P { get; } = 1;", "int Q { get; }")}}\nenum E { «X = 1, Y = 2¦Y = 2, X = 1» }`],
  [
    "a.c",
    `${swap("#include <b.h>", "#include <a.h>")}${swap("#define A 1", "#define B A")}int g(void);\n${swap("int f(void) { return g(); }", "int g(void) { return 1; }")}`,
  ],
])("order does not matter in %s: %j", async (path, text) => {
  expect(await modifiedBy({ [path]: `${text}\n` })).toBe("");
});

test("a new include guard or enum member leaves the rest alone", async () => {
  expect(await modifiedBy({ "a.h": "«¦#ifndef A_H\n#define A_H\n»struct s { int a; };\n«¦#endif\n»" })).toBe("a.h");
  expect(await modifiedBy({ "A.java": "enum A { «¦W, »X }\n" })).toBe("W");
});

test("a file with more swaps than are compared is modified", async () => {
  const lines = Array.from({ length: 700 }, (_, n) => `const c${n} = ${n};`);
  expect(await modifiedBy({ "a.ts": `«${lines.join("\n")}¦${lines.toReversed().join("\n")}»` })).toBe("a.ts");
});

test("a star import that moves below an override changes its value", async () => {
  const settings = swap("from base import *", "DEBUG = False\nOTHER = 1");
  expect(await modifiedBy({ "base.py": "DEBUG = True\n", "prod.py": settings })).toBe("DEBUG prod.py");
});

test.each([
  [{ "c.py": 'L = {}\nL["a"] = «1¦0»\n', "u.py": "from c import L\ndef use(): return L\n" }],
  [{ "c.py": "L = []\n«L.append(1)¦»\n", "u.py": "from c import L\ndef use(): return L\n" }],
  [{ "c.py": "class L: pass\nif «A¦B»:\n    L.size = 1\n", "u.py": "from c import L\ndef use(): return L()\n" }],
  [
    {
      "c.ts": "export const L = { a: 0 };\nL.a = «1¦2»;\n",
      "u.ts": 'import { L } from "./c";\nconst use = () => L;\n',
    },
  ],
  [
    {
      "c.ts": "export const L = {};\n«¦Object.freeze(L);»\n",
      "u.ts": 'import { L } from "./c";\nconst use = () => L;\n',
    },
  ],
  [{ "c.go": 'package a\nvar L = M{}\nfunc init() { L["a"] = «1¦2» }\nfunc use() M { return L }\n' }],
  [
    {
      "C.java": "class C { static M L = m(); static { L.put(«1¦2»); } }\n",
      "U.java": "class U { M use() { return C.L; } }\n",
    },
  ],
  [{ "C.cs": "class C { static M L = m(); static C() { L.Add(«1¦2»); } M use() => L; }\n" }],
  [{ "c.ts": "export enum E { «¦W, »X }\n", "u.ts": 'import { E } from "./c";\nconst use = () => E.X;\n' }],
  [{ "src/lib.rs": "enum E { «¦W, »X }\nfn r#use() {}\nfn user() -> i32 { E::X as i32 }\n" }],
])("what changes a value as the program loads reaches its users: %j", async (files) => {
  const { symbols } = await reportOnEdits(files);
  expect(symbols.flatMap(({ callers }) => callers.map(({ name }) => name)).join()).toContain("use");
});

test("a statement that only reads a value does not reach its users", async () => {
  const { symbols } = await reportOnEdits({ "c.py": 'log = get()\nlog.info("«a¦b»")\ndef use(): return log\n' });
  expect(symbols).toMatchObject([{ name: "c.py", change: "modified", callers: [] }]);
});
