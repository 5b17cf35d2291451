import { compareText } from "../model/collections.js";
import type { ChangedFile } from "../model/report.js";
import { exactRenames, type Renames, similarRenames } from "./renames.js";
import type { Snapshot } from "./snapshot.js";

/**
 * Sorted by path. A symlink or submodule that changed is listed although it is in neither snapshot's `files`,
 * and so is a file of which only the mode changed.
 */
export async function changedFiles(before: Snapshot, after: Snapshot): Promise<ChangedFile[]> {
  const renames = await findRenames(before, after);
  const renamedAway = new Set(renames.values());
  const changes: ChangedFile[] = [];
  for (const path of differingPaths(before, after)) {
    const previousPath = renames.get(path);
    if (previousPath !== undefined) changes.push({ path, previousPath, status: "renamed" });
    else if (holds(after, path) && renamedAway.has(path)) changes.push({ path, status: "added" });
    else if (holds(after, path)) changes.push({ path, status: holds(before, path) ? "modified" : "added" });
    else if (!renamedAway.has(path)) changes.push({ path, status: "removed" });
  }
  return changes.sort((a, b) => compareText(a.path, b.path));
}

/** Where a changed file is and where it was, which is the same path unless it moved. */
export function pathsOf({ path, previousPath = path }: Pick<ChangedFile, "path" | "previousPath">): string[] {
  return [path, previousPath];
}

function holds(snapshot: Snapshot, path: string): boolean {
  return snapshot.files.has(path) || snapshot.modes?.has(path) === true;
}

function differingPaths(before: Snapshot, after: Snapshot): Set<string> {
  const paths = new Set<string>();
  for (const table of ["files", "modes"] as const) {
    for (const [path, value] of after[table] ?? []) if (before[table]?.get(path) !== value) paths.add(path);
    for (const path of before[table]?.keys() ?? []) if (!after[table]?.has(path)) paths.add(path);
  }
  return paths;
}

function filesOnlyIn(snapshot: Snapshot, other: Snapshot): Map<string, string> {
  const files = new Map<string, string>();
  for (const [path, id] of snapshot.files) if (!other.files.has(path)) files.set(path, id);
  return files;
}

async function findRenames(before: Snapshot, after: Snapshot): Promise<Renames> {
  const removed = filesOnlyIn(before, after);
  const added = filesOnlyIn(after, before);
  const exact = exactRenames(removed, added);
  for (const [path, previousPath] of exact) {
    added.delete(path);
    removed.delete(previousPath);
  }
  if (removed.size === 0 || added.size === 0) return exact;
  const [sources, targets] = await Promise.all([before.read([...removed.keys()]), after.read([...added.keys()])]);
  return new Map([...exact, ...similarRenames(sources, targets)]);
}
