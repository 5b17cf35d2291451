import type { Database } from "sql.js";
import type { CodeSymbol, Edge, EdgeKind } from "../model/symbol.js";
import { exportDatabase, insertRows, openDatabase, queryRows } from "./database.js";

/** Stored as `PRAGMA user_version` in an exported database. */
const FORMAT_VERSION = 1;

const SCHEMA = `
  PRAGMA user_version = ${FORMAT_VERSION};
  CREATE TABLE symbols (
    id TEXT PRIMARY KEY, name TEXT NOT NULL, kind TEXT NOT NULL, file TEXT NOT NULL,
    start_line INTEGER NOT NULL, end_line INTEGER NOT NULL, is_test INTEGER NOT NULL
  ) WITHOUT ROWID;
  CREATE TABLE edges (
    from_id TEXT NOT NULL, to_id TEXT NOT NULL, kind TEXT NOT NULL, line INTEGER NOT NULL, type_only INTEGER NOT NULL,
    PRIMARY KEY (to_id, from_id, line, kind, type_only)
  ) WITHOUT ROWID;`;

const SYMBOL_COLUMNS = "s.id, s.name, s.kind, s.file, s.start_line AS startLine, s.end_line AS endLine";

const IS_FUNCTION = "kind IN ('function', 'method') AND NOT is_test";

/** One row for each calling symbol: a real use before a use as a type, a call before a mention, then the first. */
const CALLERS = `
  SELECT id, via, line, typeOnly FROM (
    SELECT e.from_id AS id, e.to_id AS via, e.line, e.type_only AS typeOnly,
      row_number() OVER (PARTITION BY e.from_id ORDER BY e.type_only, e.kind = 'reference', e.line, e.to_id) AS rank
    FROM json_each(?) AS wanted CROSS JOIN edges e ON e.to_id = wanted.value JOIN symbols s ON s.id = e.from_id
    WHERE NOT s.is_test AND (? OR NOT e.type_only)
  ) WHERE rank = 1 ORDER BY id`;

export interface CallerRow {
  id: string;
  /** The symbol that it uses. */
  via: string;
  line: number;
  typeOnly: 0 | 1;
}

interface EdgeRow {
  from: string;
  to: string;
  kind: EdgeKind;
  line: number;
  typeOnly: 0 | 1;
}

/** Resolved symbols and edges: the whole graph, or as much as a walk has asked for. */
export class GraphStore {
  private constructor(private readonly database: Database) {}

  static async open(): Promise<GraphStore> {
    const database = await openDatabase();
    database.run(SCHEMA);
    return new GraphStore(database);
  }

  addSymbols(symbols: readonly (CodeSymbol & { isTest: boolean })[]): void {
    const rows = symbols.map((s) => [s.id, s.name, s.kind, s.file, s.startLine, s.endLine, Number(s.isTest)]);
    insertRows(this.database, "INSERT OR IGNORE INTO symbols VALUES (?, ?, ?, ?, ?, ?, ?)", rows);
  }

  addEdges(edges: readonly Edge[]): void {
    const rows = edges.map((edge) => [edge.from, edge.to, edge.kind, edge.line, edge.typeOnly ? 1 : 0]);
    insertRows(this.database, "INSERT OR IGNORE INTO edges VALUES (?, ?, ?, ?, ?)", rows);
  }

  /** The symbols outside tests that use any of these. */
  callersOf(ids: readonly string[], { typeUses }: { typeUses: boolean }): CallerRow[] {
    if (ids.length === 0) return [];
    return queryRows(this.database, CALLERS, [JSON.stringify(ids), Number(typeUses)]);
  }

  /** Outside tests. An edge is a pair of symbols, however often one uses the other. */
  totals(): { functions: number; edges: number } {
    const sql = `SELECT
      (SELECT count(*) FROM symbols WHERE ${IS_FUNCTION}) AS functions,
      (SELECT count(*) FROM (SELECT DISTINCT from_id, to_id FROM edges JOIN symbols ON id = from_id WHERE NOT is_test)) AS edges`;
    return queryRows<{ functions: number; edges: number }>(this.database, sql)[0] ?? { functions: 0, edges: 0 };
  }

  /** The functions and methods that have direct callers outside tests, the most called first. */
  mostCalled(): (CodeSymbol & { directCallers: number })[] {
    const sql = `
      SELECT ${SYMBOL_COLUMNS}, count(DISTINCT e.from_id) AS directCallers
      FROM (SELECT * FROM symbols WHERE ${IS_FUNCTION}) s
      JOIN edges e ON e.to_id = s.id AND e.from_id <> s.id JOIN symbols caller ON caller.id = e.from_id AND NOT caller.is_test
      GROUP BY s.id ORDER BY directCallers DESC, s.id`;
    return queryRows(this.database, sql);
  }

  symbols(): CodeSymbol[] {
    return queryRows(this.database, `SELECT ${SYMBOL_COLUMNS} FROM symbols s ORDER BY s.file, s.start_line, s.id`);
  }

  edges(): Edge[] {
    const sql = `SELECT from_id AS "from", to_id AS "to", kind, line, type_only AS typeOnly FROM edges ORDER BY 1, 2, 4, 3, 5`;
    return queryRows<EdgeRow>(this.database, sql).map(({ typeOnly, ...edge }) =>
      typeOnly ? { ...edge, typeOnly: true } : edge,
    );
  }

  /** The bytes of a SQLite file. */
  export(): Uint8Array {
    return exportDatabase(this.database);
  }

  close(): void {
    this.database.close();
  }
}
