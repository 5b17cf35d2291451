import type { Migration } from "../operations.js";
import { compareMigrationPaths } from "../paths.js";

/** By their names, but each after its parents. */
export function inRunningOrder(migrations: readonly Migration[]): Migration[] {
  const byId = new Map(migrations.map((migration) => [migration.id, migration]));
  const seen = new Set<Migration>();
  const ordered: Migration[] = [];
  const visit = (migration: Migration | undefined): void => {
    if (!migration || seen.has(migration)) return;
    seen.add(migration);
    for (const parent of migration.parents ?? []) visit(byId.get(parent));
    ordered.push(migration);
  };
  for (const migration of migrations.toSorted((a, b) => compareMigrationPaths(a.file, b.file))) visit(migration);
  return ordered;
}

/** How many nothing follows. A squash stands for those that it replaces. */
export function countHeads(migrations: readonly Migration[]): number {
  const linked = migrations.filter(({ parents }) => parents !== undefined);
  const squashOf = new Map(linked.flatMap(({ id, replaces = [] }) => replaces.map((old) => [old, id])));
  const live = linked.filter(({ id }) => !squashOf.has(id));
  const followed = new Set(live.flatMap(({ parents = [] }) => parents.map((id) => squashOf.get(id) ?? id)));
  return live.filter(({ id }) => !followed.has(id)).length;
}
