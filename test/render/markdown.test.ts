import fc from "fast-check";
import { micromark } from "micromark";
import { gfm, gfmHtml } from "micromark-extension-gfm";
import { describe, expect, test } from "vitest";
import { name, phrase } from "../../src/render/content/phrase.js";
import { renderMarkdown } from "../../src/render/markdown/comment.js";
import { cell, inline } from "../../src/render/markdown/inline.js";
import {
  BASE,
  decision,
  finding,
  HEAD,
  highRiskReport,
  links,
  lowRiskReport,
  MARKUP,
  MERGE_BASE,
  report,
  reportFullOf,
  symbol,
  verdict,
  wideSymbol,
} from "./reports.js";

const toHtml = (markdown: string) =>
  micromark(markdown, { allowDangerousHtml: true, extensions: [gfm()], htmlExtensions: [gfmHtml()] });

const ENTITIES = { "&lt;": "<", "&gt;": ">", "&quot;": '"', "&amp;": "&" };
const textOf = (html: string) => html.replace(/<[^>]*>|\u2060/g, "").replace(/&\w+;/g, (entity) => ENTITIES[entity]);
const withoutCode = (html: string) => html.replace(/<code[^>]*>[^<]*<\/code>/g, " ");
const aboveTheFolds = (markdown: string) => markdown.split("<details>")[0];

describe("the comment", () => {
  test("for a high-risk change", async () => {
    const options = { verdict: verdict({ adrReviewPending: true }), trend: [72, 50] };
    await expect(renderMarkdown(highRiskReport(), options)).toMatchFileSnapshot("__snapshots__/high-risk.md");
  });

  test("for a low-risk change shows four lines", async () => {
    const markdown = renderMarkdown(lowRiskReport(), { verdict: verdict({ state: "not-required" }) });
    await expect(markdown).toMatchFileSnapshot("__snapshots__/low-risk.md");
    const closed = markdown.replace(/<\/summary>.*<\/details>/s, "");
    expect(closed.split("\n").filter(Boolean)).toHaveLength(4);
  });

  test("links each location to the commit where it exists", () => {
    const markdown = renderMarkdown(highRiskReport(), { links });
    expect(markdown).toContain(`[\`rank\`](https://host.test/${HEAD}/src/search/rank.ts#L10)`);
    expect(markdown).toContain(`[\`oldRank\`](https://host.test/${MERGE_BASE}/src/search/old.ts#L10)`);
    expect(markdown).toContain(`(https://host.test/${HEAD}/src/search/suggest.ts#L41)`);
    expect(markdown).toContain(`(https://host.test/${BASE}/docs/adr/0003.md#L12)`);
    expect(markdown).toContain(
      "[`a1b2c3d`](https://host.test/commit/a1b2c3d4) Fix ties ([`#12`](https://host.test/pull/12)",
    );
  });

  test("links neither the working tree nor a database row", () => {
    const evidence = { file: "org.db", line: 1, text: "Cache `f`." };
    const decisions = [decision("org.db#4", "Cache it", "", { evidence })];
    const changed = symbol("a.ts", "f", { decisions, points: { blastRadius: 0, decisions: 15, history: 0 } });
    expect(renderMarkdown(report([changed], { head: null }), { links })).not.toContain("https:");
  });

  test("quotes a citation from the code, and links a record that shares its file", () => {
    const evidence = { file: "a.ts", line: 9, text: "// See D-1" };
    const decisions = [decision("decisions.md#D-1", "Cache it", "", { evidence })];
    const changed = symbol("a.ts", "f", { decisions, points: { blastRadius: 0, decisions: 15, history: 0 } });
    expect(aboveTheFolds(renderMarkdown(report([changed]), { links }))).toContain(
      `[Cache it](https://host.test/${BASE}/decisions.md): “// See D-1” ([\`a.ts:9\`](https://host.test/${HEAD}/a.ts#L9))`,
    );
  });

  test("shows the gate's notes and a broken configuration even at low risk", () => {
    const notices = [{ code: "config-invalid", message: "It is invalid." }];
    const options = { verdict: verdict({ state: "not-required", notes: ["Nobody else can approve."] }) };
    const visible = aboveTheFolds(renderMarkdown({ ...lowRiskReport(), notices }, options));
    expect(visible).toContain("Nobody else can approve.");
    expect(visible).toContain("**Configuration:** It is invalid.");
  });

  test("quotes every decision, also those of symbols too far down to be explained", () => {
    const points = { blastRadius: 0, decisions: 15, history: 0 };
    const symbols = Array.from({ length: 12 }, (_, index) =>
      symbol("a.ts", `f${index}`, { points, decisions: [decision(`${index}.md`, "Rule", `Quote ${index}.`)] }),
    );
    expect(
      renderMarkdown(report(symbols))
        .match(/All 12 decisions.*/s)?.[0]
        .match(/“Quote/g),
    ).toHaveLength(12);
  });

  test("names first the tests that lie nearest to the symbol", () => {
    const tests = ["e2e/a.test.ts", "src/b.test.ts", "src/log.test.ts"];
    expect(renderMarkdown(report([{ ...wideSymbol(1), tests }]))).toContain(
      "`src/log.test.ts`, `src/b.test.ts` and 1 more",
    );
  });

  test("marks a count at which the search stopped", () => {
    expect(renderMarkdown(report([{ ...wideSymbol(7), callersComplete: false }]))).toContain("| 35+, 7 direct (+40) |");
  });

  test("never shows what it could not see as nothing", () => {
    const unseen = symbol("a.ex", "<file>", { kind: "file", unknown: ["blastRadius", "history"] });
    const visible = aboveTheFolds(renderMarkdown(report([unseen], { level: "medium" })));
    expect(visible).toContain("| `a.ex` | modified | unknown | unknown | 0 |");
    expect(visible).toContain("The callers of `a.ex` are unknown.");
    expect(visible).not.toContain("no test found");
  });

  test("keeps each kind of blind spot above the fold, even at low risk", () => {
    const many = Array.from({ length: 9 }, (_, index) => ({ code: "large", message: `File ${index} is too large.` }));
    const notices = [...many, { code: "shallow", message: "History is cut short." }];
    const visible = aboveTheFolds(renderMarkdown({ ...lowRiskReport(), notices }));
    expect(visible).toContain("File 0 is too large. (and 8 more like it)");
    expect(visible).toContain("History is cut short.");
  });

  test("explains a level above the score's, and keeps a breaking symbol in the table", () => {
    const brokenCallers = [{ file: "b.ts", line: 3, reason: "`gone` is removed" }];
    const symbols = [..."abcdef"].map((letter) => wideSymbol(1, letter));
    const findings = [finding("A rule covers `db/`.")];
    const visible = aboveTheFolds(
      renderMarkdown(
        report([...symbols, symbol("a.ts", "gone", { change: "removed", brokenCallers })], {
          level: "high",
          findings,
        }),
      ),
    );
    expect(visible).toContain(
      "High risk: the configuration changes (score 40/100)\n\n**Look at first**\n1. 🟠 A rule covers `db/`.",
    );
    expect(visible).toContain("| `gone` | removed |");
    expect(visible).toContain("no test found nearby");
  });

  test("names the instance and who approved", () => {
    const options = { name: "API", verdict: verdict({ state: "approved", approvedBy: ["reviewer"] }) };
    expect(renderMarkdown(highRiskReport(), options)).toMatch(
      /^### 🟠 API · High risk, approved: a reference would break \(score 50\/100\)\n\nApproved by `reviewer`\./,
    );
  });
});

