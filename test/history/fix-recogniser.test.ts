import { describe, expect, it } from "vitest";
import { recogniseFix } from "../../src/history/fix-recogniser.js";
import { findLandings } from "../../src/history/landings.js";

function recognise(message: string, paths = ["src/a.ts"], parents = ["first"]) {
  const [landing] = findLandings(new Map([["id", { id: "id", parents, time: 0, authorTime: 0, message }]]), "id");
  return recogniseFix(landing, paths);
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
    expect(recognise("Don't round twice")).toBeUndefined();
    expect(recognise("Don't round twice", ["src/a.ts", "test/a.test.ts"])).toBeDefined();
    expect(recognise("Round once", ["src/a.py", "changelog/12.bugfix.rst"])).toBeDefined();
    expect(recognise("Don't round twice", ["src/a.py", "changelog/12.feature.rst"])).toBeUndefined();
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
