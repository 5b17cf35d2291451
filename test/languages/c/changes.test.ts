import { describe, expect, test } from "vitest";
import { FRONTEND } from "../../../src/languages/c/frontend.js";
import { c } from "../../../src/languages/c/language.js";
import { brokenIn, changesIn, reportOn, symbolIn } from "../../support/report.js";

const TAX = '#include "tax.h"\nint add_tax(int price) { return price * RATE; }\n';
const HEADER = "#define RATE 2\nint add_tax(int price);\n";
const SHOP = {
  "tax.h": HEADER,
  "tax.c": TAX,
  "cart.c": '#include "tax.h"\nint total(void) {\n  return add_tax(1);\n}\n',
};

function extract(code, path = "a.c") {
  return FRONTEND.extract(code, path, { tokens: true });
}

test("tells all six kinds of change apart", async () => {
  const moved = "int travels(int a) { return a * 7 + a / 3; }\n";
  const report = await reportOn(
    {
      "cart.c": `int edited(void) { return 1; }\nint kept;\n${moved}`,
      "tax.c":
        'int old_name(int b) { return b << 2 | 1; }\nvoid dropped(void) { puts("gone"); }\nvoid tidied(char*p){old_name(1);}\n',
    },
    {
      "cart.c": "int edited(void) { return 2; }\nint kept;\n",
      "tax.c": `int new_name(int b) { return b << 2 | 1; }\n#define FRESH 1\nvoid\ntidied(char *p)\n{\nnew_name(1);\n}\n${moved}`,
    },
  );
  expect(changesIn(report)).toEqual({
    "cart.c#edited": "modified",
    "tax.c#FRESH": "added",
    "tax.c#dropped": "removed",
    "tax.c#new_name": "renamed",
    "tax.c#tidied": "cosmetic",
    "tax.c#travels": "moved",
  });
});

test("a macro's new value reaches the functions that use it", async () => {
  const report = await reportOn(SHOP, { "tax.h": HEADER.replace("2", "3") });
  expect(symbolIn(report, "tax.h#RATE").callers.map(({ id }) => id)).toEqual(["tax.c#add_tax", "cart.c#total"]);
});

test("an enumerator changes when another takes its place, and not when one is appended", async () => {
  const report = await reportOn(
    { "state.h": "enum state { OPEN, PAID };\nenum size { SMALL };\n" },
    { "state.h": "enum state { OPEN, HELD, PAID };\nenum size { SMALL, LARGE };\n" },
  );
  expect(changesIn(report)).toEqual({ "state.h#HELD": "added", "state.h#PAID": "modified", "state.h#LARGE": "added" });
});

test("including another header changes the functions whose names now mean something else", async () => {
  const report = await reportOn(
    { ...SHOP, "reduced.h": "#define RATE 1\n" },
    { "tax.c": TAX.replace("tax.h", "reduced.h") },
  );
  expect(changesIn(report)).toEqual({ "tax.c#add_tax": "modified" });
});

describe("broken callers", () => {
  test.each([
    ["a removed function", { "tax.c": "" }, ["cart.c:3"]],
    ["a function that is now static", { "tax.c": TAX.replace("int add", "static int add") }, ["cart.c:3"]],
    ["a new parameter", { "tax.c": TAX.replace("price)", "price, int rate)") }, ["cart.c:3"]],
    ["a removed macro", { "tax.h": "int add_tax(int price);\n" }, ["tax.c:2"]],
    ["a deleted header", { "tax.h": null }, ["cart.c:1", "tax.c:1", "tax.c:2"]],
    ["none for a macro in its place", { "tax.c": "", "tax.h": "#define add_tax(price) (price)\n" }, []],
    ["none when a macro may define it", { "tax.c": "DEFINE_TAX(add_tax, 2)\n" }, []],
    ["none for variable arguments", { "tax.c": TAX.replace("price)", "price, ...)") }, []],
  ])("%s", async (_, edits, broken) => expect(brokenIn(await reportOn(SHOP, edits))).toEqual(broken));

  test("none for what the platform supplies, or for a macro that is only tested", async () => {
    const main = '#include "compat.h"\nint main(void) {\n#ifdef TRACE\n  strdup(O_CLOEXEC);\n#endif\n}\n';
    const compat = "#define TRACE\n#ifndef O_CLOEXEC\n#define O_CLOEXEC 0\n#endif\nchar *strdup(char *s);\n";
    const report = await reportOn(
      { "main.c": main, "compat.h": compat, "strdup.c": "char *strdup(char *s) { return s; }\n" },
      { "compat.h": "", "strdup.c": null },
    );
    expect(symbolIn(report, "compat.h#O_CLOEXEC").callers).toHaveLength(1);
    expect(brokenIn(report)).toEqual([]);
  });
});

