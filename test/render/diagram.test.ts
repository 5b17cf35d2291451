import { createRequire } from "node:module";
import { expect, test } from "vitest";
import type { Report } from "../../src/model/report.js";
import { renderMarkdown } from "../../src/render/markdown/comment.js";
import { diagramOf } from "../../src/render/markdown/diagram-graph.js";
import { describeInBrowser, visit } from "../support/browser.js";
import { highRiskReport, MARKUP, report, reportFullOf, symbol, wideSymbol } from "./reports.js";

test.each([1, 5, 30, 1000])("accounts for each of 5 × %i callers within 25 connected nodes", (perHop) => {
  const { nodes, edges } = diagramOf([wideSymbol(perHop)]);
  const counts = nodes.slice(1).map(({ role, title }) => (role === "group" ? Number.parseInt(title, 10) : 1));
  expect(counts.reduce((sum, count) => sum + count)).toBe(5 * perHop);
  expect(nodes.length).toBeLessThanOrEqual(25);
  expect(edges).toHaveLength(nodes.length - 1);
});

test("groups far callers under the folder that they share", () => {
  const { nodes } = diagramOf([wideSymbol(8)]);
  expect(nodes.at(-1)).toEqual({ role: "group", hop: 5, title: "8 callers", subtitle: "src/" });
});

test("shares the room between wide symbols", () => {
  const { nodes } = diagramOf([..."abc"].map((name) => wideSymbol(50, name)));
  expect(nodes.length).toBeLessThanOrEqual(25);
  expect(nodes.filter(({ role }) => role === "changed").map(({ title }) => title)).toEqual(["a", "b", "c"]);
});

test("names a broken caller however many others there are", () => {
  const wide = wideSymbol(100);
  const { file, line, name } = wide.callers[99];
  const { nodes } = diagramOf([{ ...wide, brokenCallers: [{ file, line, reason: "gone" }] }]);
  expect(nodes.filter(({ role }) => role === "broken")).toMatchObject([{ title: name }]);
});

test("draws a changed caller inside the riskier symbol's picture, not beside it", () => {
  const wide = wideSymbol(1);
  const [{ file, name }, ...callers] = wide.callers;
  const markdown = renderMarkdown(report([wide, symbol(file, name, { callers, points: wide.points })]));
  expect(markdown.match(/:::changed/g)).toHaveLength(1);
  expect(markdown).toContain(`["${name}<br>also changed"]:::hop1`);
});

test("keeps the name of an overload with many parameters", () => {
  const [{ callers, points }, name] = [wideSymbol(1), "Cart.add(String,Quantity,Currency,Discount,Function)"];
  const markdown = renderMarkdown(report([symbol("Cart.kt", name, { callers, points })], { level: "high" }));
  expect(markdown).toContain('{{"Cart.add#40;…#41;<br>');
});

test("is left out when nothing calls the change", () => {
  expect(renderMarkdown(report([symbol("a.ts", "f")], { level: "high" }))).not.toContain("mermaid");
});

describeInBrowser("drawn by Mermaid", () => {
  async function drawing() {
    const { page } = await visit("<!doctype html><main></main>");
    await page.addScriptTag({ path: createRequire(import.meta.url).resolve("mermaid/dist/mermaid.min.js") });
    const draw = async (sample: Report, theme = "default") => {
      const source = renderMarkdown(sample).match(/^```mermaid\n(.*?)^```$/ms)?.[1];
      await page.evaluate(
        async ([source, theme]) => {
          mermaid.initialize({ theme, startOnLoad: false });
          document.querySelector("main").innerHTML = (await mermaid.render("diagram", source)).svg;
        },
        [source, theme],
      );
      return page.$$eval(".node text", (labels) =>
        labels.map((label) => [...label.childNodes].map((line) => line.textContent).join("\n")),
      );
    };
    return { page, draw };
  }

  test("shows callers, routes and breaks, in the same colours under both themes", async () => {
    const { page, draw } = await drawing();
    const colours = () =>
      page.$$eval(".node", (nodes) =>
        nodes.map((node) => [
          getComputedStyle(node.querySelector("rect, polygon, path")).fill,
          getComputedStyle(node.querySelector("text")).fill,
        ]),
      );
    const labels = await draw(highRiskReport());
    expect(labels).toEqual(
      expect.arrayContaining(["rank\nsignature, score 50", "✕ suggest\nbroken at suggest.ts:41", "POST /chat"]),
    );
    const light = await colours();
    await draw(highRiskReport(), "dark");
    expect(await colours()).toEqual(light);
    expect(new Set(light.map(([fill]) => fill)).size).toBe(5);
  });

  test("keeps markup in a name as text", async () => {
    const { page, draw } = await drawing();
    for (const text of MARKUP.flatMap((sample) => [sample.slice(0, 26), sample.slice(-26)])) {
      const [label] = await draw(reportFullOf(text));
      expect(label.split("\n")[0].trim()).toBe(text.replace(/\s+/g, " ").trim());
      expect(await page.locator(".node :not(rect, polygon, path, text, tspan)").count()).toBe(0);
    }
  });
});
