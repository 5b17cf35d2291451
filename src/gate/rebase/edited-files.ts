import type { Change } from "../../diff/change.js";
import { mergesInto, type Versions } from "../../git/merge.js";
import type { Snapshot } from "../../git/snapshot.js";
import { compareText } from "../../model/collections.js";

/** One entry of a tree at four commits: the earlier merge base, today's, the earlier head and today's. */
type Entry = Record<keyof Versions, string | undefined>;

/**
 * The paths at which today's head is not what git makes of the earlier head on today's merge base. There are none
 * after a clean rebase or "Update branch". Every byte and mode counts, and so does a conflict, since someone chose
 * how to resolve it.
 * @param scratch A folder for temporary files.
 */
export async function editedFiles(earlier: Change, current: Change, scratch: string): Promise<string[]> {
  const entryAt = entryReader(earlier, current);
  const snapshots = [earlier.mergeBase, earlier.head, current.mergeBase, current.head];
  const paths = new Set(snapshots.flatMap(({ files, modes }) => [...files.keys(), ...(modes?.keys() ?? [])]));
  const edited: string[] = [];
  const changedOnBothSides = new Map<string, Versions>();
  for (const path of paths) {
    const file = entryAt(path, "files");
    if (!isTrivialMerge(entryAt(path, "modes"))) edited.push(path);
    else if (isTrivialMerge(file)) continue;
    else if (needsLineMerge(file)) changedOnBothSides.set(path, file);
    else edited.push(path);
  }
  // In one batch, which a partial clone gets in one fetch.
  await current.repository.readBlobs([...changedOnBothSides.values()].flatMap(Object.values));
  for (const [path, versions] of changedOnBothSides) {
    if (!(await mergesInto(current.repository, versions, scratch))) edited.push(path);
  }
  return edited.sort(compareText);
}

/** Reads the base's side of a file that the pull request renames under its new name, as git's merge does. */
function entryReader(earlier: Change, current: Change): (path: string, table: "files" | "modes") => Entry {
  const bases = [earlier.mergeBase, current.mergeBase];
  const basePaths = new Map<string, string | undefined>();
  for (const { path, previousPath } of earlier.files) {
    if (previousPath === undefined) continue;
    if (!bases.every(({ files }) => files.has(previousPath) && !files.has(path))) continue;
    basePaths.set(path, previousPath).set(previousPath, undefined);
  }
  return (path, table) => {
    const basePath = basePaths.has(path) ? basePaths.get(path) : path;
    const inBase = (snapshot: Snapshot) => (basePath === undefined ? undefined : snapshot[table]?.get(basePath));
    return {
      ancestor: inBase(earlier.mergeBase),
      ours: inBase(current.mergeBase),
      theirs: earlier.head[table]?.get(path),
      result: current.head[table]?.get(path),
    };
  };
}

/** One side alone changed it, or both alike, and the result has that change. */
function isTrivialMerge({ ancestor, ours, theirs, result }: Entry): boolean {
  if (theirs === ancestor) return result === ours;
  return (ours === ancestor || ours === theirs) && result === theirs;
}

function needsLineMerge(entry: Entry): entry is Versions {
  const { ancestor, ours, theirs } = entry;
  return !Object.values(entry).includes(undefined) && new Set([ancestor, ours, theirs]).size === 3;
}
