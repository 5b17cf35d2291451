import { folderOf } from "../../languages/toolkit/folders.js";
import { groupBy, sortedUnique } from "../../model/collections.js";
import type { ChangedFile } from "../../model/report.js";
import type { Declarations, Dependency } from "./declarations.js";
import type { Pinned } from "./ecosystem.js";

/** One manifest's dependency that is added, removed or moved to another version or source. */
export interface DependencyEdit {
  before: Dependency | undefined;
  after: Dependency | undefined;
}

export function isUnder(path: string, file: string): boolean {
  return folderOf(file) === "" || path.startsWith(`${folderOf(file)}/`);
}

export function dependencyEdits(
  base: Declarations,
  head: Declarations,
  changed: readonly ChangedFile[],
): DependencyEdit[] {
  const newPaths = new Map(changed.map(({ path, previousPath = path }) => [previousPath, path]));
  const isRead = ({ file }: Dependency): boolean => !base.unreadable.has(file) && !head.unreadable.has(file);
  const [old, now] = [
    groupBy(base.dependencies.filter(isRead), ({ file, id }) => `${newPaths.get(file) ?? file} ${id}`),
    groupBy(head.dependencies.filter(isRead), ({ file, id }) => `${file} ${id}`),
  ];
  return sortedUnique([...old.keys(), ...now.keys()])
    .map((key) => withLockedVersions(mainOf(old.get(key)), mainOf(now.get(key)), base, head))
    .filter(({ before, after }) => before?.version !== after?.version || before?.source !== after?.source);
}

/** A manifest may list a package twice, as when it manages the version in one place and uses it in another. */
function mainOf(entries: readonly Dependency[] = []): Dependency | undefined {
  return (
    entries.find(({ production, version }) => production && version) ??
    entries.find(({ version }) => version) ??
    entries[0]
  );
}

/** What is installed is the lock file's version, which can take a major step inside a range such as `>=1`. */
function withLockedVersions(
  before: Dependency | undefined,
  after: Dependency | undefined,
  base: Declarations,
  head: Declarations,
): DependencyEdit {
  const lock = after && [...head.locks.keys()].find((path) => isUnder(after.file, path));
  const [from, to] = [base, head].map(({ locks }) => versionsOf(locks.get(lock ?? "")?.get(after?.id ?? "")));
  const isPinned = from?.length === 1 && to?.length === 1 && from[0] !== to[0];
  if (!before || !after || !isPinned) return { before, after };
  return { before: { ...before, version: from[0] as string }, after: { ...after, version: to[0] as string } };
}

/** The packages whose versions differ in the changed lock files. */
export function relocked(base: Declarations, head: Declarations): { name: string; file: string }[] {
  return [...head.locks].flatMap(([file, packages]) => {
    const old = base.locks.get(file);
    const differs = ([id, pinned]: [string, Pinned[]]): boolean =>
      versionsOf(old?.get(id)).join() !== versionsOf(pinned).join();
    return [...packages].filter(differs).map(([name]) => ({ name, file }));
  });
}

function versionsOf(pinned: readonly Pinned[] = []): string[] {
  return sortedUnique(pinned.map(({ version }) => version));
}
