import { type Column, other, type SchemaEdit } from "../operations.js";
import { type Clause, readAlterTable } from "./alter-table.js";
import { definedColumn } from "./columns.js";
import { parseStatement, SqlError } from "./parser.js";
import { readRowStatement } from "./rows.js";
import { lastPart, type Statement } from "./syntax.js";
import { headOf, isSymbol, keywordOf, nameAt, splitAtCommas, type Token, tokenize } from "./tokens.js";

const CREATES_TABLE =
  /^CREATE (?:(?:OR REPLACE|GLOBAL|LOCAL|TEMP|TEMPORARY|UNLOGGED|VIRTUAL|FOREIGN) )*(?:TABLE|MATERIALIZED VIEW) (?:IF NOT EXISTS )?/;
const CREATES_INDEX = /^CREATE (?:(?:UNIQUE|FULLTEXT|SPATIAL|CLUSTERED|NONCLUSTERED) )*INDEX /;
const OTHER_OBJECT =
  /^(CREATE|DROP|ALTER) (?:\S+ ){0,6}?(INDEX|VIEW|FUNCTION|PROCEDURE|TRIGGER|TYPE|SEQUENCE|EXTENSION|SCHEMA|POLICY) /;
const CONTROLS_SESSION = /^(?:SET|RESET|PRAGMA|BEGIN|START|COMMIT|END|SAVEPOINT|RELEASE|ANALY[SZ]E|VACUUM|USE|PRINT) /;
// Statements that change no table, and so need no parser.
const HARMLESS =
  /^(?:CREATE|DROP|ALTER|SELECT|ROLLBACK|GRANT|REVOKE|COMMENT|REINDEX|REFRESH|CLUSTER|OPTIMIZE|LOCK|UNLOCK|DECLARE|PREPARE|DEALLOCATE|EXECUTE|EXEC|CALL|WHILE|SHOW|EXPLAIN|NOTIFY|FLUSH|COPY|ATTACH|DETACH|IF|ELSE|\() /;

/** What one plain statement does. */
export function clausesOf(tokens: readonly Token[]): Clause[] {
  if (tokens.at(-1)?.kind === "unclosed") {
    return [{ tokens, edits: [{ kind: "unreadable", cause: "a quote or comment is never closed" }] }];
  }
  if (/^ALTER (?:IGNORE |FOREIGN )?TABLE /.test(headOf(tokens))) return readAlterTable(tokens);
  return [{ tokens, edits: editsOf(tokens) }];
}

function editsOf(tokens: readonly Token[]): SchemaEdit[] {
  const head = headOf(tokens);
  if (CONTROLS_SESSION.test(head)) return [];
  const created = CREATES_TABLE.exec(head)?.[0];
  if (created) return readCreateTable(tokens, created.split(" ").length - 1, created.includes("VIEW"));
  if (CREATES_INDEX.test(head)) return [readCreateIndex(tokens)];
  if (/^EXEC(?:UTE)? (?:\S+ \. )?SP_RENAME /.test(head)) return [readRenameProcedure(tokens)];
  const onRows = readRowStatement(tokens);
  if (onRows) return onRows;
  if (HARMLESS.test(head) && !/^DROP (?:TABLES?|SCHEMA|DATABASE) /.test(head)) return [other(summaryOf(head))];
  const parsed = parseStatement(
    tokens.map((token) => (keywordOf(token) === "TABLES" ? { ...token, text: "TABLE" } : token)),
  );
  return parsed instanceof SqlError ? [{ kind: "unreadable", cause: parsed.cause }] : readParsed(parsed, head);
}

function readParsed({ Drop, RenameTable, Truncate }: Statement, head: string): SchemaEdit[] {
  if (Truncate) return Truncate.table_names.map(({ name }) => ({ kind: "empty-table", table: lastPart(name) }));
  if (RenameTable) {
    return RenameTable.map((names) => ({
      kind: "rename-table",
      table: lastPart(names.old_name),
      to: lastPart(names.new_name),
    }));
  }
  if (!Drop) return [other()];
  const noun = /^DROP (SCHEMA|DATABASE) /.exec(head)?.[1]?.toLowerCase();
  // Without `CASCADE`, PostgreSQL drops only an empty schema.
  if (noun === "schema" && !Drop.cascade) return [other("drops a schema")];
  return Drop.names.map((name) => ({
    kind: "drop-table",
    table: lastPart(name),
    ifPresent: Drop.if_exists,
    ...(noun && { noun }),
  }));
}

function summaryOf(head: string): string | undefined {
  const [, verb, noun] = OTHER_OBJECT.exec(head) ?? [];
  return noun && `${verb}s ${/^[AEIOU]/.test(noun) ? "an" : "a"} ${noun}`.toLowerCase();
}

const TABLE_CONSTRAINT =
  /^(?:CONSTRAINT|PRIMARY|UNIQUE|FOREIGN|CHECK|EXCLUDE|FULLTEXT|SPATIAL) |^(?:INDEX|KEY) (?:\S+ )?\( \D/;

/** A new table harms nothing, so a column that cannot be parsed is still known by its name. */
function readCreateTable(tokens: readonly Token[], nameIndex: number, isView: boolean): SchemaEdit[] {
  const { name: table, next } = nameAt(tokens, nameIndex);
  const copies = readRowStatement([...tokenize("INSERT INTO "), ...tokens.slice(nameIndex)]) ?? [];
  const created = (columns?: Column[]): SchemaEdit[] => [
    { kind: "create-table", table, columns, isView, ifMissing: keywordOf(tokens[nameIndex - 1]) === "EXISTS" },
    ...copies.filter(({ kind }) => kind === "copy-rows"),
  ];
  if (!isSymbol(tokens[next], "(") || keywordOf(tokens[next + 1]) === "LIKE") return created();
  const parsed = parseStatement(tokens);
  if (!(parsed instanceof SqlError) && parsed.CreateTable)
    return created(parsed.CreateTable.columns.map(definedColumn));
  const items = splitAtCommas(tokens.slice(next + 1)).filter((item) => !TABLE_CONSTRAINT.test(headOf(item)));
  return created(items.map(([first]) => ({ name: first?.text ?? "" })));
}

function readCreateIndex(tokens: readonly Token[]): SchemaEdit {
  const on = tokens.findIndex((token) => keywordOf(token) === "ON");
  if (on < 0) return { kind: "unreadable", cause: "an index names no table" };
  // An index `ON ONLY` a partitioned table builds nothing.
  const isEmpty = keywordOf(tokens[on + 1]) === "ONLY";
  const words = headOf(tokens, tokens.length);
  return {
    kind: "add-index",
    table: nameAt(tokens, on + (isEmpty ? 2 : 1)).name,
    unique: words.startsWith("CREATE UNIQUE "),
    concurrent: isEmpty || / INDEX CONCURRENTLY | LOCK (?:= )?NONE | ONLINE = ON /.test(words),
  };
}

/** SQL Server's `sp_rename 'users.nick', 'alias', 'COLUMN'`. */
function readRenameProcedure(tokens: readonly Token[]): SchemaEdit {
  const [from = "", to = "", kind = "object"] = tokens.flatMap((token) => (token.kind === "string" ? token.text : []));
  const [last = "", owner = ""] = from.replace(/[[\]]/g, "").split(".").reverse();
  if (/column/i.test(kind)) return { kind: "rename-column", table: owner, column: last, to };
  return /object/i.test(kind) ? { kind: "rename-table", table: last, to } : other();
}
