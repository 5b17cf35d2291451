import type { Database } from "sql.js";
import { UserError } from "../model/errors.js";
import { openDatabase, queryRows, type SqlValue } from "./database.js";

export interface DecisionRow {
  /** The database's path, as configured. */
  file: string;
  id: string;
  decision: string;
  type?: string;
  rationale?: string;
  confidence?: number;
  tags: string[];
}

export interface ErrorRow {
  solution: string;
  errorType?: string;
  context?: string;
}

export interface MessageRow {
  content: string;
  /** The same for the messages of one session. */
  discussion: string;
  /** ISO 8601. */
  date?: string;
}

export interface KnowledgeRows {
  decisions: DecisionRow[];
  errors: ErrorRow[];
  messages: MessageRow[];
  /** Why a table that the file has was left out. */
  faults: string[];
}

/** The first column of each table is required. */
const TABLES = {
  decisions: ["decision", "decision_id", "id", "decision_type", "rationale", "confidence", "tags"],
  error_solutions: ["solution", "error_type", "error_context"],
  messages: ["content", "session_id", "timestamp"],
} as const;

type Table = keyof typeof TABLES;
type Row<Name extends Table> = Partial<Record<(typeof TABLES)[Name][number], string>>;

export async function readKnowledgeRows(file: string, bytes: Buffer): Promise<KnowledgeRows> {
  if (bytes.toString("latin1", 0, 15) !== "SQLite format 3") throw new UserError("it is not a SQLite database");
  const database = await openDatabase(bytes);
  try {
    // Views are left out: one can run for ever.
    const sql = "SELECT lower(name) AS name FROM sqlite_master WHERE type = 'table'";
    const present = new Set(queryRows<{ name: string }>(database, sql).map(({ name }) => name));
    if (!Object.keys(TABLES).some((table) => present.has(table))) {
      throw new UserError("it has no `decisions`, `error_solutions` or `messages` table");
    }
    const faults: string[] = [];
    const rowsOf = <Name extends Table>(table: Name): Row<Name>[] =>
      present.has(table) ? readTable(database, table, faults) : [];
    return {
      decisions: rowsOf("decisions").map((row, index) => toDecision(file, row, index)),
      errors: rowsOf("error_solutions").map((row) => ({
        solution: row.solution ?? "",
        errorType: row.error_type,
        context: row.error_context,
      })),
      messages: rowsOf("messages").map((row, index) => ({
        content: row.content ?? "",
        discussion: `${file}#${row.session_id ?? `#${index}`}`,
        date: toDate(row.timestamp),
      })),
      faults,
    };
  } finally {
    database.close();
  }
}

function readTable<Name extends Table>(database: Database, table: Name, faults: string[]): Row<Name>[] {
  const [required] = TABLES[table];
  const sql = "SELECT lower(name) AS name FROM pragma_table_info(?)";
  const present = new Set(queryRows<{ name: string }>(database, sql, [table]).map(({ name }) => name));
  if (!present.has(required)) {
    faults.push(`its \`${table}\` table has no \`${required}\` column`);
    return [];
  }
  const columns = TABLES[table]
    .filter((column) => present.has(column))
    .map((column) => `nullif(trim(CAST(${column} AS TEXT)), '') AS ${column}`);
  return queryRows<Record<string, SqlValue>>(database, `SELECT ${columns.join(", ")} FROM ${table} NOT INDEXED`)
    .filter((row) => row[required] !== null)
    .map((row) => Object.fromEntries(Object.entries(row).filter(([, value]) => value !== null)) as Row<Name>);
}

function toDecision(file: string, row: Row<"decisions">, index: number): DecisionRow {
  const confidence = Number(row.confidence);
  return {
    file,
    id: row.decision_id ?? row.id ?? String(index + 1),
    decision: row.decision ?? "",
    type: row.decision_type,
    rationale: row.rationale,
    confidence: Number.isFinite(confidence) ? confidence : undefined,
    // A JSON array, or words between commas.
    tags: (row.tags ?? "").split(/[[\]",;]/).flatMap((tag) => tag.trim() || []),
  };
}

/** SQLite has no date type: people store seconds, milliseconds, or text that is in UTC unless it says otherwise. */
function toDate(timestamp = ""): string | undefined {
  const count = Number(timestamp);
  const zoned = /\d:\d\d(\.\d+)?$/.test(timestamp) && !/[+-]\d\d:\d\d$/.test(timestamp) ? `${timestamp}Z` : timestamp;
  const date = count > 0 ? new Date(count < 1e11 ? count * 1000 : count) : new Date(zoned);
  return Number.isNaN(date.getTime()) ? undefined : date.toISOString();
}
