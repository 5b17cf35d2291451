import { stripVTControlCharacters } from "node:util";
import { expect, test } from "vitest";
import { createPalette } from "../../src/render/terminal/palette.js";
import { renderTerminal } from "../../src/render/terminal/report.js";
import { renderRouteList } from "../../src/render/terminal/route-list.js";
import { table } from "../../src/render/terminal/table.js";
import { highRiskReport, lowRiskReport, report, reportFullOf, symbol } from "./reports.js";

test.each([
  ["high-risk", highRiskReport()],
  ["low-risk", lowRiskReport()],
  ["no-change", report([], { head: null })],
])("prints a %s report", async (name, sample) => {
  await expect(renderTerminal(sample, { width: 100 })).toMatchFileSnapshot(`__snapshots__/${name}.txt`);
});

test("colours only when asked, and changes nothing else", () => {
  const coloured = renderTerminal(highRiskReport(), { colour: true, width: 80 });
  expect(coloured).toContain("\x1b[");
  expect(stripVTControlCharacters(coloured)).toBe(renderTerminal(highRiskReport(), { colour: false, width: 80 }));
});

test("aligns wide characters and combining marks", () => {
  const rows = [
    ["検索", "1"],
    ["e\u0301", "22"],
  ];
  expect(table([{ title: "Name" }, { title: "N", align: "right" }], rows, createPalette(false))).toEqual([
    "Name   N",
    "検索   1",
    "e\u0301     22",
  ]);
});

test("shortens a long name to keep the table inside the terminal", () => {
  const lines = renderTerminal(report([symbol("a.ts", `${"Outer.".repeat(20)}method`)]), { width: 80 }).split("\n");
  expect(lines.find((line) => line.includes("modified"))).toMatch(/^…[\w.]+\.method {2}modified/);
  expect(Math.max(...lines.map((line) => line.length))).toBe(80);
});

test("passes no control character from the repository to the terminal", () => {
  const text = renderTerminal(reportFullOf("a\x1b[2J\x1b]0;title\x07\x9b1m\r\n\b\u202eb"));
  expect(text.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]/u);
});

test("the middleware that all of many routes start with is listed once", () => {
  const route = (index, ...names) => ({
    method: "GET",
    path: `/${index}`,
    file: "a.py",
    line: 1,
    middleware: names.map((name) => ({ name })),
  });
  const routes = [...Array.from({ length: 10 }, (_, index) => route(index, "cors")), route(10, "cors", "auth")];
  const text = renderRouteList(routes, { colour: false });
  expect(text.match(/cors/g)).toHaveLength(1);
  expect(text).toMatch(/\/10 +a.py:1 +auth\n\nEvery route first passes:\n {2}cors\n/);
});
