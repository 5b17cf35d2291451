import { describe, expect, it } from "vitest";
import { recogniseFix } from "../../src/history/fixes/fix-recogniser.js";
import { findLandings } from "../../src/history/log/landings.js";

const edited = (paths: string[]) => paths.map((path) => ({ path, before: "old", after: "new" }));

function recognise(message: string, paths = ["src/a.ts"], parents = ["first"]) {
  const [landing] = findLandings(new Map([["id", { id: "id", parents, time: 0, authorTime: 0, message }]]), "id");
  return recogniseFix(landing, edited(paths));
}

/** The landing of the commit `work` in the history behind `tip`. */
function landingIn(history: [id: string, parents: string[], message: string][]) {
  const commits = history.map(([id, parents, message]) => ({ id, parents, time: 0, authorTime: 0, message }));
  const landings = findLandings(new Map(commits.map((commit) => [commit.id, commit])), "tip");
  return landings.filter(({ commit }) => commit.id === "work")[0];
}

const merged = (message: string) => recognise(message, undefined, ["first", "second"]);

describe("recognising a fix", () => {
  it.each([
    "fix: handle an empty list",
    "fix(router)!: match the root (#12)",
    "fix(build): keep the manifest",
    "fix:crash",
    "Fix formatting of negative amounts",
    "Fix comment parsing",
    "Fix typo that caused a crash",
    "Fixed #123 -- Made the query stable.",
    "Fixed #123 -- Added missing null check.",
    "BUG: mean of an empty array",
    "[BUGFIX] Wrong total",
    "PAY-7: Fix rounding",
    "PAY-7 fix rounding",
    "[PAY-7] Fixes rounding",
    "hotfix: totals",
    "Hotfix for the login loop",
    "🐛 Totals were rounded twice",
    "net/http: fix a leak",
    "Guard against empty embeddings",
    "Prevent double billing",
    "Resolve race condition in the pool",
    "Rounding fix",
    "Round once\n\nFixes #12",
    "Merge commit from fork",
    "chore(pool): prevent a panic on close",
    "Fix #12: keep the order of keys",
    "Avoid a crash on large allocations",
    "Fix crash in skipped tests",
    "Fix discovery of nested tests",
    "Fix performance regression in sorting",
    "Don't round twice",
    "Totals should not include refunds",
    "storage: filesystem, close the pack after a failed read",
    "Round once (fixes #12)",
    "Propagating cancellation while the call waits",
    "Throw when a name is written outside an object",
    "Handle a missing header",
    "fix: show the error message when a login fails",
    "Fix totals in review page",
    "Keep refunds\n\nPreviously a refund was not counted.",
  ])("takes %j for a fix", (message) => {
    expect(recognise(message)?.type).toBe("fix");
  });

  it.each([
    "Add prefix option",
    "update fixtures",
    "fix typo",
    "fix(auth): typo (#3)",
    "fix lint",
    "fix: lint errors",
    "fix(docs): an example",
    "fix(i18n): mark the buttons for translation",
    "Fix formatting",
    "Fix failing tests",
    "fix mypy findings",
    "feat: search by tag, closes #12",
    "feat: search by tag\n\n* fix review remarks\n\nFixes #12",
    "Add search by tag\n\nFixes #12",
    "Fixed #123 -- Added support for tags.",
    "Use a fixed-size buffer",
    "Add crash reporting",
    "Debug logging for suffixes",
    "chore: fix the build",
    "chore: add crash reporting",
    "Fix #12 - Add a tags option",
    "Fix the parser tests on Windows",
    "Fix docs of the parser",
    "Comment fix",
    "fix: remove unused import",
    "Drop Node 16 support\n\nFixes #12",
    "Make sorting faster\n\nFixes #12",
    "Search by tag\n\n* Search by tag\n\n* Revert it\n\nThis reverts commit abc.",
    "fix(refactor): use the built-in module",
    "fix: replace deprecated trimRight",
    "Fix deprecation warnings",
    "Improve the error message when the file is missing",
    "Add an option to skip empty lines",
    "Avoid allocations in the parser",
    "Lock.acquire takes a context",
    "storage: filesystem, add a cache",
    "Update models.py",
    "Remove legacy parser",
    "Add restore command",
    "Add back button",
    "Add missing types",
    "Reset password page",
    "Cancel subscription endpoint",
    "Close account when the trial ends",
    "Expand the import (fixes #12)",
    "♻️ Handle failed payments in one place",
    "Fix type annotations",
    "Fix the error message for unknown flags",
    "fix misleading parse error",
    "Fix review comments",
    "fix(ui): button styling",
    "Fix: bump version.py to 3.0.0",
    "Fix npm deps",
    "fix: run go fix",
    "fix(icons): correct the log messages",
    "Consolidate the menus and fix a flash",
    "Fix issues mentioned in review",
    "Fix comment indentation",
    "Prefill the form if the address is already known",
    "Handle webhooks from the bank",
    "Empty state for the inbox",
    "win: fix -Wunused-function warning",
    "Fix warning: comparison of signed and unsigned",
    "Fix compiler error",
    "Fix a syntax error in a code comment",
    "Fix the totals example",
    "Remove incorrect comments about rounding",
    "Remove workaround for a kernel bug",
    "Remove thread-fixes.c",
    "Mention that null is allowed",
    "Skip the copy for speed\n\nFixes #12\n\nThis is faster.",
    'Revert "fix typo"',
    'Revert "Revert "Round once""',
    "",
  ])("does not take %j for one", (message) => {
    expect(recognise(message)).toBeUndefined();
  });

  it.each(['Revert "feat: cache totals"', "revert: cache totals", "Roll back the cache"])(
    "takes %j for a revert",
    (message) => {
      expect(recognise(message)?.type).toBe("revert");
    },
  );

  it("lets the files decide when the title is unclear", () => {
    const two = ["src/a.ts", "src/b.ts"];
    expect(recognise("Keep empty rows", two)).toBeDefined();
    for (const more of [["docs/order.md"], ["package.json"], ["src/c.ts", "src/d.ts"]]) {
      expect(recognise("Keep empty rows", [...two, ...more]), more[0]).toBeUndefined();
    }
    expect(recognise("Round once", ["src/a.py", "changelog/12.bugfix.rst"])).toBeDefined();
    expect(recognise("Don't round twice", ["src/a.py", "changelog/12.feature.rst"])).toBeUndefined();
  });

  it("does not take a feature for a fix for all that comes with it", () => {
    const paths = ["src/a.ts", "test/a.test.ts", "CHANGELOG.md"];
    for (const title of [
      "Add search by tag\n\nFixes #12",
      "Fixed #12 -- Added a tag lookup.",
      "Search by tag, closes #12",
      "Reset password page",
      "Cancel subscription endpoint",
      "Handle webhooks from the bank",
    ]) {
      expect(recognise(title, paths), title).toBeUndefined();
    }
  });

  it("reads a failure that the description tells of", () => {
    expect(recognise("Keep the order\n\nAn empty list would throw.")).toBeDefined();
    expect(recognise("Keep the order\n\nThis is shorter.")).toBeUndefined();
  });

  it("takes an addition for a fix only when the project files it as one", () => {
    expect(recognise("Allow integers", ["src/a.py", "changelog/12.bugfix.rst"])).toBeDefined();
    expect(recognise("Allow integers", ["src/a.py", "news/12.bugfix.rst", "news/13.feature.rst"])).toBeUndefined();
  });

  it("counts only code that ships", () => {
    expect(recognise("fix: totals", ["examples/app.py", "docs/conf.py", "vite.config.ts"])).toBeUndefined();
    expect(recognise("fix: totals", ["src/main/java/com/example/Totals.java"])).toBeDefined();
    expect(
      recognise("Fix the install", ["docker/slim.Dockerfile", "Containerfile.dev", "bin/setup.sh"]),
    ).toBeUndefined();
    expect(recognise("Fix the install", ["bin/setup.sh"])).toBeDefined();
    expect(recognise("Fix the menu", ["dockerfile", "src/languages/de-DE.js", "ui/dark.css.ts"])).toBeUndefined();
    expect(recognise("Fix the parser", ["src/languages/go.ts"])).toBeDefined();
    expect(recognise("Fix the install", ["Dockerfile", "src/Dockerfile.ts"])).toBeDefined();
  });

  it.each([
    ["#40", "#9000", undefined],
    ["#8900", "#9000", "#8900"],
    ["#2", "#40", "#2"],
  ])("tells whether %s, merged by %s, is a fork's number", (own, outer, reference) => {
    const landing = landingIn([
      ["tip", ["root", "work"], `Take in the rewrite (${outer})`],
      ["work", ["root"], `fix: totals (${own})`],
    ]);
    expect(recogniseFix(landing, edited(["src/a.ts"]))).toMatchObject({ type: "fix" });
    expect(recogniseFix(landing, edited(["src/a.ts"]))?.reference).toBe(reference);
  });

  it("keeps the number of an old issue that the fix closes", () => {
    const landing = landingIn([
      ["tip", ["root", "work"], "Take in the rewrite (#9000)"],
      ["work", ["root"], "fix: totals (#40)\n\nFixes #40"],
    ]);
    expect(recogniseFix(landing, edited(["src/a.ts"]))?.reference).toBe("#40");
  });

  it("follows a maintenance branch into the topic branches that it merged", () => {
    const onBranch = (branch: string) =>
      landingIn([
        ["tip", ["root", "inner"], `Merge branch '${branch}'`],
        ["inner", ["root", "work"], "Merge branch 'rounding'"],
        ["work", ["root"], "Round once"],
      ]);
    expect(recogniseFix(onBranch("2.3.x"), edited(["src/a.py", "CHANGES.rst"]))).toBeDefined();
    expect(recogniseFix(onBranch("2.3.x"), edited(["src/a.py", "CHANGES.rst", "pyproject.toml"]))).toBeUndefined();
    expect(recogniseFix(onBranch("develop"), edited(["src/a.py", "CHANGES.rst"]))).toBeUndefined();
  });

  it("leaves out fixes to no code, and sweeps", () => {
    const many = (folder: string) => Array.from({ length: 31 }, (_, n) => `${folder}/${n}.ts`);
    expect(recognise("fix: totals", ["README.md", "test/a.test.ts", ".github/workflows/ci.yml"])).toBeUndefined();
    expect(recognise("fix: totals", many("src"))).toBeUndefined();
    expect(recognise("fix: totals", ["src/a.ts", ...many("test")])).toBeDefined();
  });

  it.each([
    ["Merge pull request #5 from org/topic\n\nFix totals", "#5"],
    ["Merge branch 'topic' into 'main'\n\nFix totals\n\nSee merge request org/app!5", "!5"],
    ["Merged in topic (pull request #5)\n\nFix totals", "#5"],
    ["Merged PR 5: Fix totals", "#5"],
  ])("reads the title inside %j", (message, reference) => {
    expect(merged(message)).toMatchObject({ summary: "Fix totals", reference });
  });

  it("goes by the branch when a merge has no title", () => {
    expect(merged("Merge branch 'hotfix/PAY-7-totals'")).toMatchObject({ type: "fix", reference: "PAY-7" });
    expect(merged("Merge branch 'prefix-option'")).toBeUndefined();
  });

  it.each([
    ["fix: TypeError for #3 (#12)", { reference: "#12", errorType: "TypeError" }],
    [
      "Fix totals\n\nIt threw a java.lang.NullPointerException.\nCloses #4",
      { reference: "#4", errorType: "NullPointerException" },
    ],
    ["PAY-7: fix panic in handleError", { reference: "PAY-7", errorType: "panic" }],
    ["Fix UTF-8 names", { reference: undefined, errorType: undefined }],
  ])("finds the reference and the error in %j", (message, expected) => {
    const fix = recognise(message);
    expect({ reference: fix?.reference, errorType: fix?.errorType }).toEqual(expected);
  });
});
