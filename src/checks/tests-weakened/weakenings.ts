import { groupBy, remember } from "../../model/collections.js";
import { FILLER } from "./conventions.js";
import type { TestCase } from "./test-cases.js";

// Two tests that share this much of their words are one test under a new title.
const SAME_TEST = 0.6;
// Bounds the comparisons when a whole suite is rewritten.
const MAX_PAIRS = 1_000_000;

export interface Weakening {
  rule: "deleted" | "replaced" | "skipped" | "no-assertions" | "focused";
  /** As it was for `deleted` and `replaced`, and otherwise as it is. */
  test: TestCase;
}

/** Compares the tests of all changed files at once, so that a test which moves is no loss. */
export function weakenings(before: readonly TestCase[], after: readonly TestCase[]): Weakening[] {
  const successors = pairTests(before, after);
  const known = new Set(successors.values());
  const focused = after.filter((test) => test.focused && !known.has(test));
  const isReplaced = replacementFinder(before, after);
  const changed = before.flatMap((old): Weakening[] => {
    const test = successors.get(old);
    if (!test) return old.isSuite || old.skipped ? [] : [{ rule: isReplaced(old) ? "replaced" : "deleted", test: old }];
    if (test.focused && !old.focused) return [{ rule: "focused", test }];
    if (test.skipped) return old.skipped ? [] : [{ rule: "skipped", test }];
    // With a new name in it, the assertions may have moved into a helper.
    const isGutted = !test.isSuite && old.asserts && !test.asserts && !gainsName(old, test);
    return isGutted ? [{ rule: "no-assertions", test }] : [];
  });
  return [...changed, ...focused.map((test): Weakening => ({ rule: "focused", test }))];
}

/** Tells whether a lost test's file has as many working tests as before, and a new one calls something that it called. */
function replacementFinder(before: readonly TestCase[], after: readonly TestCase[]): (lost: TestCase) => boolean {
  const working = (tests: readonly TestCase[]): Map<string, TestCase[]> =>
    groupBy(
      tests.filter(({ isSuite, skipped, asserts }) => asserts && !isSuite && !skipped),
      ({ file }) => file,
    );
  const [had, has] = [working(before), working(after)];
  const newCalls = new Map<string, Set<string>>();
  const newCallsIn = (file: string): Set<string> => {
    const [old, now] = [had.get(file) ?? [], has.get(file) ?? []];
    const titles = new Set(old.map(({ title }) => title));
    const gained = now.length < old.length ? [] : now.filter(({ title }) => !titles.has(title));
    return new Set(gained.flatMap((test) => test.calls()));
  };
  return (lost) => {
    const called = remember(newCalls, lost.file, () => newCallsIn(lost.file));
    return called.size > 0 && lost.calls().some((name) => called.has(name));
  };
}

function gainsName(old: TestCase, test: TestCase): boolean {
  return [...test.words].some((word) => /^[a-z_]\w{2,}$/i.test(word) && !FILLER.test(word) && !old.words.has(word));
}

/** By title in the same file, then by title anywhere, then by code. */
function pairTests(before: readonly TestCase[], after: readonly TestCase[]): Map<TestCase, TestCase> {
  const successors = new Map<TestCase, TestCase>();
  const unpaired = new Set(after);
  const pair = (old: TestCase, test: TestCase | undefined): void => {
    if (test && unpaired.delete(test)) successors.set(old, test);
  };
  const lost = (): TestCase[] => before.filter((old) => !successors.has(old));
  for (const keyOf of [(test: TestCase) => `${test.file} ${test.title}`, (test: TestCase) => test.title]) {
    const namesakes = groupBy(unpaired, keyOf);
    for (const old of lost()) pair(old, namesakes.get(keyOf(old))?.shift());
  }
  const rewritten = lost().filter(({ isSuite }) => !isSuite);
  const isAffordable = rewritten.length * unpaired.size <= MAX_PAIRS;
  for (const old of rewritten) {
    const candidates = [...unpaired].filter(({ isSuite }) => !isSuite);
    const alike = candidates.find((test) => !isAffordable || sharedWords(old, test) >= SAME_TEST);
    // Several tests may become one with a table, so the same successor can serve again.
    const successor = alike ?? firstPartOf(old, candidates);
    if (successor) successors.set(old, successor);
  }
  return successors;
}

/** One test may become several in its file, which have its words between them. */
function firstPartOf(old: TestCase, candidates: readonly TestCase[]): TestCase | undefined {
  const parts = candidates.filter(({ file, asserts, skipped }) => file === old.file && asserts && !skipped);
  const words = new Set(parts.flatMap((part) => [...part.words]));
  return sharedWords(old, { words }) >= SAME_TEST ? parts[0] : undefined;
}

function sharedWords(old: TestCase, test: Pick<TestCase, "words">): number {
  return [...old.words].filter((word) => test.words.has(word)).length / Math.max(1, old.words.size);
}
