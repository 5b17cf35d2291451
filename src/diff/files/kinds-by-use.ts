import { pathsOf } from "../../git/changed-files.js";
import { loadFiles, withProductionUse } from "../../graph/codebase.js";
import type { Language } from "../../languages/language.js";
import { languageOf } from "../../languages/registry.js";
import { FileKinds } from "../../source/file-kinds.js";
import { usesTestFramework } from "../../source/kinds/test-code.js";
import type { SourceCache } from "../../source/source-cache.js";
import type { Change } from "../change.js";

/**
 * The kinds of file for one change. What is production code on either side is so on both.
 * A change of nothing but plain tests reads no other file.
 */
export async function kindsByUse(change: Change, sources: SourceCache): Promise<FileKinds> {
  const byPath = new FileKinds(change.policy.settings);
  const changed = change.files.flatMap(pathsOf);
  const code = [...new Set(changed)].filter((path) => languageOf(path));
  const doubtful = async (side: Change["head"]): Promise<string[]> => {
    const guessed = code.filter((path) => byPath.isGuess(path) && side.files.has(path));
    const files = await loadFiles(sources, side, guessed);
    return files.filter(({ source }) => !usesTestFramework(source.text)).map(({ path }) => path);
  };
  const [before, after] = await Promise.all([doubtful(change.mergeBase), doubtful(change.head)]);
  const production = code.filter((path) => byPath.of(path) === "source");
  const atHead = await withProductionUse(
    byPath,
    change.head,
    sources,
    languagesOf([...production, ...before, ...after]),
  );
  // The change may have taken away the last use of a file, or the file itself.
  const unsettled = languagesOf(before.filter((path) => !atHead.use.paths.has(path)));
  const atBase = await withProductionUse(byPath, change.mergeBase, sources, unsettled);
  return atHead.with([...atBase.use.paths], []);
}

function languagesOf(paths: readonly string[]): Language[] {
  return [...new Set(paths.flatMap((path) => languageOf(path) ?? []))];
}
