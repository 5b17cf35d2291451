import { describe, expect, test } from "vitest";
import { annotationsOf } from "../../src/action/publish/annotations.js";
import { headline } from "../../src/render/content/wording.js";
import { renderHtml } from "../../src/render/html/report.js";
import { renderMarkdown } from "../../src/render/markdown/comment.js";
import { renderSarif } from "../../src/render/sarif/log.js";
import { renderTerminal } from "../../src/render/terminal/report.js";
import { describeInBrowser, visit } from "../support/browser.js";
import { reportOn } from "../support/report.js";
import {
  BASE,
  finding,
  findingsOnlyReport,
  HEAD,
  links,
  lowRiskReport,
  MERGE_BASE,
  report,
  verdict,
  wideSymbol,
} from "./reports.js";

const sample = findingsOnlyReport();
const aboveTheFolds = (markdown: string) => markdown.split("<details>")[0];
const many = (rules: number, each: number) =>
  report([], {
    level: "high",
    findings: Array.from({ length: rules * each }, (_, index) =>
      finding(`Finding ${index} of ${"検索".repeat(20)}.`, {
        rule: `rule-${Math.floor(index / each)}`,
        file: `src/${index}.ts`,
        line: 1,
        evidence: [{ file: "a.ts", line: 2, text: "Seen here." }],
      }),
    ),
  });

test.each([
  ["the comment", renderMarkdown(sample)],
  ["the terminal", renderTerminal(sample, { width: 200 })],
  ["the page", renderHtml(sample)],
])("%s states the message, remedy and evidence of an unknown check once each", (_format, text) => {
  for (const fact of ["users.email", "users.fax", "users.bio", "Deploy code", "Created here.", "before the change"])
    expect(text.split(fact), fact).toHaveLength(2);
  expect(text).not.toMatch(/no symbol|not scored/);
});

test.each([
  ["the comment", renderMarkdown(sample, { links })],
  ["the page", renderHtml(sample, { links })],
])("%s links each line to the commit that has it", (_format, text) => {
  for (const place of [`${HEAD}/app/mail.py#L12`, `${MERGE_BASE}/test/mail.py#L30`, `${BASE}/db/0001_init.sql#L4`])
    expect(text).toContain(`https://host.test/${place}`);
});

test("the heading names no finding that is below the level, or that only informs", () => {
  const findings = [finding("Adds a column.", { level: "low" })];
  expect(headline(report([wideSymbol(1)], { findings }))).toBe("Medium risk (40/100): peer review recommended");
  expect(headline(report([], { findings }))).toBe("Low risk (0/100): standard review");
});

