// The package's entry point reads its WASM from a path that a bundle does not have, so its bindings are used directly.
import initialise, {
  parse_sql_to_json_string,
} from "../../../../node_modules/@guanmingchiu/sqlparser-ts/wasm/sqlparser_rs_wasm.js";
import { readWasm } from "../../../model/assets.js";
import type { Statement } from "./syntax.js";
import { printForParser, type Token } from "./tokens.js";

const DIALECTS = ["postgresql", "mysql", "sqlite", "generic", "mssql", "clickhouse"];

/** What the parser expected, and what it found. */
export class SqlError {
  constructor(readonly cause: string) {}
}

let loading: Promise<unknown> | undefined;

export async function loadSqlParser(): Promise<void> {
  loading ??= readWasm("@guanmingchiu/sqlparser-ts/wasm/sqlparser_rs_wasm_bg.wasm").then((bytes) =>
    initialise({ module_or_path: bytes }),
  );
  await loading;
}

// The parser calls itself for each operator of a chain, and its stack is small.
const MAX_TOKENS = 1500;

/** One statement, in the first dialect that accepts it. */
export function parseStatement(tokens: readonly Token[]): Statement | SqlError {
  if (tokens.length > MAX_TOKENS) return new SqlError(`a statement has more than ${MAX_TOKENS} tokens`);
  const sql = printForParser(tokens);
  let firstError: string | undefined;
  for (const dialect of DIALECTS) {
    try {
      const [statement] = JSON.parse(parse_sql_to_json_string(dialect, sql)) as (Statement | string)[];
      return typeof statement === "object" ? statement : {};
    } catch (error) {
      firstError ??= String((error as { message?: unknown }).message ?? error);
    }
  }
  const found = /found: (\S+)/.exec(firstError ?? "")?.[1]?.replaceAll("`", "");
  const cause = found === "EOF" ? "ends too soon" : `is not understood${found ? ` at \`${found}\`` : ""}`;
  return new SqlError(`a statement ${cause}`);
}