test.each([
  ["include/tax.h", "shop.pc.in", "medium"],
  ["src/tax.h", "shop.pc.in", "low"],
  ["include/tax.h", "notes.txt", "low"],
])("removing a function declared in %s beside %s is %s", async (header, other, level) => {
  const report = await reportOn({ [header]: HEADER, [other]: "Name: shop\n", "src/tax.c": TAX }, { "src/tax.c": "" });
  expect(report.level).toBe(level);
});

test("knows test files by their names", () => {
  const paths = ["src/test_cart.c", "test-cart.c", "cart_test.c", "src/contest.c", "src/testing.h"];
  expect(paths.filter(c.isTest)).toEqual(paths.slice(0, 3));
});

describe("what cannot be read", () => {
  test.each([
    "namespace shop { int total(); }",
    "class Cart { int total(); };",
    "template <typename T> T twice(T value);",
    "std::string name();",
    "#include <vector>\nint total();",
    "@interface Cart\n@end",
  ])("a header with %j is refused", (code) => expect(() => extract(code, "a.h")).toThrow(/not C$/));

  test("C that only looks like C++ is read", () => {
    const code =
      '#ifdef __cplusplus\nclass Cart {};\n#endif\nextern "C" {\nint class;\nint f(int template) { asm("" ::: "memory"); }\n}\n';
    expect(extract(code, "a.h").definitions.map(({ name }) => name)).toEqual(["class", "f"]);
  });

  test("a missing brace spoils one function only", () => {
    const code = "void broken(void) {\n  if (a) {\n}\nvoid sound(void) {\n}\n";
    const { definitions, unparsed } = extract(code);
    expect(definitions.map(({ name }) => name)).toEqual(["broken", "sound"]);
    expect(unparsed.map(({ start, end }) => code.slice(start, end))).toEqual(["{\n  if (a) {\n}"]);
  });

  test("a function that two conditions close stays whole", () => {
    const code = "int f(int a) {\n#ifdef A\n  }\n#endif\n  a = 1;\n  return a;\n#ifndef A\n  }\n#endif\n";
    expect(extract(code)).toMatchObject({ definitions: [{ name: "f", end: code.lastIndexOf("}") + 1 }] });
  });

  test.each(["int a; /* never closed", "<<<<<<< ours\nint a;\n=======\nint b;\n>>>>>>> theirs\n"])(
    "%j is marked as unparsed",
    (code) => expect(extract(code).unparsed).toHaveLength(1),
  );
});

describe("tokens", () => {
  const tokens = (code) => extract(code).tokens.map(({ text }) => text);

  test.each([
    ["int a[] = {1, 2,};", "int a[] = { 1, 2 }; // two"],
    ['char *s = "one two";', 'char *s = "one "\n  "two";'],
    ["#define F(a) (a + 1)", "#  define F( a ) \\\n  (a + 1) /* next */"],
    ['#include "a.h"\n#include <b.h>', '#include <b.h>\n#include "a.h"'],
    ["#if 0\nint a;\n#endif", "#if 0\nint b;\n#endif"],
  ])("%j is the same as %j", (before, after) => expect(tokens(after)).toEqual(tokens(before)));

  test.each([
    ["#define F(a) a", "#define F (a) a"],
    ["#define A 1\nint b;", "#define A 1 \\\nint b;"],
    ['char *s = "\\x1" "2";', 'char *s = "\\x12";'],
    ["#ifdef A\nint a;\n#endif", "#ifndef A\nint a;\n#endif"],
    ["void f(void) { while (a); b(); }", "void f(void) { while (a) b(); }"],
    ["#if 0\n#else\nint a;\n#endif", "#if 0\n#else\nint b;\n#endif"],
    ['#include "a.def"', '#include "b.def"'],
  ])("%j differs from %j", (before, after) => expect(tokens(after)).not.toEqual(tokens(before)));
});
