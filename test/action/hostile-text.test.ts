import { readFileSync } from "node:fs";
import { micromark } from "micromark";
import { gfm, gfmHtml } from "micromark-extension-gfm";
import { expect, test } from "vitest";
import { BROKEN, config, edit, RECORD_PATH, record, Scenario, SHUT } from "../support/fake-github/scenario.js";

const HOSTILE = "a|b`c <img src=x> @everyone #12 [l](evil) ##[error]x <!channel>";
const PATH = `src/${HOSTILE}\n::error::y.ts`;

const rendered = (markdown) =>
  micromark(markdown, { allowDangerousHtml: true, extensions: [gfm()], htmlExtensions: [gfmHtml()] });

function expectInert(markdown: string) {
  const html = rendered(markdown);
  expect(html).not.toMatch(/<img|<!channel|href="evil"/);
  // GitHub looks for mentions and references everywhere but in code.
  expect(html.replace(/<code[^>]*>.*?<\/code>/gs, "")).not.toMatch(/@everyone|#12\b/);
}

function expectNoCommands(log: string) {
  expect(log).not.toContain("##[");
  expect(log).not.toMatch(/^\s*::error::y/m);
}

test("paths, names, messages and records stay text in the comment, annotations, webhook and log", async () => {
  const code = (value) => `export class Rates {\n  ${JSON.stringify(HOSTILE)}() {\n    return ${value};\n  }\n}\n`;
  const base = {
    [PATH]: code(1),
    [RECORD_PATH]: record("", HOSTILE).replace("src/tax.ts", "src/**"),
    CODEOWNERS: "* @senior",
  };
  const scenario = await Scenario.open({}, base, { title: `${HOSTILE}\n::error::y` });
  scenario.origin.git("checkout", "--quiet", "main");
  scenario.origin.commit(`fix: ${HOSTILE}`, { ...edit.high(5), [PATH]: code(2) });
  scenario.origin.git("checkout", "--quiet", "--detach");
  scenario.push({ ...edit.high(), [PATH]: code(3) });
  const run = await scenario.runBundle({ "webhook-url": `${scenario.github.url}/webhook` });

  const [comment] = scenario.comments();
  for (const markdown of [comment, scenario.checkRun().output.summary, run.summary]) expectInert(markdown);
  const rows = rendered(comment)
    .match(/<table>.*?<\/table>/s)[0]
    .split("<tr>")
    .slice(1);
  expect(new Set(rows.map((row) => row.match(/<t[dh][ >]/g).length)).size).toBe(1);
  expect(rows.join("")).toContain("a|b`c &lt;img src=x&gt;");

  const annotation = scenario.checkRun().output.annotations.find(({ path }) => path === PATH);
  expect(annotation).toMatchObject({ start_line: 3, end_line: 3, message: expect.stringContaining(HOSTILE) });
  const [{ text }] = scenario.github.webhookMessages;
  expect(text).toContain("&lt;!channel&gt;");
  expect(text.replace(/`[^`\n]*`/g, "")).not.toMatch(/@everyone|#12|::error::/);
  expectNoCommands(run.log);
});

test("an error that quotes the repository stays text too", async () => {
  const scenario = await Scenario.open(edit.low(), config(`${JSON.stringify(`${HOSTILE}\n::error::y`)}: 1\n`));
  const run = await scenario.runBundle();
  expect([run.exitCode, scenario.gate()]).toEqual([1, BROKEN]);
  expect(run.log).toContain("@everyone");
  expectNoCommands(run.log);
  expectInert(scenario.checkRun().output.summary);
});

test("5,000 changed symbols with CJK names fit every limit, and the score covers them all", async () => {
  const name = (n) => `${"価格計算".repeat(2)}${n}`;
  const files = (value) =>
    Object.fromEntries(
      Array.from({ length: 50 }, (_, file) => {
        const functions = Array.from(
          { length: 100 },
          (_, n) => `export function ${name(file * 100 + n)}() { return ${value}; }\n`,
        );
        return [`src/${"請求書".repeat(20)}/${"明細".repeat(30)}${file}.ts`, functions.join("")];
      }),
    );
  const governed = { [RECORD_PATH]: record("always: true", "税".repeat(300)).replace("src/tax.ts", "src/**") };
  const scenario = await Scenario.open({ ...files(2), ...edit.high() }, { ...files(1), ...governed });
  const run = await scenario.run();
  expect(run).toMatchObject({ warning: [], outputs: { score: "55" } });
  expect(JSON.parse(readFileSync(run.outputs["report-path"], "utf8")).symbols).toHaveLength(5001);
  expect(scenario.gate()).toEqual(SHUT);
  expect(Buffer.byteLength(scenario.comments()[0])).toBeLessThanOrEqual(60_000);
  expect(Buffer.byteLength(run.summary)).toBeLessThan(1024 * 1024);
  expect(scenario.comments()[0]).toContain("Left out to fit");
  const annotations = 5001 + Number(run.outputs.findings);
  expect(scenario.checkRun().output.summary).toContain(`The first 50 of ${annotations} annotations`);
  const ofSymbols = scenario.checkRun().output.annotations.filter(({ title }) => /^\d+\/100/.test(title));
  expect(ofSymbols[0].path).toBe("src/tax.ts");
});
