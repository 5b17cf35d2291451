import { expect, test } from "vitest";
import { frontend } from "../../../src/languages/typescript/frontend.js";

function tokens(text: string, path = "a.tsx") {
  return frontend.extract(text, path, { tokens: true }).tokens?.map((token) => token.text);
}

test.each([
  ["comments", "f(a /* why */) // so", "/** Doc. */ f(a)"],
  ["quotes", "f('a\\'b', `c`, { 'd': 1 }); 'use strict'", 'f("a\'b", "c", { d: 1 }); "use strict"'],
  ["quoted members", "interface A { 'b': 1 } class C { 'd'() {} }", "interface A { b: 1 } class C { d() {} }"],
  ["commas and semicolons", "f(a, [b,],);; type A = { b: 1, c: 2, };", "f(a, [b])\ntype A = { b: 1; c: 2 }"],
  [
    "grouping brackets",
    "x = ((a * b) + c) && (d && e); y = (z) => (new A)",
    "x = a * b + c && d && e; y = z => new A()",
  ],
  ["brackets in types", "type A = | (B) | (() => C)", "type A = B | (() => C)"],
  ["the spelling of numbers", "f(0XAB, 1.50, .5, 1E3, /a/gi)", "f(0xab, 1.5, 0.5, 1e3, /a/ig)"],
  ["braces around one statement", "if (a) b(); else { c() }", "if (a) { b() } else c()"],
  [
    "the order of imports",
    "import a from 'a'; import { c, b } from 'b'",
    "import { b, c } from 'b'; import a from 'a'",
  ],
  ["wrapped markup", "<p a='b'>one two <b></b></p>", '<p a="b">\n  one\n  two{" "}\n  <b />\n</p>'],
])("%s are cosmetic", (_, before, after) => {
  expect(tokens(after)).toEqual(tokens(before));
});

test.each([
  ["brackets that regroup", "(a + b) * c", "a + b * c"],
  ["brackets that end a chain", "(a?.b).c", "a?.b.c"],
  ["a line break after return", "function f() { return a }", "function f() { return\na }"],
  ["an operator", "a ?? b", "a || b"],
  ["the side of an increment", "f(a++)", "f(++a)"],
  ["blanks in a string", "f('a b')", "f('a  b')"],
  ["blanks in a template", "f(`a\nb`)", "f(`a\n  b`)"],
  ["escapes that a tag sees", "raw`\\x41`", "raw`A`"],
  ["a blank in markup", "<p>a <b /></p>", "<p>a\n<b /></p>"],
  ["a string for a name", "f(a)", "f('a')"],
  ["a computed key", "x = { a: 1 }", "x = { [a]: 1 }"],
  ["a hole", "[, a] = b", "[a] = b"],
  ["the place of a loop's clause", "for (a;;) {}", "for (;a;) {}"],
  ["the branch of an else", "if (a) { if (b) c() } else d()", "if (a) if (b) c(); else d()"],
  ["let for const", "const a = 1", "let a = 1"],
  ["async", "function f() {}", "async function f() {}"],
  ["an optional parameter", "function f(a: A) {}", "function f(a?: A) {}"],
  ["a parameter's name", "function f(a: A) {}", "function f(b: A) {}"],
  ["a bound for a default", "type A<T extends B> = T", "type A<T = B> = T"],
  ["a directive", "'use client'; f()", "f()"],
  ["a pragma", "/** @jsxImportSource preact */ f()", "/** @jsxImportSource react */ f()"],
  ["the order of imports for effect", "import 'a'; import 'b'", "import 'b'; import 'a'"],
  ["the order of required modules", "require('a'); require('b')", "require('b'); require('a')"],
  ["a lost separator", "a; b", "a b"],
])("a change: %s", (_, before, after) => {
  expect(tokens(after)).not.toEqual(tokens(before));
});

test("in a component, only the script can be reformatted", () => {
  const component = (script: string, markup: string) => tokens(`<script>${script}</script>${markup}`, "a.vue");
  expect(component("f( 'a' );", "<p>a</p>")).toEqual(component('f("a")', "<p>a</p>"));
  expect(component("f()", "<p>a</p>")).not.toEqual(component("f()", "<p>b</p>"));
  expect(component("f()", "<style>a{}</style>")).not.toEqual(component("f()", "<style>b{}</style>"));
});
