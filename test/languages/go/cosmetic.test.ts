import { expect, test } from "vitest";
import { go } from "../../../src/languages/go/language.js";
import { sameCodeIn } from "../../support/same-code.js";

const sameFile = await sameCodeIn(go);
const sameCode = (before: string, after: string) => sameFile(`package p\n${before}\n`, `package p\n${after}\n`);

test.each([
  [
    "comments and line breaks",
    "func f() { g(a, b); h() }",
    "// f calls.\nfunc f() {\n\tg(\n\t\ta,\n\t\tb,\n\t)\n\th() //nolint\n}",
  ],
  ["grouping brackets", "func f() (int) { if (a) { return (b) } }", "func f() int { if a { return b } }"],
  ["the spelling of literals", "var a, b = 0XFF, `x\\y`", 'var a, b = 0xFF, "x\\\\y"'],
  ["import order", 'import "b"\nimport _ "a"\nimport _ "c"', 'import (\n\t_ "c"\n\t_ "a"\n\n\t"b"\n)'],
  ["grouped declarations", "var a = 1\nvar b = 2", "var (\n\ta = 1\n\tb = 2\n)"],
  ["the two spellings of any", "func f(a interface{})", "func f(a any)"],
  ["empty loop clauses", "func f() { for ; a; {} }", "func f() { for a {} }"],
])("%s are cosmetic", (_, before, after) => {
  expect(sameCode(before, after)).toBe(true);
});

test.each([
  ["a directive", "//go:embed a.txt\nvar a string", "//go:embed b.txt\nvar a string"],
  ["the C code above a cgo import", '// #define N 1\nimport "C"', '// #define N 2\nimport "C"'],
  ["an import for its side effects", 'import _ "image/png"', ""],
  ["a struct tag", 'type T struct { A int `json:"a"` }', 'type T struct { A int `json:"b"` }'],
  ["a pointer receiver", "func (t T) f() {}", "func (t *T) f() {}"],
  ["a call moving between loop clauses", "func f() { for g(); ; {} }", "func f() { for ; ; g() {} }"],
  ["a declaration becoming an assignment", "func f() { a := 1 }", "func f() { a = 1 }"],
  ["an alias becoming a type", "type A = B", "type A B"],
])("%s is a real change", (_, before, after) => {
  expect(sameCode(before, after)).toBe(false);
});
