import { expect, test } from "vitest";
import { scanImports } from "../../../src/languages/python/modules/import-scan.js";

test.each([
  ["after other statements on its line", 'x = "import"; import a\nif x == "import": import b, c as d', ["a", "b", "c"]],
  [
    "split over lines",
    "from a \\\n  import b, \\\n  c\nfrom .d import (  # (one)\n  e,\n  f as g,\n)",
    ["a.c", ".d.e", ".d.f"],
  ],
  ["without spaces", "from.import(a)\nfrom..b import*", [".a", "..b"]],
  ["below an unclosed example", '"""\nfrom x import (\n"""\nimport a\n', ["a"]],
  ["as an attribute of a package", "import a as b\nfrom c import d\nb.e.f.run(d.g.run)", ["a.e.f", "c.d.g"]],
])("finds a module named %s", (_, text, specifiers) => {
  expect(scanImports(text)).toEqual(expect.arrayContaining(specifiers));
});
