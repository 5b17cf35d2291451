import { Comparison } from "../diff/comparison.js";
import { mayBreakCallers } from "../diff/may-break.js";
import { Codebase } from "../graph/codebase.js";
import type { Language } from "../languages/language.js";
import { languageOf } from "../languages/registry.js";
import { folderOf, foldersAbove } from "../languages/toolkit/folders.js";
import { groupBy, remember } from "../model/collections.js";
import type { Logger } from "../model/logger.js";
import { FileKinds } from "../source/file-kinds.js";
import type { SourceCache } from "../source/source-cache.js";
import type { Change } from "./change.js";
import { type ClassifiedFile, classifyFiles } from "./classify-files.js";

// Most files of a large repository are tests, and unless a change can break them only the nearest matter.
const MAX_TESTS_READ = 1200;
// A fixture comes after the tests at any depth beside it, and another project's tests after both.
const DISTANCE = { testFolder: 1, fixture: 50, otherFolder: 100 };

/** Reads the languages that the change touches, on both sides, and compares the changed files' symbols. */
export async function compareCode(
  change: Change,
  sources: SourceCache,
  logger: Logger,
): Promise<{ sorted: ClassifiedFile[]; comparison: Comparison }> {
  const kinds = new FileKinds(change.policy.settings);
  const paths = change.files.flatMap(({ path, previousPath = path }) => [path, previousPath]);
  const code = paths.filter((path) => ["source", "generated"].includes(kinds.of(path)) && kinds.isRead(path));
  const languages = [...new Set(code.flatMap((path) => languageOf(path) ?? []))];

  const compare = async (
    without: ReadonlySet<string>,
  ): Promise<{ sorted: ClassifiedFile[]; comparison: Comparison }> => {
    const [head, sorted] = await Promise.all([
      Codebase.open(change.head, sources, kinds, { languages, without }),
      classifyFiles(change, kinds, sources),
    ]);
    const base = await Codebase.open(change.mergeBase, sources, kinds, { languages, without });
    logger.progress("Comparing symbols");
    // A side that is not in its codebase has become another language, or moved among vendored files.
    const pairs = sorted
      .filter(({ kind, before }) => kind === "source" || (kind === "generated" && before))
      .map(({ before, after }) => ({
        before: before && base.file(before.path),
        after: after && head.file(after.path),
      }));
    return { sorted, comparison: new Comparison(base, head, pairs, change.files) };
  };

  const distant = distantTests(change, kinds, languages, paths);
  const compared = await compare(distant);
  return distant.size > 0 && mayBreakCallers(compared.comparison) ? compare(new Set()) : compared;
}

/** The test files past the limit, going by how many folders down they are from one that holds a changed file. */
function distantTests(change: Change, kinds: FileKinds, languages: Language[], changed: string[]): Set<string> {
  const isTest = (path: string): boolean =>
    languages.includes(languageOf(path) as Language) && kinds.of(path) === "test";
  const tests = [...change.head.files.keys()].filter(isTest);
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
