import { isBinary, NOT_TEXT } from "../../model/bytes.js";
import type { SourceFile } from "../../source/source-file.js";
import { readCode } from "./code/read-code.js";
import { type Migration, unreadableFile } from "./operations.js";
import { formatOf } from "./paths.js";
import { loadSqlParser } from "./sql/parser.js";
import { readSqlFile } from "./sql/read-file.js";

/** The migrations that a file holds, in order. Many files that may hold some turn out to hold none. */
export async function readMigrations(file: SourceFile | undefined): Promise<Migration[]> {
  const format = file && formatOf(file.path);
  if (!file || !format) return [];
  const { path, source } = file;
  if (format === "changelog" && !source.text.includes("databaseChangeLog")) return [];
  if (source.unread) return [unreadableFile(path, "it is too large", "")];
  if (isBinary(Buffer.from(source.text))) return [unreadableFile(path, NOT_TEXT, source.text)];
  await loadSqlParser();
  if (format === "sql") return readSqlFile(file);
  if (format === "code") return [readCode(file) ?? []].flat();
  const { readChangelog } = await import("./liquibase/read-changelog.js");
  return readChangelog(file);
}
