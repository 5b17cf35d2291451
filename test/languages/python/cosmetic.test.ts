import { expect, test } from "vitest";
import { python } from "../../../src/languages/python/language.js";
import { sameCodeIn } from "../../support/same-code.js";

const sameCode = await sameCodeIn(python);

test.each([
  ["docstrings and comments", "def f():\n    pass\n", 'def f():\n    """Nothing."""  # yet\n'],
  ["the width of indentation", "if a:\n  b()\nc()\n", "if a:\n\tb()\nc()\n"],
  ["one-line bodies", "if a: b(); c()\n", "if a:\n    b()\n    c()\n"],
  ["quotes and prefixes", `x = u'it\\'s', F'{a["k"]}', R'\\d'\n`, `x = "it's", f"{a['k']}", "\\\\d"\n`],
  ["a split string", 'x = ("a" f"{b}" "c")\n', 'x = f"a{b}c"\n'],
  ["brackets and line breaks", "x = a + \\\n  b\nfor i, j in y: pass\n", "x = (\n a + b\n)\nfor (i, j) in y: pass\n"],
  ["trailing commas", "f(a, b)\nt[a, b]\n", "f(\n  a,\n  b,\n)\nt[\n  a,\n  b,\n]\n"],
  ["brackets around context managers", "with a as b, c: d\n", "with (\n  a as b,\n  c,\n): d\n"],
  ["brackets around one context manager", "with a as b: d\n", "with (a as b): d\n"],
  ["brackets around an annotation", "x: list[A] | B.C = 1\n", "x: (\n  list[A] | B.C\n) = 1\n"],
  ["empty bases", "class A(): x = 1\n", "class A: x = 1\n"],
  ["the spelling of numbers", "x = 0XFF, 1E5, 1., .5\n", "x = 0xff, 1e5, 1.0, 0.5\n"],
  ["import order", "import b, a\n", "import a\nimport b\n\nif TYPE_CHECKING:\n    import c\n"],
  [
    "import order in a function",
    "def f():\n  from m import b, a\n  import c\n",
    "def f():\n  import c\n  from m import (a, b)\n",
  ],
  ["quotes around an annotation", 'def f(a: "list[B]"): pass\n', "def f(a: list[B]): pass\n"],
])("%s are cosmetic", (_, before, after) => {
  expect(sameCode(before, after)).toBe(true);
});

test.each([
  ["a statement leaving a block", "for a in b:\n    c()\n    d()\n", "for a in b:\n    c()\nd()\n"],
  ["an else changing its owner", "for a in b:\n  if c: d\n  else: e\n", "for a in b:\n  if c: d\nelse: e\n"],
  ["a statement leaving a closure", "def f():\n  def g():\n    a\n    b\n", "def f():\n  def g():\n    a\n  b\n"],
  ["a comma that makes a tuple", "x = (a)\n", "x = (a,)\n"],
  ["a comma that makes a tuple index", "t[a]\n", "t[a,]\n"],
  ["a comma lost between strings", 'x = ["a", "b"]\n', 'x = ["a" "b"]\n'],
  ["brackets that regroup", "x = (a + b) * c\n", "x = a + b * c\n"],
  ["brackets that swallow an assertion's message", "assert a, b\n", "assert (a, b)\n"],
  ["a lost f prefix", 'x = f"{a}"\n', 'x = "{a}"\n'],
  ["bytes for text", 'x = "a"\n', 'x = b"a"\n'],
  ["a lost raw prefix", 'x = r"\\n"\n', 'x = "\\n"\n'],
  ["a format specifier", 'x = f"{a:>4}"\n', 'x = f"{a:<4}"\n'],
  ["spaces that a self-documenting field prints", 'x = f"{a=}"\n', 'x = f"{a = }"\n'],
  ["spaces in a string", 'x = """\n  a"""\n', 'x = """\n    a"""\n'],
  ["an await", "async def f(): g()\n", "async def f(): await g()\n"],
  ["a negated comparison", "x = a is b\n", "x = a is not b\n"],
  ["a slice's side", "x = a[1:]\n", "x = a[:1]\n"],
  ["the module that a try probes for", "try: import a\nexcept: b\n", "try: import c\nexcept: b\n"],
  ["a lost import for side effects", "import app.signals\n", ""],
])("%s is a real change", (_, before, after) => {
  expect(sameCode(before, after)).toBe(false);
});
