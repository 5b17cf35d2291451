import { describe, expect, it, vi } from "vitest";
import { Repository } from "../../src/git/repository.js";
import { FixHistory } from "../../src/history/fix-history.js";
import { ChangeLog } from "../../src/history/log/change-log.js";
import { languageOf } from "../../src/languages/registry.js";
import { fileSymbol, qualifiedName } from "../../src/model/symbol.js";
import { SourceCache } from "../../src/source/source-cache.js";
import { cloneOf, fetchCount } from "../git/clone.js";
import { TestRepository } from "../support/repository.js";

interface Options {
  commit?: string;
  days?: number;
  log?: ChangeLog;
  sources?: SourceCache;
}

/** The history of every symbol in one file, with the summaries of those that have any by name. */
async function historyOf(repo: TestRepository, path: string, options: Options = {}) {
  const { commit = repo.git("rev-parse", "HEAD"), days = 365, log, sources = new SourceCache() } = options;
  const repository = await Repository.open(repo.dir);
  const snapshot = await repository.snapshot(commit);
  const [file] = await sources.load([{ path, blob: snapshot.files.get(path) }], async () => [
    ...(await snapshot.read([path])).values(),
  ]);
  file.source.keepTokens();
  const symbols = file.source.problem ? [fileSymbol(path, 1)] : file.symbols.map(({ symbol }) => symbol);
  const result = await new FixHistory(repository, sources, commit, days, log).fixesOf(symbols);
  const found = symbols.map((symbol) => [qualifiedName(symbol), result.fixes.get(symbol.id).map((fix) => fix.summary)]);
  return { ...result, summaries: Object.fromEntries(found.filter(([, fixes]) => fixes.length > 0)) };
}

const summariesOf = async (...args: Parameters<typeof historyOf>) => (await historyOf(...args)).summaries;

const total = (version: number, name = "total") =>
  `export function ${name}(items) {\n  let sum = ${version};\n  for (const item of items) sum += item.price * item.count;\n  return Math.round(sum);\n}\n`;
const label = (version: number) => `export function label(item) {\n  return item.name + ${version};\n}\n`;

