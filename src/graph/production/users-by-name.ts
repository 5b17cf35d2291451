import { languageOf } from "../../languages/registry.js";
import { usesTestFramework } from "../../source/kinds/test-code.js";
import type { SourceFile } from "../../source/source-file.js";
import type { LanguageProject } from "../language-project.js";
import { UseSearch } from "../search/use-search.js";
import { TESTS_OF_WHOLE_REPOSITORY } from "./importers.js";

// A search by name parses the file, so it is kept for the few that lie among the product's own.
const MAX_SEARCHED = 200;
const PROGRAM = /\b(?:int|void)\s+[mM]ain\s*\(/;

type UserTest = (user: SourceFile) => boolean;

/** Whether one of the files that count uses a file. */
type IsUsedBy = (counts: UserTest) => boolean;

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
  return new Map(candidates.map(({ file, users }) => [file.path, (counts) => isUsed(file, users, counts, search)]));
}

/** Whether a user that counts names a top-level definition of the file, where that name can mean nothing else. */
function isUsed(file: SourceFile, users: readonly SourceFile[], counts: UserTest, search: UseSearch): boolean {
  if (users.length === 0) return false;
  const symbols = file.symbols.filter(({ isTopLevel, kind }) => isTopLevel && kind !== "module");
  const usesIt = (user: SourceFile): boolean => {
    const named = symbols.filter(({ name }) => search.project.mentions(user.path, name));
    const uses = named.length > 0 && counts(user) ? named.flatMap((it) => search.usesIn(user, it.name, it)) : [];
    return uses.some(({ reference }) =>
      search.resolve(user, reference).targets.every(({ entity }) => entity.file === file),
    );
  };
  // One user settles it, so the quickest to parse are tried first.
  return users.toSorted((a, b) => a.source.size - b.source.size).some(usesIt);
}
