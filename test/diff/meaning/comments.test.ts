import { expect, test } from "vitest";
import { modifiedBy } from "../../support/edits.js";
import { changesIn, reportOn } from "../../support/report.js";

test.each([
  ["a.ts", "export function f() { «¦/* @__PURE__ */ »register(); }", "f"],
  ["a.ts", "const a = 1;\n«¦/* #__NO_SIDE_EFFECTS__ */»\n// Registers.\nexport function f() {}", "f"],
  ["a.js", "function f() {\n// #ifdef «WEB¦APP»\ng();\n// #endif\n}", "f"],
  ["a.py", "#!/usr/bin/env «python3¦python2»\nX = 1", "a.py"],
  ["a.py", "# coding: «latin-1¦cp1251»\nX = 1", "a.py"],
  ["a.py", "# cython: boundscheck=«True¦False»\nX = 1", "a.py"],
  ["a.py", '# /// script\n# dependencies = ["«a¦b»"]\n# ///\nX = 1', "a.py"],
  ["a.py", '"""Tries [default: «3¦0»]"""\ndef main(): docopt(__doc__)', "a.py"],
  ["a.py", 'def f():\n    """«a¦b»"""\ndef g():\n    """«a¦b»"""\n    return f.__doc__', "f"],
  ["a.py", 'import ply.yacc\ndef p_sum(p):\n    """e : e «PLUS¦MINUS» e"""', "p_sum"],
  ["a.go", "package a\ntype S struct {\n// +kubebuilder:validation:Maximum=«1¦9»\nN int\n}", "S"],
  ["a.go", "package a\n//encore:api «auth¦public»\nfunc F() {}", "F"],
  ["A.java", "//DEPS lib:«1¦2»\nclass A {}", "A"],
  ["A.java", "class A { void f() {\n// «¦\\u000a stop();»\n} }", "f"],
  ["A.cs", "#nullable «enable¦disable»\nclass A {}", "A.cs"],
  ["src/lib.rs", "#[derive(Parser)]\nstruct A {\n/// «Keep¦Delete» it\na: bool }", "A"],
  ["a.c", 'int f(void) { /*!re2c "«a¦b»" { return 1; } */ }', "f"],
])("a comment that a tool reads is code in %s: %j", async (path, text, modified) => {
  expect(await modifiedBy({ [path]: `${text}\n` })).toBe(modified);
});

test.each([
  ["a.ts", "export function f() {\n«¦// eslint-disable-next-line\n// @ts-expect-error»\n/* «a¦b» @__PURE__ */ g(); }"],
  ["a.py", '«# -*- coding: utf-8 -*-¦»\n"""«a¦b»"""\ndef f():\n    """«a¦b»"""\n    g()«¦  # noqa  # type: ignore»'],
  ["a.go", "package a\n// «a¦b»: +1 here, see http://x\n«¦//nolint:all\n//todo:fix\n»«//¦// »+optional\nfunc F() {}"],
  ["src/lib.rs", "/// «a¦b»\n#[derive(Debug)]\nstruct A;"],
  ["A.cs", "class A {\n«¦#pragma warning disable CA1\n»/// «a¦b»\nvoid F() {} }"],
])("other comments are cosmetic in %s: %j", async (path, text) => {
  expect(await modifiedBy({ [path]: `${text}\n` })).toBe("");
});

test.each([
  [`<a [class]="{«'on'¦\n  on»: a«¦,\n»}">{{ b | date«: 'y'¦ : "y"» }}</a>`, ""],
  [`<a [class]="{ '«on¦off»': a }"></a>`, "a.html"],
  [`<a>{{ a ? «'b'¦b» : 'c' }}</a>`, "a.html"],
  [`<a>{{ 'a« ¦»b' }}</a>`, "a.html"],
])("an Angular template's expressions are compared as code: %j", async (template, modified) => {
  const component = 'import { Component } from "@angular/core";\n@Component({ templateUrl: "./a.html" }) class A {}\n';
  const files = { "package.json": '{"dependencies":{"@angular/core":"19"}}', "a.ts": component, "a.html": template };
  expect(await modifiedBy(files)).toBe(modified);
});

test("bytes that decoding lost make a change in code, and none in a comment", async () => {
  const latin1 = (text: string) => (sign: string) => ({ "a.py": Buffer.from(text.replace("?", sign), "latin1") });
  const [code, comment] = [latin1('def f(): return "?"\ndef g(): pass\n'), latin1("def f(): pass  # ?\n")];
  expect(changesIn(await reportOn(code("£"), code("¥")))).toEqual({ "a.py#f": "modified" });
  expect(Object.values(changesIn(await reportOn(comment("£"), comment("¥"))))).toEqual(["cosmetic"]);
});