describe("attributing a fix", () => {
  it("gives it to the symbol that it changed, and not to the neighbour", async () => {
    const repo = new TestRepository({ "a.ts": total(0) + label(0) });
    const commit = repo.commit("fix: RangeError in totals (#4)", { "a.ts": total(1) + label(0) });
    repo.commit("feat: longer labels", { "a.ts": total(1) + label(1) });
    repo.commit("feat: new totals", { "a.ts": total(2) + label(1) });
    repo.commit('Revert "feat: longer labels"', { "a.ts": total(2) + label(0) });

    const { fixes, summaries, unknown, notices } = await historyOf(repo, "a.ts");
    expect(summaries).toEqual({ total: ["fix: RangeError in totals (#4)"], label: ['Revert "feat: longer labels"'] });
    expect(fixes.get("a.ts#total")).toMatchObject([
      { type: "fix", commit, date: "2026-01-01T02:00:00Z", reference: "#4", errorType: "RangeError" },
    ]);
    expect([...unknown, ...notices]).toEqual([]);
  });

  it("tells a method from its class, its namesake and the module", async () => {
    const source = (a: number, field: number, top: number) =>
      `class A {\n  size = ${field};\n  run() {\n    return ${a};\n  }\n}\nclass B {\n  run() {\n    return 0;\n  }\n}\nstart(${top});\n`;
    const repo = new TestRepository({ "a.ts": source(0, 0, 0) });
    repo.commit("fix: method", { "a.ts": source(1, 0, 0) });
    repo.commit("fix: field", { "a.ts": source(1, 1, 0) });
    repo.commit("fix: start", { "a.ts": source(1, 1, 1) });
    expect(await summariesOf(repo, "a.ts")).toEqual({
      "A.run": ["fix: method"],
      A: ["fix: field"],
      "<module>": ["fix: start"],
    });
  });

  it("sees a fix that only deleted a decorator or a last statement", async () => {
    const repo = new TestRepository({ "a.py": "@cached\ndef f():\n    a()\n    # then\n    b()\n" });
    repo.commit("fix: no cache", { "a.py": "def f():\n    a()\n    # then\n    b()\n" });
    repo.commit("fix: no b", { "a.py": "def f():\n    a()\n    # then\n" });
    expect(await summariesOf(repo, "a.py")).toEqual({ f: ["fix: no b", "fix: no cache"] });
  });

  it("follows a moved file to its own past, not to that of a similar one with its new name", async () => {
    const repo = new TestRepository({ "cart.ts": total(0), "order/index.ts": total(7) });
    repo.commit("fix: carts", { "cart.ts": total(1) });
    const moves = { "cart.ts": null, "cart/index.ts": total(1), "order/index.ts": null, "order.ts": total(7) };
    repo.commit("refactor: folders", moves);

    expect(await summariesOf(repo, "cart/index.ts")).toEqual({ total: ["fix: carts"] });
  });

  it("finds the fixes of one function among many, which are not parsed with it", async () => {
    const others = (version: number) => [..."abcdefgh"].map((name) => `${total(version, name)}\n`).join("");
    const file = (above: number, own: string, below: number) =>
      `${others(above)}${own}\n${others(below).replaceAll("function ", "function z")}`;
    const repo = new TestRepository({ "a.ts": file(0, label(0), 0) });
    repo.commit("fix: labels", { "a.ts": file(0, label(1), 0) });
    repo.commit("fix: the others", { "a.ts": file(100, label(1), 1) });
    repo.commit("fix: a comment", { "a.ts": file(100, label(1).replace("{", "{\n  // Short."), 1) });
    repo.commit("feat: longer labels", { "a.ts": file(2, label(2), 1) });
    const repository = await Repository.open(repo.dir);
    const symbol = {
      id: "a.ts#label",
      name: "label",
      kind: "function",
      file: "a.ts",
      startLine: 1,
      endLine: 1,
    } as const;
    const history = new FixHistory(repository, new SourceCache(), repo.git("rev-parse", "HEAD"), 365);

    const { fixes } = await history.fixesOf([symbol]);
    expect(fixes.get(symbol.id).map(({ summary }) => summary)).toEqual(["fix: labels"]);
  });

  it("sees a fix that only withdrew an export", async () => {
    const repo = new TestRepository({ "a.ts": total(0) + label(0) });
    repo.commit("fix: hide labels", { "a.ts": total(0) + label(0).replace("export ", "") });
    expect(await summariesOf(repo, "a.ts")).toEqual({ label: ["fix: hide labels"] });
  });

  it("does not count a fix that only reformatted, commented or moved the symbol", async () => {
    const repo = new TestRepository({ "a.ts": total(0) + label(0), "b.ts": "export const b = 1;\n" });
    const reformatted = total(0).replaceAll("  ", "\t").replace("let", "// Cents.\n\tlet");
    repo.commit("fix: labels", { "a.ts": reformatted + label(1) });
    repo.commit("fix: an import cycle", { "a.ts": label(1), "b.ts": `export const b = 1;\n${reformatted}` });
    expect(await summariesOf(repo, "b.ts")).toEqual({});
  });

  it("counts the fix that wrote the symbol, and none to an earlier one of that name", async () => {
    const repo = new TestRepository({ "a.ts": total(0) + label(0) });
    repo.commit("fix: the old label", { "a.ts": total(0) + label(1) });
    repo.commit("Drop labels", { "a.ts": total(0) });
    repo.commit("fix: name the items", { "a.ts": total(0) + label(2) });
    expect(await summariesOf(repo, "a.ts")).toEqual({ label: ["fix: name the items"] });
  });

  it("follows a symbol through reformatting, renames and moves", async () => {
    const repo = new TestRepository({ "a.js": total(0) + label(0), "other.ts": "export const other = 1;\n" });
    repo.commit("fix: one", { "a.js": total(1) + label(0) });
    repo.commit("Use CRLF", { "a.js": (total(1) + label(0)).replaceAll("\n", "\r\n").replaceAll("  ", "    ") });
    repo.commit("Rename the function", { "a.js": total(1, "sumUp") + label(0) });
    repo.commit("fix: two", { "a.js": total(2, "sumUp") + label(0) });
    repo.commit("Rename the file", { "a.js": null, "lib/b.ts": total(2, "sumUp") + label(0) });
    repo.commit("Rename and edit it", { "lib/b.ts": null, "lib/c.ts": total(2, "sumUp") + label(1) });
    repo.commit("fix: three", { "lib/c.ts": label(1), "other.ts": `export const other = 1;\n${total(3, "sumUp")}` });
    repo.commit("Give it a file", {
      "other.ts": "export const other = 1;\n",
      "sum.ts": total(3, "sumUp") + label(5).replace("label", "x").repeat(9),
    });
    expect(await summariesOf(repo, "sum.ts")).toEqual({ sumUp: ["fix: three", "fix: two", "fix: one"] });
  });

  it("follows a method through a rename of its class", async () => {
    const source = (name: string, n: number) =>
      `export class ${name} {\n  a = 1;\n  b = 2;\n  run() {\n    return ${n};\n  }\n}\n`;
    const repo = new TestRepository({ "a.ts": source("Old", 0) });
    repo.commit("fix: run", { "a.ts": source("Old", 1) });
    repo.commit("Rename the class", { "a.ts": source("New", 1) });
    expect(await summariesOf(repo, "a.ts")).toEqual({ "New.run": ["fix: run"] });
  });

  it("goes on past a version that cannot be parsed", async () => {
    const repo = new TestRepository({ "a.ts": total(0) + label(0) });
    repo.commit("fix: totals", { "a.ts": total(1) + label(0) });
    repo.commit("Break it", { "a.ts": total(1) + label(0).replace("return", "return ((( ]") });
    repo.commit("fix: a syntax error", { "a.ts": total(1) + label(0) });
    expect(await summariesOf(repo, "a.ts")).toEqual({ total: ["fix: totals"], label: ["fix: a syntax error"] });
  });

  it("keeps history by file for a language without support", async () => {
    const repo = new TestRepository({ "a.ex": "one\ntwo\n" });
    repo.commit("fix: logic", { "a.ex": "one\nthree\n" });
    repo.commit("fix: layout", { "a.ex": "  one\n  three\n" });
    repo.commit("Rename it", { "a.ex": null, "b.ex": "  one\n  three\n" });
    expect(await summariesOf(repo, "b.ex")).toEqual({ "<file>": ["fix: logic"] });
  });
});

