import type { SourceFile } from "../../../source/source-file.js";
import type { Migration } from "../operations.js";
import { hasToolsName, isInMigrationFolder, isNamedByFolder, nameOf, versionOf } from "../paths.js";
import { readSql } from "./read-sql.js";
import { hasToolsMarks, wayUpOf } from "./statements.js";

const CHANGE_SET = /^[ \t]*--[ \t]*changeset[ \t]+("[^"\n]*"\S*|\S+)(.*)/gim;

export function readSqlFile({ path, source }: SourceFile): Migration[] {
  const sql = wayUpOf(source.text);
  const read = (start: number, end?: number) =>
    readSql(sql.slice(start, end), (offset) => source.lineAt(start + offset));
  const changeSets = /liquibase formatted sql/i.test(sql) ? [...sql.matchAll(CHANGE_SET)] : [];
  if (changeSets.length > 0) {
    return changeSets.map(({ 1: id = "", 2: options = "", index }, position) => ({
      file: path,
      line: source.lineAt(index),
      id,
      runs: /run(?:OnChange|Always):true/i.test(options) ? "repeatable" : "once",
      operations: read(index, changeSets[position + 1]?.index),
    }));
  }
  const version = versionOf(path);
  // Prisma records a migration's whole name, and the others only its number.
  const id = isNamedByFolder(path) ? nameOf(path) : (version ?? nameOf(path));
  return [{ file: path, id, runs: howItRuns(path, source.text), operations: read(0) }];
}

function howItRuns(path: string, sql: string): Migration["runs"] {
  if (nameOf(path).startsWith("R__")) return "repeatable";
  if (hasToolsName(path) || hasToolsMarks(sql) || path.endsWith("/migration.sql")) return "once";
  return versionOf(path) !== undefined && isInMigrationFolder(path) ? "once" : "unknown";
}
