import { keyOf, type Operation, other } from "../operations.js";
import { clausesOf } from "./clauses.js";
import { splitStatements } from "./statements.js";
import { headOf, isSymbol, keywordOf, nameAt, splitOutsideParentheses, type Token, wordingOf } from "./tokens.js";

/** The file's line for an offset in the SQL. */
type LineAt = (offset: number) => number;

const RUNS_IN_BLOCK = /^(?:ALTER|DROP|CREATE|TRUNCATE|DELETE|UPDATE|INSERT|WITH|MERGE|RENAME|EXECUTE|EXEC)$/;
const STARTS_LIKE_DDL =
  /^\s*(?:(?:ALTER|DROP|RENAME)\s+TABLE|TRUNCATE|DELETE\s+FROM|UPDATE\s+\S+\s+SET|CREATE\s+(?:UNIQUE\s+)?(?:INDEX|TABLE))\b/i;

/** Needs `loadSqlParser`. The body of a routine counts when the same SQL creates and calls it. */
export function readSql(sql: string, lineAt: LineAt): Operation[] {
  const routines = new Map<string, Token[]>();
  return splitStatements(sql).flatMap((tokens) => {
    const head = headOf(tokens);
    const creates = /^CREATE (?:(?!TABLE |TRIGGER |VIEW )\S+ ){0,8}?(?:PROCEDURE|FUNCTION) (?:IF NOT EXISTS )?/.exec(
      head,
    )?.[0];
    if (creates) routines.set(keyOf(nameAt(tokens, creates.split(" ").length - 1).name), tokens);
    const called = /^(?:CALL|SELECT) /.test(head) ? routines.get(keyOf(nameAt(tokens, 1).name)) : undefined;
    return [...readStatement(tokens, lineAt), ...(called ? readBody(called, lineAt) : [])];
  });
}

function readStatement(tokens: readonly Token[], lineAt: LineAt): Operation[] {
  const inner = readInnerSql(tokens, lineAt);
  if (inner.length > 0) return inner;
  return clausesOf(tokens).flatMap((clause, index) => {
    const start = index === 0 ? tokens[0] : clause.tokens[1];
    const place = { line: lineAt(start?.offset ?? 0), wording: wordingOf(clause.tokens) };
    return clause.edits.map((edit) => ({ ...edit, ...place }));
  });
}

const isText = ({ kind }: Token): boolean => kind === "body" || kind === "string";

const sqlOf = ({ kind, text }: Token): string => (kind === "string" ? text.replaceAll("''", "'") : text);

const within =
  (text: Token, lineAt: LineAt): LineAt =>
  (offset) =>
    lineAt(text.offset + offset);

/** What runs inside a statement: a `DO` block, SQL Server's `IF … DELETE`, `EXECUTE '…'` or MySQL's `SET @sql = '…'`. */
function readInnerSql(tokens: readonly Token[], lineAt: LineAt): Operation[] {
  const keyword = keywordOf(tokens[0]);
  if (keyword === "DO") return tokens.filter(isText).flatMap((block) => readBlock(block, lineAt));
  if (/^(?:BEGIN|END|IF|ELSE|WHILE)$/.test(keyword)) {
    const [lead = []] = splitOutsideParentheses(tokens, (token) => RUNS_IN_BLOCK.test(keywordOf(token)));
    return lead.length < tokens.length ? readStatement(tokens.slice(lead.length), lineAt) : [];
  }
  if (!/^(?:EXECUTE|EXEC|PREPARE|SET|SELECT)$/.test(keyword)) return [];
  return tokens.flatMap((text, index) => {
    if (!isText(text) || !STARTS_LIKE_DDL.test(text.text)) return [];
    // `'DROP TABLE ' || name` goes on with a name that is not known.
    const rest = tokens.slice(index + 1);
    const isJoined = isSymbol(rest[0], "|") || isSymbol(rest[0], "+") || keywordOf(tokens[index - 2]) === "CONCAT";
    const joined = isJoined ? rest.filter(isText).map((part) => `{name}${sqlOf(part)}`) : [];
    const last = rest.findLast((token) => token.kind !== "symbol");
    const end = isJoined && last && !isText(last) ? "{name}" : "";
    return readSql(sqlOf(text) + joined.join("") + end, within(text, lineAt));
  });
}

function readBlock(block: Token, lineAt: LineAt): Operation[] {
  return splitStatements(sqlOf(block)).flatMap((inner) => readInBlock(inner, within(block, lineAt)));
}

/** PostgreSQL quotes a routine's body, and MySQL does not. */
function readBody(routine: readonly Token[], lineAt: LineAt): Operation[] {
  const quoted = routine.find(({ kind }) => kind === "body");
  if (quoted) return readBlock(quoted, lineAt);
  const statements = splitOutsideParentheses(routine.slice(1), (token) => isSymbol(token, ";"));
  return statements.flatMap((inner) => readInBlock(inner, lineAt));
}

/** A statement of a procedural block may follow `BEGIN`, `THEN`, `ELSE` or `LOOP`. */
function readInBlock(tokens: readonly Token[], lineAt: LineAt): Operation[] {
  const start = tokens.findIndex((token, index) => {
    const follows = index === 0 || /^(?:BEGIN|THEN|ELSE|LOOP)$/.test(keywordOf(tokens[index - 1]));
    return follows && RUNS_IN_BLOCK.test(keywordOf(token));
  });
  if (start >= 0) return readStatement(tokens.slice(start), lineAt);
  return [{ ...other(), line: lineAt(tokens[0]?.offset ?? 0), wording: wordingOf(tokens) }];
}
