import type { Snapshot } from "../../git/snapshot.js";
import { loadFiles } from "../../graph/codebase.js";
import type { SourceFile } from "../../source/source-file.js";
import type { CheckContext } from "../check.js";
import type { Migration } from "./operations.js";
import { compareMigrationPaths, isOwnMigration } from "./paths.js";
import { readMigrations } from "./read-migrations.js";

/** The paths in a snapshot that pass the test and may be migrations, in order. */
export function migrationPaths(
  { files }: CheckContext,
  snapshot: Snapshot,
  wanted: (path: string) => boolean,
): string[] {
  const paths = [...snapshot.files.keys()].filter((path) => isOwnMigration(path, files.kinds) && wanted(path));
  return paths.sort(compareMigrationPaths);
}

export function migrationFiles(
  context: CheckContext,
  snapshot: Snapshot,
  wanted: (path: string) => boolean,
): Promise<SourceFile[]> {
  return loadFiles(context.sources, snapshot, migrationPaths(context, snapshot, wanted));
}

export async function readAll(files: readonly SourceFile[]): Promise<Migration[]> {
  return (await Promise.all(files.map(readMigrations))).flat();
}
