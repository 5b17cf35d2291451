import type { Snapshot } from "../../git/snapshot.js";
import type { Language } from "../../languages/language.js";
import { languageOf } from "../../languages/registry.js";
import { folderOf, foldersAbove } from "../../languages/toolkit/folders.js";
import { groupBy, remember } from "../../model/collections.js";
import type { FileKinds } from "../../source/file-kinds.js";

// Most files of a large repository are tests, and unless a change can break them only the nearest matter.
const MAX_TESTS_READ = 1200;
// A fixture comes after the tests at any depth beside it, and another project's tests after both.
const DISTANCE = { testFolder: 1, fixture: 50, otherFolder: 100 };

/** The test files past the limit, going by how many folders down they are from one that holds a changed file. */
export function distantTests(head: Snapshot, kinds: FileKinds, languages: Language[], changed: string[]): Set<string> {
  const isTest = (path: string): boolean =>
    languages.includes(languageOf(path) as Language) && kinds.of(path) === "test";
  const tests = [...head.files.keys()].filter(isTest);
  if (tests.length <= MAX_TESTS_READ) return new Set();
  const above = new Set(changed.flatMap((path) => foldersAbove(folderOf(path))));
  const distances = new Map<string, number>();
  const stepInto = (folder: string): number =>
    kinds.of(`${folder}/`) === "test" ? DISTANCE.testFolder : DISTANCE.otherFolder;
  const distanceOf = (folder: string): number =>
    above.has(folder) ? 0 : remember(distances, folder, () => distanceOf(folderOf(folder)) + stepInto(folder));
  const rankOf = (path: string): number =>
    distanceOf(folderOf(path)) + (languageOf(path)?.isTest(path) ? 0 : DISTANCE.fixture);
  const nearestFirst = [...groupBy(tests.sort(), rankOf)].sort(([a], [b]) => a - b);
  const distant = new Set(nearestFirst.flatMap(([, group]) => group).slice(MAX_TESTS_READ));
  for (const path of changed) distant.delete(path);
  return distant;
}
