import { type Constraint, other, type SchemaEdit } from "../operations.js";
import { columnOf, definedColumn } from "./columns.js";
import { parseStatement, SqlError } from "./parser.js";
import { type Alteration, lastPart } from "./syntax.js";
import { headOf, isSymbol, keywordOf, nameAt, printForParser, splitAtCommas, type Token, tokenize } from "./tokens.js";

/** A clause of `ALTER TABLE`, or a whole statement, with what it does. */
export interface Clause {
  tokens: readonly Token[];
  edits: SchemaEdit[];
}

// Clauses that touch neither rows nor columns. The parser knows only some of them.
const HARMLESS = new RegExp(
  `^(?:${[
    "OWNER|ENABLE|DISABLE|FORCE|NO|VALIDATE|CLUSTER|REPLICA|ATTACH|DETACH|INHERIT|RESET|CHECK|NOCHECK",
    "ALGORITHM|LOCK|AUTO_INCREMENT|COMMENT|ENGINE|ROW_FORMAT|DEFAULT|CHARACTER|CHARSET|COLLATE|SET(?! SCHEMA)",
    "(?:DROP|RENAME|ALTER) (?:CONSTRAINT|INDEX|KEY|FOREIGN|PRIMARY|CHECK|PROJECTION)(?! (?:TO |TYPE |SET |DROP |CASCADE |$))",
    String.raw`ALTER (?:COLUMN )?\S+ (?:SET (?!DATA |NOT )\S+|DROP (?!NOT )\S+|ADD|RESET|RESTART)`,
    "(?:ADD|MATERIALIZE) (?:PARTITION|PROJECTION)|ADD (?:CONSTRAINT \\S+ )?DEFAULT",
  ].join("|")}) `,
);

const CONSTRAINTS: Readonly<Record<string, Constraint>> = {
  FOREIGN: "foreign key",
  UNIQUE: "unique constraint",
  PRIMARY: "primary key",
  CHECK: "check constraint",
  EXCLUDE: "constraint",
};

const ADDS_CONSTRAINT =
  /^(?:WITH CHECK )?ADD (?:CONSTRAINT (?:IF NOT EXISTS )?(?:\S+ )??)?(FOREIGN|UNIQUE|PRIMARY|CHECK|EXCLUDE) /;