describe("workflows", () => {
  function merge(repo: TestRepository, branch: string, message: string, commits: [string, string][]) {
    const target = repo.git("branch", "--show-current");
    repo.branch(branch);
    for (const [subject, text] of commits) repo.commit(subject, { "a.ts": text });
    repo.git("checkout", "--quiet", target);
    repo.git("merge", "--quiet", "--no-ff", "--message", message, branch);
  }

  it("takes a merged pull request whole, by its title", async () => {
    const repo = new TestRepository({ "a.ts": total(0) });
    merge(repo, "x", "Merge pull request #1 from org/x\n\nFix totals", [
      ["wip", total(1)],
      ["fix it", total(2)],
    ]);
    merge(repo, "y", "Merge pull request #2 from org/y\n\nAdd discounts", [
      ["start", total(3)],
      ["fix my bug", total(4)],
    ]);
    expect(await summariesOf(repo, "a.ts")).toEqual({ total: ["Fix totals"] });
  });

  it("does not count a branch named as a fix whose only commit is a chore", async () => {
    const repo = new TestRepository({ "a.ts": total(0) });
    merge(repo, "fix-12", "Merge pull request #1 from org/fix-12", [["fix typo", total(1)]]);
    merge(repo, "fix-13", "Merge pull request #2 from org/fix-13", [["Round once", total(2)]]);
    expect(await summariesOf(repo, "a.ts")).toEqual({ total: ["Round once"] });
  });

  it("counts once the commits of a rebased pull request, or of a branch merged without a title", async () => {
    const repo = new TestRepository({ "a.ts": total(0) });
    repo.commit("fix: part one (#1)", { "a.ts": total(1) });
    repo.commit("fix: part two (#1)", { "a.ts": total(2) });
    merge(repo, "x", "Merge branch 'x'", [
      ["fix: first try", total(3)],
      ["fix: second try", total(4)],
    ]);
    expect(await summariesOf(repo, "a.ts")).toEqual({ total: ["fix: second try", "fix: part two (#1)"] });
  });

  it("finds each fix on both sides of a merge of long-lived branches", async () => {
    const repo = new TestRepository({ "a.ts": total(0) + label(0) });
    repo.branch("stable");
    merge(repo, "x", "Merge pull request #1 from org/x\n\nFix totals", [["wip", total(1) + label(0)]]);
    repo.commit("Fix totals again", { "a.ts": total(2) + label(0) });
    repo.git("checkout", "--quiet", "main");
    repo.commit("Fix labels", { "a.ts": total(0) + label(1) });
    repo.git("merge", "--quiet", "--message", "Merge branch 'stable'", "stable");
    expect(await summariesOf(repo, "a.ts")).toEqual({
      total: ["Fix totals again", "Fix totals"],
      label: ["Fix labels"],
    });
  });

  it("counts a cherry-pick and its original once", async () => {
    const repo = new TestRepository({ "a.ts": total(0) });
    repo.branch("stable");
    const fix = repo.commit("Fix totals", { "a.ts": total(1) });
    repo.git("checkout", "--quiet", "main");
    repo.commit("Something else");
    repo.git("cherry-pick", fix);
    repo.git("merge", "--quiet", "--message", "Merge branch 'stable'", "stable");
    expect(await summariesOf(repo, "a.ts")).toEqual({ total: ["Fix totals"] });
  });
});

