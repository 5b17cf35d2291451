import { languageOf } from "../../languages/registry.js";
import { usesTestFramework } from "../../source/kinds/test-code.js";
import type { SourceFile } from "../../source/source-file.js";
import type { LanguageProject } from "../language-project.js";
import { UseSearch } from "../search/use-search.js";
import { TESTS_OF_WHOLE_REPOSITORY } from "./importers.js";

// A search by name parses the file, so it is kept for the few that lie among the product's own.
const MAX_SEARCHED = 200;
const PROGRAM = /\b(?:int|void)\s+[mM]ain\s*\(/;

/** Whether one of the files that count uses a file. It parses no more of them than it must, the smallest first. */
export type IsUsedBy = (counts: (user: SourceFile) => boolean) => boolean;

/**
 * For each of these paths that may be production code, who uses it without an import of the file.
 * @param open Makes a project of the production code and the given files.
 */
export async function usersByName(
  paths: readonly string[],
  load: (paths: readonly string[]) => Promise<SourceFile[]>,
  open: (files: readonly SourceFile[]) => LanguageProject,
): Promise<Map<string, IsUsedBy>> {
  const usableByName = paths.filter((path) => languageOf(path)?.production?.wordsOfUsers);
  if (usableByName.length === 0) return new Map();
  const nearby = await load(
    usableByName.filter((path) => !TESTS_OF_WHOLE_REPOSITORY.test(path)).slice(0, MAX_SEARCHED),
  );
  const files = nearby.filter(({ source }) => !usesTestFramework(source.text) && !PROGRAM.test(source.text));
  const search = new UseSearch(open(files));
  const { project } = search;
  const searched = new Set(files);
  const holding = (file: SourceFile): SourceFile[] => {
    const words = file.language?.production?.wordsOfUsers?.(file.path, file.source.text) ?? [];
    return project.files.filter((user) => user !== file && words.every((word) => project.mentions(user.path, word)));
  };
  const candidates = files.map((file) => ({ file, users: holding(file) }));
  // Unless the product may use one of them, their uses of each other say nothing.
  if (!candidates.some(({ users }) => users.some((user) => !searched.has(user)))) return new Map();
  return new Map(
    candidates.map(({ file, users }) => {
      const bySize = users.toSorted((a, b) => a.source.size - b.source.size);
      return [file.path, (counts) => bySize.some((user) => counts(user) && uses(user, file, search))];
    }),
  );
}

/** Whether it names a top-level definition of the file, where that name can mean nothing else. */
function uses(user: SourceFile, file: SourceFile, search: UseSearch): boolean {
  return file.symbols
    .filter(({ isTopLevel, kind, name }) => isTopLevel && kind !== "module" && search.project.mentions(user.path, name))
    .flatMap((symbol) => search.usesIn(user, symbol.name, symbol))
    .some(({ reference }) => search.resolve(user, reference).targets.every(({ entity }) => entity.file === file));
}