describe("the comment", () => {
  test("on a change with findings and no symbol", async () => {
    await expect(renderMarkdown(sample, { verdict: verdict() })).toMatchFileSnapshot("__snapshots__/findings-only.md");
  });

  test("says once what is true of several places", () => {
    const findings = [1, 2, 3, 4, 5].map((line) => finding("`f` is removed.", { file: "a.ts", line }));
    expect(aboveTheFolds(renderMarkdown(report([], { level: "high", findings })))).toContain(
      "1. 🟠 `f` is removed. `a.ts:1`, `:2`, `:3` and 2 more\n",
    );
  });

  test("gives a rule's reason once, in the heading or else in its line", async () => {
    const rules = `rules:
  - { paths: ["a/**"], level: high, reason: Moves money }
  - { paths: ["b/**"], level: high, reason: Holds secrets. }
`;
    const found = await reportOn({ ".github/faultline.yml": rules }, { "a/1.txt": "1", "b/1.txt": "1" });
    for (const text of [renderMarkdown(found), renderTerminal(found, { width: 200 })]) {
      expect(text.match(/Moves money|Holds secrets/g)).toEqual(["Moves money", "Holds secrets"]);
    }
  });

  test("says once the evidence that several places share", () => {
    const evidence = ["a.ts", "b.ts"].map((file) => ({ file, line: 1, text: "Imports it." }));
    const markdown = renderMarkdown(report([], { level: "high", findings: [finding("`x` 1 → 2.", { evidence })] }));
    expect(markdown).toContain("- Imports it. `a.ts:1`, `b.ts:1`\n");
  });

  test("shortens a long path only where a link leads to it", () => {
    const file = "migration/src/main/resources/migration/changelog.xml";
    const found = report([], { level: "high", findings: [finding("Drops `a`.", { file, line: 7 })] });
    expect(renderMarkdown(found, { links })).toContain(
      `[\`…/migration/changelog.xml:7\`](${links.file(HEAD, file, 7)})`,
    );
    expect(renderMarkdown(found)).toContain(`\`${file}:7\``);
  });

  test("folds the table of low scores, and what only informs, under a finding that sets the level", () => {
    const findings = [finding("Drops `a`."), finding("Adds `b`.", { level: "low" })];
    const markdown = renderMarkdown({ ...lowRiskReport(), level: "high", findings });
    expect(aboveTheFolds(markdown)).toMatch(/Drops `a`.*\n\n`slug` changed. It has 1 caller.\s*$/);
    expect(markdown).toMatch(/1 more finding.*Adds `b`.*\| Symbol /s);
  });

  test("mentions the lack of decision records only where they could govern something", () => {
    expect(renderMarkdown(lowRiskReport())).toContain("No decision records");
    expect(renderMarkdown({ ...lowRiskReport(), symbols: [] })).not.toContain("No decision records");
  });

  test("shows five rules of 6,000 findings, and folds some of every rule within the size limit", () => {
    const markdown = renderMarkdown(many(12, 500), { links });
    expect(Buffer.byteLength(markdown)).toBeLessThan(60_000);
    expect(aboveTheFolds(markdown).match(/^\d\. 🟠 .* \(and 497 more like it\)$/gm)).toHaveLength(5);
    expect(markdown).toContain("<summary>5985 more findings</summary>");
    expect(markdown).toContain("Finding 5500 of");
    expect(markdown).not.toContain("Left out");
  });

  test("says above the folds only once that a language is not read", async () => {
    const markdown = renderMarkdown(await reportOn({}, { "a.lua": "return 1\n", "b.lua": "return 2\n" }));
    expect(aboveTheFolds(markdown).trim().split("\n").slice(2)).toEqual([
      "**Look at first**",
      "1. 🟡 Callers are unknown in a language that is not supported. `a.lua`, `b.lua`",
    ]);
  });

  test("keeps the reason why a file could not be parsed", async () => {
    const broken = await reportOn({}, { "a.ts": "export function f( {\n" });
    expect(aboveTheFolds(renderMarkdown(broken))).toContain(broken.notices.find(({ file }) => file === "a.ts").message);
  });

  test("leaves out the columns that have nothing to say", () => {
    expect(renderMarkdown(report([wideSymbol(1)]))).toContain("| Symbol | Change | Callers | Score |");
  });
});

describe("annotations", () => {
  test("carry the evidence and the remedy, and never mark the head with another commit's line", () => {
    const [dropped, deleted, , added] = annotationsOf(sample);
    expect(dropped).toMatchObject({
      lines: { start: 3 },
      level: "failure",
      title: "A column is dropped (schema/drop)",
    });
    expect(dropped.message).toMatch(/^Drops .*\nStill reads email. app\/mail.py:12\n.*\nDeploy code/);
    expect(deleted).toMatchObject({ path: "test/mail.py", lines: { start: 1 }, level: "warning" });
    expect(deleted.message).toContain("test/mail.py:30 (before the change)");
    expect(added.level).toBe("notice");
  });

  test("give every rule a place among the 50 that GitHub takes", () => {
    const titles = annotationsOf(many(12, 100)).map(({ title }) => title);
    expect(new Set(titles.slice(0, 50)).size).toBe(12);
  });
});

describeInBrowser("the page's findings", () => {
  test("open on a few of each rule, and fit a phone", async () => {
    const { page } = await visit(renderHtml(many(2, 300)), { viewport: { width: 360, height: 700 } });
    expect(await page.locator(".findings article > ul > li").count()).toBe(6);
    await page.getByText("297 more findings").first().click();
    expect(await page.getByText("Finding 199 of").isVisible()).toBe(true);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });
});

test("one message at many lines is told once, while SARIF keeps each line", () => {
  const findings = Array.from({ length: 30 }, (_, index) => finding("Lost.", { file: "a.ts", line: index + 1 }));
  const repeated = report([], { level: "high", findings });
  const [above, folded] = renderMarkdown(repeated).split("<details>");
  expect(above).toContain("Lost. `a.ts:1`, `:2`, `:3` and 27 more");
  expect([folded.match(/Lost/g).length, renderHtml(repeated).match(/<li>Lost/g).length]).toEqual([1, 1]);
  expect(folded).toContain("`:30`");
  expect(JSON.parse(renderSarif(repeated)).runs[0].results).toHaveLength(30);
});

test("a message that names its file does not name it again", () => {
  const findings = [finding("Changes `Dockerfile`.", { file: "Dockerfile", line: 4 })];
  expect(renderMarkdown(report([], { level: "high", findings }))).toContain("Changes `Dockerfile:4`.\n");
});
