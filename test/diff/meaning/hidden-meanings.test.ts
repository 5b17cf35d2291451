import { expect, test } from "vitest";
import { modifiedBy, reportOnEdits, swap } from "../../support/edits.js";
import { reportOn } from "../../support/report.js";

const ANGULAR = {
  "package.json": '{"dependencies":{"@angular/core":"*"}}',
  "a.component.ts": "@Component({ templateUrl: './a.component.html' })\nexport class A {}\n",
};
const INCLUDES = { "a.c": swap('#include "big.h"', '#include "lib.h"'), "big.h": "#define BIG 1\n" };
const ASKS = "#ifdef BIG\n#define N 2\n#endif\n";
const IMPORTS_USER = { "env.py": "«from models import User\n¦»x = 1\n" };
const VISITOR = "class V:\n    def «on_a¦on_b»(self): return 1\n    def go(self): self.«on_a¦on_b»()\n";

test.each([
  ["an import attribute", { "a.ts": 'import d from "d" with { type: "«json¦css»" };\nconst f = () => d;' }, "f"],
  [
    "the only import of a model",
    { ...IMPORTS_USER, "models.py": "from db import Base\nclass User(Base): pass\n" },
    "env.py",
  ],
  ["a header that another asks about", { ...INCLUDES, "lib.h": ASKS }, "a.c"],
  ["a command's help", { "a.py": 'import click\n@click.command()\ndef f():\n    """«Run¦Stop»."""\n    pass\n' }, "f"],
  ["a function that reads its name", { "a.c": "void «a¦b»(void) { puts(__func__); }\nvoid f(void) { «a¦b»(); }" }, "b"],
  [
    "a class whose base reads its name",
    { "a.ts": "class E { name = this.constructor.name; }\nclass «A¦B» extends E {}\nconst f = () => new «A¦B»();" },
    "B",
  ],
  ["a name that is built", { "a.py": `${VISITOR}    def any(self, n): getattr(self, "on_" + n)()\n` }, "on_b"],
  ["a serialised struct", { "src/lib.rs": "#[derive(Serialize)]\nstruct «A¦B»;\nfn f() { «A¦B»; }" }, "B"],
  ["a Java record's components", { "A.java": "record A(«int x, int y¦int y, int x») {}" }, "A"],
  ["a C# record's parameters", { "A.cs": "record A(«int X, int Y¦int Y, int X»);" }, "A"],
  ["a C struct's fields", { "a.h": `struct point {\n${swap("int x;", "int y;")}};\n` }, "point"],
  ["a C field's name", { "a.h": "typedef struct { int «x¦y»; } point;" }, "point"],
  ["fields that count up", { "A.java": `class A {\n${swap("static int a = n++;", "static int b = n++;")}}` }, "a b"],
  ["a space in a text area", { ...ANGULAR, "a.component.html": "<textarea>«¦ »a</textarea>" }, "a.component.html"],
  ["a space between words", { ...ANGULAR, "a.component.html": "<p><b>a</b>« ¦»b</p>" }, "a.component.html"],
])("%s is a change", async (_, files, names) => {
  expect(await modifiedBy(files)).toBe(names);
});

test.each([
  ["an unused import of a plain class", { ...IMPORTS_USER, "models.py": "class User(Exception): pass\n" }],
  ["a header that includes what it asks about", { ...INCLUDES, "lib.h": `#include "big.h"\n${ASKS}` }],
  ["a rewrapped text area", { ...ANGULAR, "a.component.html": '<textarea« ¦\n  »rows="3">a</textarea>' }],
  ["a name that nothing builds", { "a.py": VISITOR }],
  [
    "a rewrapped template",
    { ...ANGULAR, "a.component.html": "<div>«<p>a</p> b <i>c</i>¦\n<p>\na\n</p>\nb\n<i>c</i>\n»</div>" },
  ],
])("%s is none", async (_, files) => {
  expect(await modifiedBy(files)).toBe("");
});

test("private Rust items stay as they are when their file's last module goes", async () => {
  const files = { "src/main.rs": "«mod old;\n¦»fn helper() {}\nfn main() { helper(); }\n", "src/old.rs": "" };
  expect(await modifiedBy(files)).not.toMatch(/helper/);
});

test("a Java record pattern may have a qualified name", async () => {
  const report = await reportOnEdits({
    "S.java": "sealed interface S { record C(int r) implements S {} }",
    "U.java": "class U { int f(S s) { return «0¦switch (s) { case S.C(int r) -> r; }»; } }",
  });
  expect(report.findings).toEqual([]);
  expect(report.symbols).toMatchObject([{ name: "f", change: "modified" }]);
});

test.each([
  ["its own", "func new(k *K) *T { return nil }", "new(k)"],
  ["the built-in", "", "new(T)"],
])("a Go package that calls %s `new` reaches the result's methods", async (_, declared, made) => {
  const report = await reportOnEdits({
    "a.go": `package m\ntype K struct{}\ntype T struct{}\n${declared}\nfunc (t *T) run() int { return «1¦2» }\n`,
    "b.go": `package m\nfunc F(k *K) { t := ${made}; t.run() }\n`,
  });
  expect(report.symbols).toMatchObject([{ name: "run", callers: [{ name: "F" }] }]);
});

test("an edited route does not have the routes beside it as callers", async () => {
  const router = (answer) => `import express from "express";
export const admin = express.Router();
admin.get("/a", (_, response) => response.send(1));
admin.put("/b", (_, response) => response.send(${answer}));
`;
  const { symbols } = await reportOn({ "admin.ts": router(1) }, { "admin.ts": router(2) });
  expect(symbols).toMatchObject([{ name: "PUT /b", callers: [] }]);
});
