import { posix } from "node:path";
import { pathsOf } from "../../../git/changed-files.js";
import { groupBy } from "../../../model/collections.js";
import type { CheckContext } from "../../check.js";
import type { Migration } from "../operations.js";
import { databaseOf, folderOf, hasToolsName, nameOf, versionOf } from "../paths.js";
import type { MigrationDraft } from "../rules.js";
import { migrationFiles, migrationPaths, readAll } from "../snapshot-files.js";
import { countHeads } from "./graph.js";

// Prisma, Knex, TypeORM and Laravel record a migration's whole name, so two may share a number.
const RECORDS_NUMBER = /(?<!\/migration)\.(?:sql|go|rb|java|kt|exs)$/;
const DATE = /^\d{4}\.?\d\d?\.?\d\d?$/;

/** New migrations that claim the version or the parent of another, once the change is merged. */
export async function conflicts(added: readonly Migration[], context: CheckContext): Promise<MigrationDraft[]> {
  const judged = added.filter(({ runs, line, replaces }) => runs === "once" && line === undefined && !replaces?.length);
  const drafts: MigrationDraft[] = [];
  for (const [folder, own] of groupBy(judged, ({ file }) => folderOf(file))) {
    const isLinked = own.some(({ parents }) => parents);
    drafts.push(...(isLinked ? await sharedParents(own, folder, context) : sharedVersions(own, folder, context)));
  }
  return drafts;
}

/** Which side supplies a file of the folder once the change is merged. */
function sidesOf(folder: string, { change }: CheckContext) {
  const changed = new Set(change.files.flatMap(pathsOf));
  return {
    isInFolder: (path: string): boolean => folderOf(path) === folder,
    isFromBase: (path: string): boolean => folderOf(path) === folder && !changed.has(path),
    isFromHead: (path: string): boolean => folderOf(path) === folder && changed.has(path),
  };
}

function sharedVersions(own: readonly Migration[], folder: string, context: CheckContext): MigrationDraft[] {
  const { base, head } = context.change;
  const { isInFolder, isFromBase, isFromHead } = sidesOf(folder, context);
  const rivalOf = (path: string, paths: readonly string[]): string | undefined => {
    const [version, title] = [versionOf(path), titleOf(path)];
    if (version === undefined || !RECORDS_NUMBER.test(path)) return undefined;
    if (DATE.test(version) && !hasToolsName(path)) return undefined;
    return paths.find(
      (other) => versionOf(other) === version && titleOf(other) !== title && databaseOf(other) === databaseOf(path),
    );
  };
  const merged = [...migrationPaths(context, base, isFromBase), ...migrationPaths(context, head, isFromHead)];
  const byVersion = groupBy(merged, versionOf);
  const ownFiles = new Set(own.map(({ file }) => file));
  const found = own.flatMap(({ file }) => {
    const rival = rivalOf(file, byVersion.get(versionOf(file)) ?? []);
    return rival && isFirstOfPair(file, rival, ownFiles) ? { file, rival } : [];
  });
  if (found.length === 0) return [];
  // Where numbers are already shared, the project's tool does not mind.
  const atBase = groupBy(migrationPaths(context, base, isInFolder), versionOf).values();
  if ([...atBase].some((paths) => rivalOf(paths[0] as string, paths))) return [];
  const remedy = "Give it a version after the newest on the base branch.";
  return found.map(({ file, rival }) => conflict(file, rival, `version \`${versionOf(file)}\``, remedy, context));
}

/** `1_users.mysql.up.sql` and `1_users.postgres.up.sql` are one migration. */
const titleOf = (path: string): string => nameOf(path).replace(/(?:\.[a-z]\w*)+$/i, "");

const isFirstOfPair = (file: string, rival: string, ownFiles: ReadonlySet<string>): boolean =>
  rival < file || !ownFiles.has(rival);

async function sharedParents(
  own: readonly Migration[],
  folder: string,
  context: CheckContext,
): Promise<MigrationDraft[]> {
  const { base, head } = context.change;
  const { isInFolder, isFromBase, isFromHead } = sidesOf(folder, context);
  const files = [
    ...(await migrationFiles(context, base, isFromBase)),
    ...(await migrationFiles(context, head, isFromHead)),
  ];
  const ids = own.flatMap(({ id, parents = [] }) => [id, ...parents]);
  const near = await readAll(files.filter(({ source }) => ids.some((id) => source.text.includes(id))));
  const ownFiles = new Set(own.map(({ file }) => file));
  const found = own.flatMap(({ file, id, parents = [] }) => {
    const others = near.filter((other) => other.file !== file && isFirstOfPair(file, other.file, ownFiles));
    const twin = others.find((other) => other.id === id);
    if (twin) return { file, rival: twin.file, claim: `revision \`${id}\``, isCertain: true };
    const parent = parents.find((name) => others.some((other) => other.parents?.includes(name)));
    const rival = others.find((other) => other.parents?.includes(parent as string));
    return rival ? { file, rival: rival.file, claim: `the parent \`${parent}\``, isCertain: false } : [];
  });
  if (found.length === 0) return [];
  // A merge migration may join the two again.
  const headsAtBase = countHeads(await readAll(await migrationFiles(context, base, isInFolder)));
  const forks = countHeads(await readAll(files)) > Math.max(1, headsAtBase);
  const remedy = "Make it follow the newest migration on the base branch, or add a merge migration.";
  return found.flatMap(({ file, rival, claim, isCertain }) =>
    forks || isCertain ? conflict(file, rival, claim, remedy, context) : [],
  );
}

function conflict(
  file: string,
  rival: string,
  claim: string,
  remedy: string,
  { change }: CheckContext,
): MigrationDraft {
  const hasLanded = !change.head.files.has(rival);
  return {
    rule: "conflict",
    about: file,
    message: `\`${posix.basename(file)}\` and \`${posix.basename(rival)}\`${hasLanded ? ", on the base branch," : ""} both claim ${claim}.`,
    remedy,
    file,
    line: 1,
    evidence: [{ file: rival, ...(hasLanded && { at: "base" }), text: `Claims ${claim}.` }],
  };
}
