import { expect, test } from "vitest";
import { reportOn } from "../support/report.js";

test.each([
  ["Tax.java", "public class Tax { public static int rate() { return 20; } }\n", "scala", "val due = Tax.rate()\n"],
  ["Tax.cs", "public class Tax { public static int Rate() { return 20; } }\n", "vb", "Dim due = Tax.Rate()\n"],
  ["tax.c", "int rate(void) { return 20; }\n", "cpp", "auto due = rate();\n"],
  ["tax.py", "def rate():\n    return 20\n", "pyx", "from tax import rate\n"],
  ["tax.ts", "export function rate() { return 20; }\n", "astro", "<p>{rate()}</p>\n"],
])("a caller of %s in a language that is not read is a stated blind spot", async (path, source, extension, use) => {
  const before = { [path]: source, [`cart.${extension}`]: use, [`other.${extension}`]: "nothing\n" };
  const { notices } = await reportOn(before, { [path]: source.replace("20", "21") });
  expect(notices.filter(({ code }) => code === "caller-not-parsed").map(({ file }) => file)).toEqual([
    `cart.${extension}`,
  ]);
});
