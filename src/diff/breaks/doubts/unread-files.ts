import { posix } from "node:path";
import ignore from "ignore";
import { loadFiles } from "../../../graph/codebase.js";
import { folderOf } from "../../../languages/toolkit/folders.js";
import { groupBy, remember } from "../../../model/collections.js";
import type { ChangedFile } from "../../../model/report.js";
import type { FileKinds } from "../../../source/file-kinds.js";
import type { SourceCache } from "../../../source/source-cache.js";
import type { Change } from "../../change.js";
import { type FileDiff, readFileDiffs } from "../../files/file-diff.js";

const SUPPLIES_NOTHING = /\.(?:mdx?|rst|adoc|po|svg|lock|sum|snap)$|-lock\.\w+$|(?:^|\/)(?:CHANGE|NEWS|README)[^/]*$/i;

// Files from which a build writes source, and languages that link with one that is read.
const STANDS_FOR_SOURCE =
  /\.(?:in|cmake|tmpl|template|templ|j2|tt|proto|thrift|fbs|[yl]{1,2}|g4|peg\w*|lalrpop|rl|res?|coffee|civet|pyx|so|pyd|node|kt|groovy|scala|cpp|cc|cxx|mm?|s|asm|razor|xaml|resx|vb|fs)$/i;

/** What the rest of the repository says about where a name may come from. It is read only when something breaks. */
export interface Surroundings {
  change: Change;
  /** The changed files that could supply a name. */
  edits: readonly FileDiff<ChangedFile>[];
  /** Those of the edits that pass a test, which is run once for each `key`, however many breaks ask. */
  editsWhere(key: unknown, test: (edit: FileDiff) => boolean): readonly FileDiff[];
  /** The files that are not read, and that the build may turn into the module of this name. */
  standInsFor(stem: string): readonly string[];
  isIgnoredByGit(path: string): boolean;
  /** False for vendored code and build output. */
  isRead(path: string): boolean;
}

export async function readSurroundings(change: Change, kinds: FileKinds, sources: SourceCache): Promise<Surroundings> {
  const { head } = change;
  const maySupply = ({ path, status }: ChangedFile): boolean =>
    status !== "removed" && kinds.of(path) !== "test" && !SUPPLIES_NOTHING.test(path);
  const ignoreFiles = [...head.files.keys()].filter((path) => posix.basename(path) === ".gitignore");
  const lists = (await loadFiles(sources, head, ignoreFiles)).map(({ path, source }) => ({
    folder: folderOf(path),
    patterns: ignore({ allowRelativePaths: true }).add(source.text),
  }));
  const edits = await readFileDiffs(change, change.files.filter(maySupply), sources);
  const selections = new Map<unknown, FileDiff[]>();
  const standIns = groupBy([...head.files.keys()].filter(standsForSource), stemOf);
  return {
    change,
    edits,
    editsWhere: (key, test) => remember(selections, key, () => edits.filter(test)),
    standInsFor: (stem) => standIns.get(stem) ?? [],
    isRead: (path) => kinds.isRead(path),
    isIgnoredByGit: (path) =>
      lists.some(({ folder, patterns }) =>
        folder === ""
          ? patterns.ignores(path)
          : path.startsWith(`${folder}/`) && patterns.ignores(path.slice(folder.length + 1)),
      ),
  };
}

/** The name by which a module is imported: `order` for `order_pb2.py`, `cart` for `cart/index.ts`. */
export function stemOf(path: string): string {
  const stem = (posix.basename(path).split(".")[0] as string).replace(/_(?:pb2?(?:_grpc)?|templ)$/, "");
  return /^(?:index|__init__|mod)$/.test(stem) ? posix.basename(folderOf(path)) : stem;
}

export function standsForSource(path: string): boolean {
  return STANDS_FOR_SOURCE.test(path);
}

/** The lines that a file gained. One in which only a version number differs is not new. */
export function gainedLines({ before, after }: FileDiff): string[] {
  const withoutNumbers = (line: string): string => line.replace(/\d+/g, "").trim();
  const known = new Set(before?.source.text.split("\n").map(withoutNumbers));
  return after?.source.text.split("\n").filter((line) => !known.has(withoutNumbers(line))) ?? [];
}
