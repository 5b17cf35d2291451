import { expect, test } from "vitest";
import { ownLines } from "../../src/diff/symbols/own-code.js";
import { commentLines, commentLinesAroundSymbols } from "../../src/source/comments.js";
import { SourceCache } from "../../src/source/source-cache.js";

const cache = new SourceCache();

async function fileOf(path: string, text: string) {
  const [file] = await cache.load([{ path, blob: text }], async () => [Buffer.from(text)]);
  return file;
}

// Each line that holds only a comment says "note".
test.each([
  ["a.c", "/* note\nnote */\nvoid f(int *total) {\n  *total = 1; // why\n  // note\n  --*total;\n}"],
  ["a.go", "package a\n// note\nfunc f(total *int) {\n\t*total = 1\n\ts := `\n// text\n`\n}"],
  ["a.rs", "/// note\n#[inline]\nfn f(total: &mut u8) {\n    /* note */\n    *total = 1;\n}"],
  ["a.py", '#note\ndef f(\n    *args,\n):\n    # note\n    return """\n# text\n"""'],
  ["A.java", "class A {\n  /** note */\n  /* why */ int a = 2\n    * 3;\n}"],
  ["A.cs", "#region A\n/// note\nclass A {}\n#endregion"],
  ["a.ts", "#!/bin/note\nclass A {\n  #Count = 0;\n  // note\n  *items() {}\n}"],
  ["a.tsx", "const a = (\n  <p>\n    {/* note\n    note */}\n    // text\n  </p>\n);"],
  ["a.vue", "<!-- note -->\n<script>\n// note\nrun();\n</script>"],
  ["unsupported.cpp", "/* note\nnote */\n#include <a>\n// note\n*total = 1;\n--count;"],
  ["broken.ts", "// note\nfunction ((("],
])("the comment lines of %s", async (path, text) => {
  const expected = text.split("\n").flatMap((line, index) => (line.includes("note") ? [index + 1] : []));
  expect([...commentLines((await fileOf(path, text)).source)]).toEqual(expected);
});

test("a body that the first parse skipped is no comment, and gives its comments when they are asked for", async () => {
  const body = "  run(1, 2, 3);\n".repeat(80);
  const { source } = await fileOf("a.ts", `// Above.\nexport function f(): void {\n  // Inside.\n${body}}\n`);
  expect([...commentLinesAroundSymbols(source)]).toEqual([1]);
  expect([...commentLines(source)]).toEqual([1, 3]);
});

test("a symbol owns the comment above it, and not code that starts with a star", async () => {
  const file = await fileOf("a.rs", "const A: u8 = 2\n  * 3;\nfn f() {}\n/* One\ntwo */\nfn g() {}\n");
  const linesOf = (name: string) => ownLines(file.entitiesNamed(name)[0]).map(({ number }) => number);
  expect(linesOf("f")).toEqual([3]);
  expect(linesOf("g")).toEqual([4, 5, 6]);
});
