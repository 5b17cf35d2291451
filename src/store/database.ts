import type { Database, SqlJsStatic, Statement } from "sql.js";
import { readWasm } from "../model/assets.js";
import { remember } from "../model/collections.js";

let engine: Promise<SqlJsStatic> | undefined;

async function loadEngine(): Promise<SqlJsStatic> {
  const [{ default: initSqlJs }, wasm] = await Promise.all([import("sql.js"), readWasm("sql.js/dist/sql-wasm.wasm")]);
  return initSqlJs({ wasmBinary: wasm });
}

/** An in-memory database, empty or holding a copy of a SQLite file. Its memory is freed only by `close()`. */
export async function openDatabase(file?: Uint8Array): Promise<Database> {
  engine ??= loadEngine();
  return new (await engine).Database(file);
}

export type SqlValue = string | number | Uint8Array | null;

const statements = new WeakMap<Database, Map<string, Statement>>();

/** Compiling a statement costs more than running most. Closing the database frees them all. */
function prepared(database: Database, sql: string): Statement {
  const known = remember(statements, database, () => new Map<string, Statement>());
  return remember(known, sql, () => database.prepare(sql));
}

/** Every row of a query, as objects keyed by column name. The caller vouches for their shape. */
export function queryRows<Row>(database: Database, sql: string, parameters: SqlValue[] = []): Row[] {
  const statement = prepared(database, sql);
  try {
    statement.bind(parameters);
    const rows: Row[] = [];
    while (statement.step()) rows.push(statement.getAsObject() as Row);
    return rows;
  } finally {
    statement.reset();
  }
}

/** Runs one statement for every row, in one transaction. */
export function insertRows(database: Database, sql: string, rows: readonly SqlValue[][]): void {
  if (rows.length === 0) return;
  const statement = prepared(database, sql);
  prepared(database, "BEGIN").run();
  try {
    for (const row of rows) statement.run(row);
  } finally {
    prepared(database, "COMMIT").run();
  }
}

/** The bytes of a SQLite file. */
export function exportDatabase(database: Database): Uint8Array {
  // Exporting frees every statement.
  statements.delete(database);
  return database.export();
}
