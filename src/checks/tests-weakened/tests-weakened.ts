import type { ClassifiedFile } from "../../diff/files/classify-files.js";
import type { FileDiff } from "../../diff/files/file-diff.js";
import { languageOf } from "../../languages/registry.js";
import { groupBy } from "../../model/collections.js";
import { counted, listNames } from "../../model/text.js";
import type { SourceFile } from "../../source/source-file.js";
import { Word } from "../../source/word-index.js";
import { type CheckContext, type Draft, defineCheck } from "../check.js";
import { TELLING_LINE } from "./conventions.js";
import { editedTestsOf, type Sides } from "./edited-tests.js";
import { type TestCase, testCasesIn } from "./test-cases.js";
import { type Weakening, weakenings } from "./weakenings.js";

type RuleId = Weakening["rule"];

const WORDING: Record<RuleId, (titles: string, tests: string) => Pick<Draft, "message" | "remedy">> = {
  deleted: (titles, tests) => ({ message: `Deletes ${tests} of code that stays: ${titles}.` }),
  replaced: (titles) => ({ message: `New tests take the place of ${titles}.` }),
  skipped: (titles) => ({ message: `Skips ${titles}, which ran before.`, remedy: "Mend it, or say why it may rest." }),
  "no-assertions": (titles) => ({ message: `Leaves ${titles} without an assertion.` }),
  focused: (titles) => ({
    message: `Runs only ${titles}, and none of the file's other tests.`,
    remedy: "Remove the focus.",
  }),
};

export const testsWeakened = defineCheck<RuleId>({
  id: "tests-weakened",
  rules: {
    deleted: {
      level: "medium",
      title: "tests are deleted",
      description:
        "A test is deleted while the code that it uses stays. One that moved, was renamed or was split is not.",
    },
    replaced: {
      level: "low",
      title: "tests are replaced",
      description: "The same, where its file keeps as many tests, and a new one calls the same code.",
    },
    skipped: { level: "medium", title: "tests are skipped", description: "A test that ran is now always skipped." },
    "no-assertions": {
      level: "medium",
      title: "a test asserts nothing",
      description: "A test loses its last assertion.",
    },
    focused: { level: "medium", title: "other tests do not run", description: "A test gains `.only` or the like." },
  },
  concerns: (context) => context.files.inside.some((file) => mayHoldTests(file, context)),
  async run(context) {
    const edited = await context.diff.read(context.files.inside.filter((file) => mayHoldTests(file, context)));
    const weakeningsIn = (files: readonly Sides[]): Weakening[] => {
      const casesIn = (file: SourceFile | undefined): TestCase[] =>
        file ? testCasesIn(file, context.files.kinds.of(file.path) === "test") : [];
      return weakenings(
        files.flatMap(({ before }) => casesIn(before)),
        files.flatMap(({ after }) => casesIn(after)),
      );
    };
    // Most edits weaken nothing, which the edited tests alone show.
    if (weakeningsIn(edited.filter(mayWeaken).map(editedTestsOf).filter(stillParses)).length === 0) return [];
    const parsed = edited.filter(stillParses);
    const found = weakeningsIn(parsed);
    const wentWithItsCode = goneCodeFinder(context, parsed);
    const standing = found.filter(({ rule, test }) => !isLoss(rule) || !wentWithItsCode(test));
    return [...groupBy(standing, ({ rule, test }) => `${rule} ${test.file}`).values()].map(findingFor);
  },
});

function isLoss(rule: RuleId): boolean {
  return rule === "deleted" || rule === "replaced";
}

function mayHoldTests({ path, previousPath = path, before }: ClassifiedFile, { files }: CheckContext): boolean {
  const isTestFile =
    languageOf(previousPath) !== undefined && [path, previousPath].some((at) => files.kinds.of(at) === "test");
  return isTestFile || (before?.entities.some(({ isTest }) => isTest) ?? false);
}

function mayWeaken({ file, hunks }: FileDiff): boolean {
  const tells = (side: "added" | "removed"): boolean =>
    hunks.some((hunk) => hunk[side].some(({ text }) => TELLING_LINE[side].test(text)));
  return file.status === "renamed" || tells("removed") || tells("added");
}

/** A file that no longer parses fails its own run, so its tests are not lost unseen. */
function stillParses({ after }: Sides): boolean {
  if (!after || !languageOf(after.path)) return true;
  after.source.keepTokens();
  return after.source.problem === undefined;
}

/** Tells whether a test names something that the change removes. For a deleted file, its imports and helpers count too. */
function goneCodeFinder({ symbols, files }: CheckContext, edited: readonly FileDiff[]): (test: TestCase) => boolean {
  const removed = symbols.filter(({ change }) => change === "removed");
  const names = new Set(removed.map(({ name }) => name));
  const paths = removed.filter(({ kind }) => kind === "route").map(({ name }) => name.replace(/^\S+ |[:{<[].*/g, ""));
  const stems = files.all
    .filter(({ status, kind }) => status === "removed" && kind !== "test")
    .map(({ path }) => stemOf(path));
  const orphaned = edited.filter(({ before, after }) => {
    const isNamed = (word: string): boolean => before?.source.words.has(new Word(word)) ?? false;
    return !after && (stems.includes(stemOf(before?.path ?? "")) || [...names].some(isNamed));
  });
  const orphanedPaths = new Set(orphaned.map(({ before }) => before?.path));
  const isGone = (word: string): boolean =>
    names.has(word) || paths.some((path) => path.length > 1 && word.includes(path));
  return (test) => orphanedPaths.has(test.file) || [...test.words].some(isGone);
}

/** `cart` for `cart.ts`, `test_cart.py` and `CartTests.cs`. */
function stemOf(path: string): string {
  return path
    .replace(/^.*\/|\..*$/g, "")
    .replace(/^test_|_?(?:tests?|spec)$/i, "")
    .toLowerCase();
}

function findingFor(group: readonly Weakening[]): Draft<RuleId> {
  const { rule, test } = group[0] as Weakening;
  const titles = listNames(group.map((each) => each.test.title.replaceAll("`", "'")));
  return {
    rule,
    about: test.file,
    ...WORDING[rule](titles, counted(group.length, "test")),
    file: test.file,
    line: test.line,
    ...(isLoss(rule) && { at: "mergeBase" }),
  };
}