describe("the size limit", () => {
  const { callers, points } = wideSymbol(12);
  const long = "検索".repeat(70);
  const huge = report(
    Array.from({ length: 5000 }, (_, index) => symbol(`${long}/${index}.ts`, `${long}${index}`, { callers, points })),
  );

  test.each([undefined, 20_000, 4_000, 600])(
    "of %s bytes is met by dropping whole sections, and saying so",
    (maxBytes) => {
      const markdown = renderMarkdown(huge, { links, maxBytes, verdict: verdict() });
      expect(Buffer.byteLength(markdown)).toBeLessThanOrEqual(maxBytes ?? 60_000);
      expect(markdown).toContain("Medium risk (40/100)");
      expect(markdown).toContain("Waiting for 1 approval");
      expect(markdown).toMatch(/Left out to fit.*the other symbols/);
      expect(markdown.split("<details>").length).toBe(markdown.split("</details>").length);
      expect(markdown.split("```").length % 2).toBe(1);
    },
  );

  test("holds even when only the heading fits", () => {
    expect(renderMarkdown(huge, { maxBytes: 70 })).toBe("### 🟡 Medium risk (40/100): peer review recommended\n\n");
  });
});

describe("text from the repository", () => {
  const commentFullOf = (text: string) => {
    const approvers = { source: "code-owners" as const, names: [text], files: [text] };
    const options = {
      links,
      name: text,
      verdict: verdict({ shortfalls: [{ approvers, missing: 1 }], approvedBy: [text], notes: [text] }),
    };
    return toHtml(renderMarkdown(reportFullOf(text), options));
  };
  const structureOf = (html: string) => html.match(/<\/?(?!code|a\b)\w+/g);

  test.each(MARKUP)("adds no element, link or notification: %j", (text) => {
    const html = commentFullOf(text);
    expect(structureOf(html)).toEqual(structureOf(commentFullOf("plain")));
    expect(textOf(withoutCode(html))).not.toMatch(/@|#\d|GH-\d|:tada:|\$|www\.|:\/\//);
    for (const [, href] of html.matchAll(/href="([^"]*)"/g))
      expect(href).toMatch(/^https:\/\/host\.test\/(\w{7}|commit)\//);
  });

  test("comes through a parser unchanged, in a paragraph and in a table", () => {
    const unit = fc.constantFrom(..."`\\|*_~[]()<>&#!@$:-+=.1a 検", "www.", "http://", "&lt;");
    const text = fc.string({ unit, maxLength: 12 });
    const spaced = (value: string) => value.replace(/ +/g, " ").trim();
    fc.assert(
      fc.property(text, text, (prose, identifier) => {
        const spans = phrase`${prose} ${name(identifier)} ${prose} end`;
        const expected = spaced(`${prose} ${identifier} ${prose} end`);
        const paragraph = toHtml(inline(spans));
        expect(paragraph.replace(/<\/?code>/g, "")).toMatch(/^<p>[^<]*<\/p>$/);
        expect(spaced(textOf(paragraph))).toBe(expected);
        expect(spaced(textOf(toHtml(`| ${cell(spans)} |\n| - |`)))).toBe(expected);
      }),
      { numRuns: 500, seed: 1 },
    );
  });
});
