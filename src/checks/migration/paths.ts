import { posix } from "node:path";
import { extensionOf } from "../../languages/registry.js";
import type { FileKinds } from "../../source/file-kinds.js";

const MIGRATION_FOLDER =
  /(?:^|[._-])(?:(?:db|schema|data)?migrat(?:e|ions?)|alembic|flyway|liquibase|changelogs?|changesets|drizzle|evolutions)(?:$|[._-])/i;
const DATABASE_FOLDER = /^(?:db|database|sql|ddl|schemas?|goose|dbmate|upgrades?|updates?|patches)$/i;
const CODE = /^\.(?:py|[cm]?[jt]s|go|java|kt|scala|groovy|cs|rb|php|rs|exs)$/;
const CHANGELOG = /^\.(?:xml|ya?ml|json)$/;

// `0042_tidy`, `V1_2__tidy`, `2026-01-31-tidy`, `1700000000000-Tidy`, `m260131_120000_tidy`, `Version20260131`.
const VERSIONED =
  /^(?:[vb]\d+(?:[._]\d+)*(?=__)|(?:v|m|version|migration)?[_-]?\d+(?:[._-]\d+(?![a-z\d]))*)(?![a-z\d])/i;
const FLYWAY = /^(?:[VB]\d+(?:[._]\d+)*|R)__/;
const WAY_DOWN =
  /(?:^|[._/-])(?:down|undo|rollback)\.sql$|\/(?:down|downgrades?|revert|rollbacks?|verify)\/|\/U\d[\d._]*__[^/]*$/i;
const WHOLE_SCHEMA = /^(?:latest|schema|structure|dump|snapshot)\b|[._-](?:latest|dump)\.sql$/i;
const SAMPLE_DATA = /(?:^|\/)(?:seeds?|seeders|fixtures|queries)[/.]/i;
// Files that a tool generates beside its migrations, or that tests them.
const COMPANION =
  /\.designer\.cs$|ModelSnapshot\.cs$|\.d\.ts$|_test\.go$|\.(?:test|spec)\.\w+$|(?:^|\/)(?:__init__|env)\.py$/i;
// Prisma and Diesel give each migration a folder, which bears its name.
const NAMED_BY_FOLDER = /^(?:migration|up|index)\.\w+$/i;
const LIST_OF_MIGRATIONS = /^(?:(?:db|database|schema|sql)[_-]?)?migrat(?:e|ions?)\.\w+$/i;

export type Format = "sql" | "code" | "changelog";

/** How the file would be read, if its path says that it may be a migration's way up. */
export function formatOf(path: string): Format | undefined {
  const extension = extensionOf(path);
  if (extension === ".sql" || extension === ".pgsql") return isSqlMigration(path) ? "sql" : undefined;
  if (CODE.test(extension)) return !COMPANION.test(path) && isCodeMigration(path) ? "code" : undefined;
  return CHANGELOG.test(extension) && isChangelog(path) ? "changelog" : undefined;
}

const foldersOf = (path: string): string[] => path.split("/").slice(0, -1);

const isMigrationFolder = (folder: string): boolean => MIGRATION_FOLDER.test(folder);

export const isInMigrationFolder = (path: string): boolean => foldersOf(path).some(isMigrationFolder);

const isInDatabaseFolder = (path: string): boolean => foldersOf(path).some((folder) => DATABASE_FOLDER.test(folder));

function isSqlMigration(path: string): boolean {
  const name = posix.basename(path);
  if (FLYWAY.test(name)) return true;
  if (WAY_DOWN.test(path) || WHOLE_SCHEMA.test(name) || SAMPLE_DATA.test(path)) return false;
  if (isInMigrationFolder(path) || hasToolsName(path) || /migration|changelog/i.test(name)) return true;
  return versionOf(path) !== undefined && isInDatabaseFolder(path);
}

function isCodeMigration(path: string): boolean {
  const nearest = foldersOf(path).slice(-2);
  if (isListOfMigrations(path) || nearest.some(isMigrationFolder) || hasToolsName(path)) return true;
  if (path.endsWith(".py") && nearest.includes("versions")) return true;
  return versionOf(path) !== undefined && (isInMigrationFolder(path) || /^\d{13,14}[_-]/.test(nameOf(path)));
}

function isChangelog(path: string): boolean {
  if (/(?:^|\/)(?:meta\/|\.github\/|pom\.xml$|package\.json$)|snapshot/i.test(path)) return false;
  return isInMigrationFolder(path) || isInDatabaseFolder(path) || /changelog|changeset/i.test(posix.basename(path));
}

/** Whether its name alone shows that a migration tool runs it. */
export function hasToolsName(path: string): boolean {
  return FLYWAY.test(posix.basename(path)) || /[./]up\.sql$/i.test(path);
}

export function isListOfMigrations(path: string): boolean {
  return LIST_OF_MIGRATIONS.test(posix.basename(path)) && versionOf(path) === undefined;
}

/** The file, or the folder that stands for it. */
function entryOf(path: string): string {
  const folder = posix.dirname(path);
  return NAMED_BY_FOLDER.test(posix.basename(path)) && VERSIONED.test(posix.basename(folder)) ? folder : path;
}

export const isNamedByFolder = (path: string): boolean => entryOf(path) !== path;

/** `0042_tidy`. */
export function nameOf(path: string): string {
  const name = posix.basename(entryOf(path));
  return isNamedByFolder(path) ? name : name.replace(/(?:\.up)?\.\w+$/i, "");
}

/** Without leading zeros, and with dots between its parts. */
export function versionOf(path: string): string | undefined {
  return VERSIONED.exec(nameOf(path))?.[0]
    .match(/\d+/g)
    ?.map((part) => part.replace(/^0+(?=\d)/, ""))
    .join(".");
}

/** The folder that holds it and its siblings. */
export const folderOf = (path: string): string => posix.dirname(entryOf(path));

const DATABASES = { postgres: /postgres|pgsql/i, mysql: /mysql|maria/i, sqlite: /sqlite/i, clickhouse: /clickhouse/i };

export type Database = keyof typeof DATABASES;

/** The database that the path names, if it names one. The migration's own title does not count. */
export function databaseOf(path: string): Database | undefined {
  const place = folderOf(path) + (/\..*/.exec(posix.basename(path))?.[0] ?? "");
  return (Object.keys(DATABASES) as Database[]).find((database) => DATABASES[database].test(place));
}

/** The same for all the migrations of one schema, although they may be sorted into a folder for each release. */
export function schemaOf(path: string): string {
  const folders = folderOf(path).split("/");
  const last = folders.findLastIndex(isMigrationFolder);
  const unversioned = folders.filter((folder, index) => index <= last || !VERSIONED.test(folder));
  return `${unversioned.join("/")} ${databaseOf(path) ?? ""}`;
}

const IN_NATURAL_ORDER = new Intl.Collator("en", { numeric: true });

/** The order in which numbered migrations run. */
export const compareMigrationPaths = (a: string, b: string): number => IN_NATURAL_ORDER.compare(a, b);

/** Whether it may be a migration of the product itself. One may be named like a test: `0042_add_ab_test.py`. */
export function isOwnMigration(path: string, kinds: FileKinds): boolean {
  if (!formatOf(path)) return false;
  const kind = kinds.of(path);
  if (kind !== "test") return kind !== "vendored" && kind !== "ignored" && kinds.isRead(path);
  return versionOf(path) !== undefined && kinds.of(`${posix.dirname(path)}/1.sql`) !== "test";
}
