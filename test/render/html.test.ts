import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { renderHtml } from "../../src/render/html/report.js";
import { describeInBrowser, visit } from "../support/browser.js";
import { HEAD, highRiskReport, links, MARKUP, report, reportFullOf, symbol, wideSymbol } from "./reports.js";

const listed = (page: Page) => page.locator("#symbols tbody code").allInnerTexts();
const chain = (page: Page) => page.locator(".chain code").allInnerTexts();
const callerButton = (page: Page, name: string) =>
  page.locator("button.node", { has: page.getByText(name, { exact: true }) });
const sample = renderHtml(highRiskReport(), { links });

describeInBrowser("the HTML report", () => {
  test("opens on the verdict and the riskiest symbol's evidence", async () => {
    const { page } = await visit(sample);
    expect(await page.innerText("h1")).toBe("High risk: a reference would break (score 50/100)");
    const detail = await page.innerText("#detail");
    expect(detail).toContain("Score 50 = callers 25 + decisions 15 + past fixes 10");
    expect(detail).toContain("Merge by position: “rank never compares raw scores.”");
    expect(detail).toContain("a1b2c3d Fix ties (#12, 4 months ago)");
    expect(await page.locator(".map h4").allInnerTexts()).toEqual([
      "Changed",
      "Direct callers (2)",
      "2 hops away (3)",
      "3 hops away (1)",
    ]);
    expect(await callerButton(page, "suggest").innerText()).toContain("broken");
  });

  test("sorts, searches and selects symbols", async () => {
    const { page } = await visit(sample);
    await page.getByRole("button", { name: "Symbol" }).click();
    expect(await listed(page)).toEqual(["oldRank", "parse", "rank", "並べ替え"]);
    await page.getByRole("button", { name: "Callers" }).click();
    await page.getByRole("button", { name: "Callers" }).click();
    expect((await listed(page)).slice(2)).toEqual(["oldRank", "rank"]);
    expect(await page.innerText("[aria-sort=ascending]")).toBe("Callers");
    await page.getByRole("searchbox").fill("OLD.ts");
    expect(await listed(page)).toEqual(["oldRank"]);
    await page.getByRole("cell", { name: "removed" }).click();
    expect(await page.innerText("#detail h2")).toBe("oldRank");
  });

  test("shows the chain from a chosen caller back to the change", async () => {
    const { page } = await visit(sample);
    await callerButton(page, "POST /chat").click();
    expect(await chain(page)).toEqual(["POST /chat", "answer", "search", "rank"]);
    expect(await page.locator(".chain a").first().getAttribute("href")).toBe(
      `https://host.test/${HEAD}/src/routes.ts#L7`,
    );
    expect(await page.locator("path.chosen").count()).toBe(3);
  });

  test("works by keyboard", async () => {
    const { page } = await visit(sample);
    const press = async (...keys: string[]) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    const tabTo = async (selector: string) => {
      for (let presses = 0; presses < 40 && !(await page.$(`${selector}:focus`)); presses++) await press("Tab");
    };
    await tabTo("tbody button");
    await press("ArrowDown");
    expect(await page.innerText("#detail h2")).toBe("oldRank");
    await press("ArrowUp");
    await tabTo(".node");
    await press("Enter");
    expect(await chain(page)).toEqual(["suggest", "rank"]);
    await press("ArrowDown", "ArrowRight", "ArrowRight");
    expect(await chain(page)).toEqual(["POST /chat", "answer", "search", "rank"]);
    await press("ArrowLeft");
    expect(await page.innerText(":focus code")).toBe("answer");
  });

  test("fits a phone, and follows a dark theme", async () => {
    const long = report([{ ...wideSymbol(3, "aVeryLongName".repeat(6)) }]);
    const { page } = await visit(renderHtml(long), { viewport: { width: 360, height: 700 }, colorScheme: "dark" });
    await page.locator("button.node").last().click();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    expect(await page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe("rgb(13, 17, 23)");
  });

  test("keeps the document small with 5,000 callers and 5,000 symbols, and reaches every one", async () => {
    const others = Array.from({ length: 5000 }, (_, index) => symbol("a.ts", `other${index}`));
    const { page } = await visit(renderHtml(report([wideSymbol(1000), ...others])));
    await page.getByRole("button", { name: "Next symbols" }).click();
    expect((await listed(page))[0]).toBe("other9");
    await page.getByRole("searchbox", { name: "Search callers" }).fill("logUser4999");
    await callerButton(page, "logUser4999").click();
    expect(await chain(page)).toEqual([
      "logUser4999",
      "logUser3999",
      "logUser2999",
      "logUser1999",
      "logUser999",
      "log",
    ]);
    await page.getByRole("searchbox", { name: "Search callers" }).fill("");
    expect(await page.locator("*").count()).toBeLessThan(700);
  });

  test("keeps markup in names, paths and titles as text", async () => {
    const text = MARKUP.slice(0, 4).join(" ");
    const { page } = await visit(
      renderHtml(reportFullOf(text), { links: { ...links, file: (_commit, path) => `https://host.test/${path}` } }),
    );
    await page.locator("button.node").last().click();
    expect(await chain(page)).toEqual([`d${text}`, `c${text}`, text]);
    expect(await page.innerText("header")).toContain(`Decisions\n${text}\n`);
    expect([
      await page.locator("img").count(),
      await page.locator("h1").count(),
      await page.locator("script").count(),
    ]).toEqual([0, 1, 2]);
  });

  test("refuses any script or style but its own", async () => {
    const added = "<script>document.title = 'ran'</script><style>h1 { display: none }</style>";
    const { page, problems } = await visit(sample.replace("</body>", added));
    expect(await page.title()).toContain("High risk");
    expect(await page.isVisible("h1")).toBe(true);
    expect(problems.splice(0)).toEqual(Array(2).fill(expect.stringContaining("Content Security Policy")));
  });

  test("says so when nothing changed", async () => {
    const { page } = await visit(renderHtml(report([])));
    expect(await page.innerText("header")).toContain("No files changed.");
  });
});
