import type { Database, SqlJsStatic } from "sql.js";
import { readWasm } from "../model/assets.js";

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

/** Every row of a query, as objects keyed by column name. The caller vouches for their shape. */
export function queryRows<Row>(database: Database, sql: string, parameters: SqlValue[] = []): Row[] {
  const statement = database.prepare(sql, parameters);
  try {
    const rows: Row[] = [];
    while (statement.step()) rows.push(statement.getAsObject() as Row);
    return rows;
  } finally {
    statement.free();
  }
}

/** Runs one statement for every row, in one transaction. */
export function insertRows(database: Database, sql: string, rows: readonly SqlValue[][]): void {
  if (rows.length === 0) return;
  const statement = database.prepare(sql);
  database.run("BEGIN");
  try {
    for (const row of rows) statement.run(row);
  } finally {
    statement.free();
    database.run("COMMIT");
  }
}
