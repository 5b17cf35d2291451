import type { SourceText } from "../../../source/source-text.js";
import type { Operation } from "../operations.js";
import { readSql } from "../sql/read-sql.js";
import type { RawSql } from "./tool.js";
import { type Call, printed, type Text, type Value } from "./values.js";

const STATEMENT = String.raw`(?:^|;|\*/)[ \t]*(?:(?:ALTER|CREATE|DROP)\s+(?:\w+\s+){0,2}(?:TABLE|INDEX|VIEW|SCHEMA|TYPE|TRIGGER|FUNCTION|EXTENSION|SEQUENCE)\s|RENAME\s+TABLE\s|TRUNCATE\s+\S|DELETE\s+FROM\s|INSERT\s+(?:\w+\s+){0,2}INTO\s|UPDATE\s+(?:\S+\s+){1,3}SET\s|WITH\s+\S+\s+AS\s*\(|DO\s+\$)`;
const IN_ANY_CASE = new RegExp(STATEMENT, "im");
const IN_CAPITALS = new RegExp(STATEMENT, "m");
// "Drop table remote_version" describes a migration.
const SENTENCE = /^[A-Z][a-z]+ [a-z]/;

const RUNS_SQL = /exec|query|sql|raw|run|prepare|statement|command|batch/i;
const REPORTS = /log|print|error|warn|info|debug|trace|fatal|wrap|exception|panic|notice|say|echo|write/i;

export const looksLikeSql = ({ text }: Text): boolean => IN_ANY_CASE.test(text) && !SENTENCE.test(text);

function textsIn(value: Value): Text[] {
  if (value.kind === "list") return value.items.flatMap(textsIn);
  if (value.kind === "record") return [...value.fields.values()].flatMap(textsIn);
  return value.kind === "text" ? [value] : [];
}

/** The SQL that is passed to a call of which nothing else is known. */
export function sqlPassedTo(call: Call): RawSql[] {
  const { name, positional, named } = call;
  const runsSql = RUNS_SQL.test(name);
  if (!runsSql && REPORTS.test(name)) return [];
  const texts = [...positional, ...named.values()].flatMap(textsIn);
  const statements = texts.filter((text) => (runsSql ? looksLikeSql(text) : IN_CAPITALS.test(text.text)));
  return statements.map((sql) => ({ kind: "sql", sql }));
}

/** @param line Of the call. */
export function readRawSql({ sql, fragment }: RawSql, source: SourceText, line: number): Operation[] {
  // Django takes a list of statements, each of which may be paired with its parameters.
  if (sql?.kind === "list") {
    const statements = sql.items.map((item) => (item.kind === "list" ? item.items[0] : item));
    return statements.flatMap((statement) => readRawSql({ kind: "sql", sql: statement }, source, line));
  }
  if (sql?.kind === "text") return fragment && !looksLikeSql(sql) ? [] : readText(sql, source);
  if (!sql || fragment || (sql.kind === "name" && sql.name.endsWith(".noop"))) return [];
  return [{ kind: "unreadable", cause: "its SQL is not written out in the file", line, wording: printed(sql) }];
}

export function readText({ text, start, end }: Text, source: SourceText): Operation[] {
  const [first, last] = [source.lineAt(start), source.lineAt(end)];
  let [reached, line] = [0, first];
  // Offsets come almost in order. An escaped line break is none in the file, so the count stops at the string's end.
  return readSql(text, (offset) => {
    for (; reached < offset; reached++) if (text[reached] === "\n") line++;
    return Math.min(line, last);
  });
}
