import { describe, expect, test } from "vitest";
import { returningLines } from "../../src/checks/history/returning-lines.js";
import { reportOn, reportOnRepository } from "../support/report.js";
import { TestRepository } from "../support/repository.js";

const of = (check, { findings }) => findings.filter((finding) => finding.check === check);

describe("reverted-before", () => {
  const cookie = (mode, more = "") =>
    `export function options() {\n  return {\n    sameSite: ${mode},\n${more}  };\n}\n`;

  function reverted(message = 'Revert "Harden the cookie"\n\nThis reverts commit 0123abc.\n\nIt logs\neverybody out.') {
    const repository = new TestRepository({ "http/cookie.ts": cookie("Mode.lax") });
    repository.commit("Harden the cookie", { "http/cookie.ts": cookie("Mode.strict") });
    const revert = repository.commit(message, { "http/cookie.ts": cookie("Mode.lax") });
    repository.commit("Move it", { "http/cookie.ts": null, "src/cookie.ts": cookie("Mode.lax") }, "2031-01-01");
    const after = async (text) => {
      repository.write({ "src/cookie.ts": text });
      return of("reverted-before", await reportOnRepository(repository));
    };
    return { after, revert };
  }

  test("names the revert and its reason, years and a move later, and only for what it took out", async () => {
    const { after, revert } = reverted();
    const message = `Brings back what the revert \`${revert.slice(0, 7)}\` (2026-01-01) took out of \`options\`: “It logs everybody out.”`;
    expect(await after(cookie("Mode.strict"))).toMatchObject([
      { level: "medium", message, file: "src/cookie.ts", line: 3 },
    ]);
    expect(await after("export function options(c) {\n  c.sameSite = Mode.strict;\n}\n")).toMatchObject([{ line: 2 }]);
    expect(await after(cookie("Mode.none"))).toEqual([]);
    expect(await after(cookie("Mode.lax", "    // sameSite: Mode.strict,\n    secure: true,\n"))).toEqual([]);
  });

  test("one ordinary line of what was taken out is no return", () => {
    const lines = (...texts) => texts.map((text, at) => ({ number: at + 1, text }));
    expect(returningLines(lines("if cart.slow:", "return None"), [], lines("return None"))).toEqual([]);
  });

  test.each(["Loosen the cookie", 'Revert "Revert "Loosen the cookie""'])("%s is no revert", async (message) => {
    expect(await reverted(message).after(cookie("Mode.strict"))).toEqual([]);
  });
});

describe("large-change", () => {
  const code = (count, name = "f") =>
    Array.from({ length: count }, (_, at) => `export const ${name}${at} = () => ${at};\n`).join("");

  test("states the count, and does not block", async () => {
    const report = await reportOn({}, { "a.ts": code(20, "g"), "b.ts": code(1000) });
    expect(report.level).toBe("medium");
    expect(report.findings).toMatchObject([
      { message: "Adds 1,020 lines of production code. The largest part is in `b.ts`.", file: "b.ts" },
    ]);
  });

  test.each([
    ["a small change", {}, { "a.ts": code(250) }],
    ["tests", {}, { "a.test.ts": code(500) }],
    ["a dump of the schema", {}, { "db/schema.rb": code(500).replace(/export const (\w+).*/g, 'create_table "$1"') }],
    ["comments and blank lines", {}, { "a.ts": `/*\n${code(500)}*/\n${"\n".repeat(500)}${code(1)}` }],
    ["moved code", { "a.ts": code(500) + code(500, "g") }, { "a.ts": code(500), "b.ts": code(500, "g") }],
    ["a formatter's work", { "a.ts": code(500) }, { "a.ts": code(500).replaceAll(";", "") }],
  ])("says nothing of %s", async (_, before, edits) => {
    expect(of("large-change", await reportOn(before, edits))).toEqual([]);
  });

  test("goes by the repository's own habit", async () => {
    const repository = new TestRepository({ "README.md": "" });
    for (let at = 0; at < 20; at++) repository.commit("Add", { [`${at}.ts`]: code(at < 3 ? 500 : 5, `f${at}_`) });
    repository.write({ "new.ts": code(450) });
    expect(of("large-change", await reportOnRepository(repository))).toEqual([]);
    repository.write({ "new.ts": code(600) });
    expect(of("large-change", await reportOnRepository(repository))).toMatchObject([
      { message: "Adds 600 lines of production code, more than any of the last 20 changes did." },
    ]);
  });
});