describe("the window", () => {
  const repo = new TestRepository();
  repo.commit("Start", { "a.ts": total(0) }, "2020-01-01T00:00:00Z");
  const [old, recent, latest] = [
    ["old", "2020-02-01"],
    ["recent", "2021-01-01"],
    ["latest", "2021-06-01"],
  ].map(([name, date], index) => repo.commit(`fix: ${name}`, { "a.ts": total(index + 1) }, date));

  it("is counted from the commit's date, and holds nothing later", async () => {
    expect(await summariesOf(repo, "a.ts")).toEqual({ total: ["fix: latest", "fix: recent"] });
    expect(await summariesOf(repo, "a.ts", { commit: recent })).toEqual({ total: ["fix: recent", "fix: old"] });
    expect(await summariesOf(repo, "a.ts", { days: 30 })).toEqual({ total: ["fix: latest"] });
  });

  it("is the same from a shared log, and from one that is too short", async () => {
    const repository = await Repository.open(repo.dir);
    const [shared, short] = await Promise.all(
      [old, latest].map((oldest) => ChangeLog.read(repository, latest, 365, oldest)),
    );
    expect([shared.covers(recent, 365), short.covers(recent, 365)]).toEqual([true, false]);
    for (const log of [shared, short]) {
      expect(await summariesOf(repo, "a.ts", { commit: recent, log })).toEqual({ total: ["fix: recent", "fix: old"] });
      expect(await summariesOf(repo, "a.ts", { log })).toEqual({ total: ["fix: latest", "fix: recent"] });
    }
  });

  it("is unknown when a shallow clone cuts it short, and known when the cut lies beyond it", async () => {
    const cut = await historyOf(cloneOf(repo, "--depth=2"), "a.ts");
    expect(cut.summaries).toEqual({ total: ["fix: latest"] });
    expect(cut.unknown).toContain("a.ts#total");
    expect(cut.notices).toMatchObject([{ code: "shallow-history" }]);
    expect(await historyOf(cloneOf(repo, "--depth=3"), "a.ts")).toMatchObject({ unknown: new Set(), notices: [] });
  });

  it("fails when asked, and not before, if the log cannot be read", async () => {
    const history = new FixHistory(await Repository.open(repo.dir), new SourceCache(), "1".repeat(40), 365);
    await new Promise((resolve) => setTimeout(resolve, 50));
    await expect(history.fixesOf([fileSymbol("a.ts", 1)])).rejects.toThrow(/git rev-list failed/);
  });
});

describe("cost", () => {
  const padding = "\nexport const one = 1;\nexport const two = 2;\n\n";
  const repo = new TestRepository({ "a.ts": total(0) + padding + label(0) });
  repo.commit("fix: totals", { "a.ts": total(1) + padding + label(0) });
  for (let n = 1; n <= 12; n++) repo.commit(`fix: label ${n}`, { "a.ts": total(1) + padding + label(n) });

  it("parses no version in which only other symbols changed", async () => {
    const sources = new SourceCache();
    const extract = vi.spyOn((await sources.language(languageOf("a.ts"))).frontend, "extract");
    const history = new FixHistory(await Repository.open(repo.dir), sources, repo.git("rev-parse", "HEAD"), 365);
    const { fixes } = await history.fixesOf([{ ...fileSymbol("a.ts", 5), id: "a.ts#total", kind: "function" }]);
    expect(fixes.get("a.ts#total")).toHaveLength(1);
    expect(extract).toHaveBeenCalledTimes(2);
    extract.mockRestore();
  });

  it("fetches all versions for a blobless clone at once", async () => {
    const clone = cloneOf(repo, "--filter=blob:none");
    const before = fetchCount(clone);
    expect((await summariesOf(clone, "a.ts")).label).toHaveLength(12);
    expect(fetchCount(clone) - before).toBe(1);
  });

  it("says so when it gives up on a file that moved too often", async () => {
    const restless = new TestRepository({ "0.ts": total(0) });
    for (let n = 1; n <= 14; n++) restless.commit("Move it", { [`${n - 1}.ts`]: null, [`${n}.ts`]: total(0) });
    const { unknown, notices } = await historyOf(restless, "14.ts");
    expect(unknown).toContain("14.ts#total");
    expect(notices).toMatchObject([{ code: "partial-history", file: "14.ts" }]);
  });
});
