import type { Migration, SchemaEdit } from "../operations.js";
import type { Call, Value } from "./values.js";

/** SQL that a call runs. A `fragment` may be a mere expression, and is read only when it looks like a statement. */
export interface RawSql {
  kind: "sql";
  sql: Value | undefined;
  fragment?: boolean;
}

export type CallReader = (call: Call) => SchemaEdit | RawSql | undefined | (SchemaEdit | RawSql)[];

/** A tool whose migrations are code: a table from the names of its calls to what they do. */
export interface Tool {
  /** The paths of its migrations. */
  files: RegExp;
  /** Tells its text from that of another tool in the same language. */
  sign: RegExp;
  /** The functions or variables that hold the way up. A file without one is not this tool's. */
  wayUp: RegExp;
  calls: Readonly<Record<string, CallReader>>;
  /** Options that mean nothing to the database. */
  inert?: RegExp;
  /** Reads the file's own variables. By default a migration's id is its file's name. */
  describe?(variable: (name: string) => Value | undefined, path: string): Partial<Migration>;
}

/** One reader for several names, which are separated by spaces. */
export function each(names: string, reader: CallReader): Record<string, CallReader> {
  return Object.fromEntries(names.split(/\s+/).map((name) => [name, reader]));
}

export const sql = (value: Value | undefined): RawSql => ({ kind: "sql", sql: value });