// In PostgreSQL, `ADD key varchar(8)` adds a column.
const ADDS_INDEX = /^ADD (?:(?:FULLTEXT|SPATIAL) |(?:INDEX|KEY) (?:IF NOT EXISTS )?(?:\S+ )?(?:USING \S+ )?\( \D)/;
const VERB = /^(?:ADD|DROP|ALTER|MODIFY|CHANGE|RENAME)$/;

/** Reads each clause by itself, so that one that cannot be read does not hide the others. */
export function readAlterTable(tokens: readonly Token[]): Clause[] {
  const lead = /^ALTER (?:IGNORE |FOREIGN )?TABLE (?:IF EXISTS )?(?:ONLY )?/.exec(headOf(tokens))?.[0] ?? "";
  const { name: table, next } = nameAt(tokens, lead.split(" ").length - 1);
  const rest = tokens.slice(/^ON CLUSTER /.test(headOf(tokens.slice(next))) ? next + 3 : next);
  const isOnline = /\bLOCK (?:= )?NONE /.test(headOf(rest, rest.length));
  return clausesOf(rest).map((clause) => ({
    tokens: [tokens[next - 1] as Token, ...clause],
    edits: readClause(table, clause, isOnline),
  }));
}

/** `ADD (a int, b int)` and `DROP COLUMN a, b` become a clause for each column. */
function clausesOf(tokens: readonly Token[]): Token[][] {
  let verb: Token[] = [];
  return splitAtCommas(tokens).flatMap((clause) => {
    const start = keywordOf(clause[1]) === "COLUMN" || keywordOf(clause[1]) === "CONSTRAINT" ? 2 : 1;
    if (!VERB.test(keywordOf(clause[0]))) return [HARMLESS.test(headOf(clause)) ? clause : [...verb, ...clause]];
    verb = clause.slice(0, start);
    if (!isSymbol(clause[start], "(")) return [clause];
    return splitAtCommas(clause.slice(start + 1, -1)).map((column) => [...verb, ...column]);
  });
}

function readClause(table: string, clause: readonly Token[], isOnline: boolean): SchemaEdit[] {
  const head = headOf(clause, clause.length);
  const last = clause.at(-1)?.text ?? "";
  const constraint = CONSTRAINTS[ADDS_CONSTRAINT.exec(head)?.[1] ?? ""];
  if (constraint) {
    const checksNoRows = / NOT VALID | USING INDEX (?!TABLESPACE)/.test(head);
    return [
      checksNoRows ? other(`adds a ${constraint} to \`${table}\``) : { kind: "add-constraint", table, constraint },
    ];
  }
  if (ADDS_INDEX.test(head)) return [{ kind: "add-index", table, concurrent: isOnline, unique: false }];
  if (HARMLESS.test(head)) return [other(`alters \`${table}\``)];
  if (/^(?:DROP|TRUNCATE) PARTITION \S|^DELETE /.test(head)) return [{ kind: "change-rows", table, verb: "deletes" }];
  if (/^(?:CONVERT TO|UPDATE) /.test(head)) return [{ kind: "change-rows", table, verb: "updates" }];
  if (head.startsWith("SET SCHEMA ")) return [{ kind: "rename-table", table, to: `${last}.${table}` }];
  if (/^RENAME \S+ $/.test(head)) return [{ kind: "rename-table", table, to: last }];
  const parsed = parseStatement([...tokenize("ALTER TABLE t "), ...inCommonForm(clause)]);
  if (parsed instanceof SqlError) return [{ kind: "unreadable", cause: parsed.cause }];
  const alterations = parsed.AlterTable?.operations.filter((alteration) => typeof alteration === "object") ?? [];
  return alterations.flatMap((alteration) => editsOf(table, alteration, clause));
}

/** Leaves out what the parser does not know and the rules do not need. SQL Server's `ALTER COLUMN` is MySQL's `MODIFY`. */
function inCommonForm(clause: readonly Token[]): readonly Token[] {
  const head = headOf(clause);
  if (/^ALTER COLUMN \S+ (?!SET |DROP |TYPE )/.test(head)) return [...tokenize("MODIFY "), ...clause.slice(1)];
  if (/^(?:MODIFY|CHANGE|RENAME) COLUMN IF EXISTS /.test(head)) return clause.toSpliced(2, 2);
  const end = clause.findIndex((token, index) => index > 3 && /^(?:COLLATE|USING)$/.test(keywordOf(token)));
  return head.startsWith("ALTER ") && end > 0 ? clause.slice(0, end) : clause;
}

function editsOf(table: string, alteration: Alteration, clause: readonly Token[]): SchemaEdit[] {
  const { AddColumn, DropColumn, RenameColumn, RenameTable, AlterColumn, ModifyColumn, ChangeColumn } = alteration;
  if (AddColumn) {
    // PostgreSQL's dialect passes over these words.
    const isGenerated = clause.some((token) => /^(?:AUTO_?INCREMENT|IDENTITY)$/.test(keywordOf(token)));
    const column = definedColumn(AddColumn.column_def);
    return [{ kind: "add-column", table, column: { ...column, filled: column.filled || isGenerated } }];
  }
  if (DropColumn) return DropColumn.column_names.map(({ value }) => ({ kind: "drop-column", table, column: value }));
  if (RenameTable) return [{ kind: "rename-table", table, to: lastPart(Object.values(RenameTable.table_name)[0]) }];
  if (RenameColumn) {
    const { old_column_name: from, new_column_name: to } = RenameColumn;
    return [{ kind: "rename-column", table, column: from.value, to: to.value }];
  }
  if (ModifyColumn) {
    const { col_name, data_type, options } = ModifyColumn;
    return [{ kind: "redefine-column", table, column: columnOf(col_name.value, data_type, options) }];
  }
  if (ChangeColumn) {
    const { old_name, new_name, data_type, options } = ChangeColumn;
    if (old_name.value !== new_name.value) {
      return [{ kind: "rename-column", table, column: old_name.value, to: new_name.value }];
    }
    return [{ kind: "redefine-column", table, column: columnOf(new_name.value, data_type, options) }];
  }
  const { column_name, op } = AlterColumn ?? {};
  const column = column_name?.value ?? "";
  if (op === "SetNotNull") return [{ kind: "set-not-null", table, column }];
  if (op === "DropNotNull") return [other(`makes \`${table}.${column}\` optional`)];
  if (typeof op !== "object" || !op.SetDataType) return [other(`alters \`${table}\``)];
  const typed = inCommonForm(clause);
  const to = printForParser(typed.slice(typed.findLastIndex((token) => keywordOf(token) === "TYPE") + 1));
  return [{ kind: "change-type", table, column, to }];
}
