import { rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { replay } from "../../src/analysis/replay/replay.js";
import { suggestLevels } from "../../src/analysis/replay/thresholds.js";
import { DEFAULT_SETTINGS } from "../../src/config/settings.js";
import { readPatches } from "../../src/git/log/patches.js";
import { Repository } from "../../src/git/repository.js";
import { LineOrigins } from "../../src/history/trace/line-origins.js";
import { silentLogger } from "../../src/model/logger.js";
import { renderReplayHtml } from "../../src/render/replay/html.js";
import { renderReplayTerminal } from "../../src/render/replay/terminal.js";
import { proportion, rocAuc } from "../../src/risk/statistics.js";
import { describeInBrowser, visit } from "../support/browser.js";
import { faultline } from "../support/bundle.js";
import { TestRepository } from "../support/repository.js";

const MARKUP = '<img src=x onerror="alert(1)">';

const code = (a: number, b: number) =>
  `export function a() {\n  return ${a};\n}\nexport function b() {\n  return ${b};\n}\n`;
const users = `import { a } from "./core";\n${Array.from({ length: 21 }, (_, n) => `export const u${n} = () => a();\n`).join("")}`;
const record = `---\nstatus: accepted\nsymbols: [a]\n---\n# Keep \`${MARKUP}\` out\n\n## Decision\n\nIt stays pure.\n`;

const repository = new TestRepository({ "core.ts": code(1, 1) });
const commits = {
  breaksA: repository.commit("Tune a", { "core.ts": code(2, 1) }, "2026-01-05"),
  editsB: repository.commit("Tune b", { "core.ts": code(2, 2) }, "2026-01-06"),
  docs: repository.commit(`Record ${MARKUP}`, { "docs/adr/0001-pure.md": record }, "2026-02-01"),
  callers: repository.commit("Use a", { "users.ts": users }, "2026-02-02"),
  fixesA: repository.commit("fix: a gave the wrong number", { "core.ts": code(3, 2) }, "2026-02-03"),
  tunesA: repository.commit("Tune a again", { "core.ts": code(4, 2) }, "2026-02-04"),
  fixesAgain: repository.commit("fix: a was still wrong", { "core.ts": code(5, 2) }, "2026-06-01"),
};

async function replayTo(head: string, last = 100) {
  return replay(await Repository.open(repository.dir), {
    head,
    last,
    settings: DEFAULT_SETTINGS,
    logger: silentLogger,
  });
}

const result = await replayTo(commits.fixesAgain);
const changeAt = (commit: string) => result.changes.find((change) => change.commit === commit);

test("a commit is scored without the callers, decisions and fixes of its future, or its own", async () => {
  expect(changeAt(commits.breaksA)?.points).toEqual({ blastRadius: 0, decisions: 0, history: 0 });
  expect(changeAt(commits.fixesA)?.points).toEqual({ blastRadius: 40, decisions: 15, history: 0 });
  expect(changeAt(commits.tunesA)?.points).toEqual({ blastRadius: 40, decisions: 15, history: 10 });
  for (const commit of Object.values(commits)) {
    const [alone] = (await replayTo(commit, 1)).changes;
    expect({ ...changeAt(commit), fixedLater: null }).toEqual(alone);
  }
});

test("only the change whose lines a fix replaced was fixed later, and a recent one is undecided", () => {
  const outcomes = Object.entries(commits).map(([name, commit]) => [name, changeAt(commit)?.fixedLater]);
  expect(Object.fromEntries(outcomes)).toEqual({
    breaksA: true,
    editsB: false,
    docs: false,
    callers: false,
    fixesA: false,
    tunesA: true,
    fixesAgain: null,
  });
  expect(result.summary.outcomes).toMatchObject({ sample: 5, fixed: 2, tooRecent: 1, withoutSource: 1 });
});

test("a fix that arrives with the merge of a maintenance branch counts", async () => {
  const merged = new TestRepository({ "core.ts": code(1, 1) });
  const faulty = merged.commit("Tune a", { "core.ts": code(2, 1) });
  merged.branch("stable");
  merged.commit("fix: a gave the wrong number", { "core.ts": code(3, 1) });
  merged.git("checkout", "--quiet", "main");
  merged.git("merge", "--quiet", "--no-ff", "--message", "Merge branch 'stable'", "stable");
  const { changes } = JSON.parse(faultline(merged.dir, ["replay", "--last", "5", "--format", "json"]).stdout);
  expect(changes).toMatchObject([{ isFix: true }, { commit: faulty, fixedLater: true, linesChanged: 2 }]);
});

test("a binary file that the clone lacks does not stop the replay", () => {
  const partial = new TestRepository({ "core.ts": code(1, 1) });
  partial.commit("Tune a", { "core.ts": code(2, 1), "tool.jar": "large" });
  partial.commit("Tune b", { "core.ts": code(2, 2) });
  const blob = partial.git("rev-parse", "HEAD:tool.jar");
  rmSync(join(partial.dir, ".git/objects", blob.slice(0, 2), blob.slice(2)));
  partial.write({ "tool.jar": null });
  const { changes } = JSON.parse(faultline(partial.dir, ["replay", "--format", "json"]).stdout);
  expect(changes).toMatchObject([{ linesChanged: 2 }, { linesChanged: 2 }]);
});

test("says what held each change and how many reverted ones were held, and can leave out bots", () => {
  const team = new TestRepository({ "core.ts": code(1, 1), "users.ts": users });
  const broke = team.commit("Drop a (#4)", { "core.ts": "export const c = 1;\n" });
  team.commit('Revert "Drop a (#4)" (#5)', { "core.ts": code(1, 1) });
  const tuned = team.commit("Tune b", { "core.ts": code(1, 2) });
  team.commit(`Put b back\n\nThis reverts commit ${tuned}.`, { "core.ts": code(1, 1) });
  team.git("commit", "--allow-empty", "--message", "Bump", "--author", "renovate[bot] <bot@example.invalid>");
  const { changes, summary } = JSON.parse(faultline(team.dir, ["replay", "--skip-bots", "--format", "json"]).stdout);
  expect(changes.map(({ revertedLater }) => revertedLater)).toEqual([false, true, false, true]);
  expect(changes.at(-1)).toMatchObject({ commit: broke, held: true, reason: "`a` is removed." });
  expect(summary).toMatchObject({ changes: 4, reverted: { count: 2, held: 1 }, notices: [{ code: "bots-skipped" }] });
  expect(summary.checks).toEqual([{ check: "broken-caller", findings: 22, changes: 1, held: 1 }]);
});

test.each([
  ["too few changes", 20, 10, { basis: "too-few-changes", levels: { high: 45 } }],
  ["a share that may be a tenth", 100, 13, { basis: "none-better", levels: { high: 45 } }],
  ["a share that is clearly more", 100, 40, { basis: "nearer", levels: { high: 55 }, share: 0.1 }],
])("thresholds for %s", (_, count, held, suggestion) => {
  const scoreAt = (at) => (at < 10 ? 60 : at < held ? 50 : 0);
  const changes = Array.from({ length: count }, (_, at) => ({ score: scoreAt(at), escalatedTo: "low" }));
  expect(suggestLevels(changes, DEFAULT_SETTINGS.levels)).toMatchObject(suggestion);
});

test("the terminal summary", async () => {
  await expect(renderReplayTerminal(result)).toMatchFileSnapshot("__snapshots__/replay.txt");
});

test("the origins of lines are those that git blame finds, whatever the lines look like", async () => {
  const line = fc.constantFrom("-- a", "++ b", "@@ -1 +1 @@", "index 1..2", "\\ c", "f".repeat(40), "x", "y");
  const versions = fc.sample(fc.array(line, { minLength: 1, maxLength: 12 }), { seed: 7, numRuns: 15 });
  const random = new TestRepository({ "a.txt": "" });
  for (const lines of versions) random.commit("Edit", { "a.txt": `${lines.join("\n")}\n` });
  const blamed = random
    .git("blame", "-l", "-s", "--root", "a.txt")
    .split("\n")
    .map((row) => row.slice(0, 40));
  random.commit("Delete", { "a.txt": null });
  const { git } = await Repository.open(random.dir);
  const pairs = random
    .git("log", "--reverse", "--min-parents=1", "--format=%H %P")
    .split("\n")
    .map((row) => ({ commit: row.slice(0, 40), parent: row.slice(41) }));
  const origins = new LineOrigins<string>();
  const replaced = [];
  for await (const patches of readPatches(git, pairs, () => [])) {
    const { commit } = pairs[replaced.length];
    replaced.push(patches.flatMap((patch) => [...origins.apply(patch, commit)]));
  }
  expect(replaced.at(-1)).toEqual([...new Set(blamed)]);
});

describe("statistics", () => {
  test("the AUC counts a tie as half", () => {
    // Of the nine pairs, seven are ranked right and one is tied. The placements' variances are 1/12 and 1/36.
    expect(rocAuc([2, 4, 5], [1, 2, 3])).toEqual({ value: 0.833, low: 0.456, high: 1 });
    expect(rocAuc([1], [0, 0])).toBeNull();
  });

  test("a rate of zero still has an interval", () => {
    expect(proportion(0, 10)).toEqual({ value: 0, low: 0, high: 0.278 });
    expect(proportion(0, 0)).toBeNull();
  });
});

describeInBrowser("the replay page", () => {
  test("draws its charts, opens a level's changes by mouse and keyboard, and keeps markup as text", async () => {
    const { page } = await visit(renderReplayHtml(result), { viewport: { width: 375, height: 700 } });
    expect(await page.innerText("h1")).toBe("The gate would have held 3 of 7 changes (43%)");
    const bars = page.getByRole("region", { name: "Levels" }).locator("rect");
    const [low, high] = [await bars.first().boundingBox(), await bars.last().boundingBox()];
    expect(low.width / high.width).toBeCloseTo(4 / 3, 1);
    expect(await page.getByRole("region", { name: "Would have waited" }).innerText()).toContain("a scores 65.");
    const listed = page.getByRole("region", { name: "Every change" }).getByText("Tune a again");
    expect(await listed.isVisible()).toBe(false);
    await page.locator("summary", { hasText: "high" }).click();
    expect(await listed.isVisible()).toBe(true);
    await page.locator("summary", { hasText: "low" }).press("Enter");
    expect(await page.getByText(`Record ${MARKUP}`).isVisible()).toBe(true);
    expect(await page.getByRole("region", { name: "Decisions that fire most" }).innerText()).toContain(MARKUP);
    expect(await page.locator("img").count()).toBe(0);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(375);
  });
});
