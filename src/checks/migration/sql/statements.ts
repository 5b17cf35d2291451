import { headOf, isSymbol, keywordOf, type Token, tokenize } from "./tokens.js";

// How goose, sql-migrate, dbmate, MyBatis, Play and tern mark the two ways within one file.
const WAY_UP = /^[ \t]*(?:--+|#)\s*(?:\+goose\s+up|\+migrate\s+up|migrate:up|(?:-+\s*)?!ups)/im;
const WAY_DOWN =
  /^[ \t]*(?:--+|#)\s*(?:\+goose\s+down|\+migrate\s+down|migrate:down|(?:-+\s*)?!downs|\/\/\s*@undo|create above \/ drop below)/im;
// Others use a bare word, which is no mere comment when both are there.
const BARE_UP = /^[ \t]*--+[ \t]*up(?: migration)?[ \t-]*$/im;
const BARE_DOWN = /^[ \t]*--+[ \t]*down(?: migration)?[ \t-]*$/im;

export const hasToolsMarks = (sql: string): boolean => WAY_UP.test(sql);

const blank = (text: string): string => text.replace(/[^\n]/g, " ");

/** The text with its way down blanked, so that every offset stays. */
export function wayUpOf(sql: string): string {
  const isBare = !WAY_UP.test(sql) && BARE_UP.test(sql);
  const [up, down] = [sql.search(isBare ? BARE_UP : WAY_UP), sql.search(isBare ? BARE_DOWN : WAY_DOWN)];
  if (down < 0) return sql;
  return up > down ? blank(sql.slice(0, up)) + sql.slice(up) : sql.slice(0, down);
}

/** Turns what else ends a statement into a semicolon: MySQL's `DELIMITER`, `GO`, and Drizzle's breakpoint. */
function withSemicolons(sql: string): string {
  const semicolon = (text: string): string => `;${blank(text.slice(1))}`;
  const delimited = sql.replace(
    /^[ \t]*DELIMITER[ \t]+([^\s;]+)([\s\S]*?)(?=^[ \t]*DELIMITER\b|(?![\s\S]))/gim,
    (whole, delimiter: string, rest: string) =>
      blank(whole.slice(0, whole.length - rest.length)) + rest.replaceAll(delimiter, semicolon),
  );
  return delimited.replace(/^[ \t]*(?:GO|\/|DELIMITER[ \t]+;)[ \t]*$|--> statement-breakpoint/gim, semicolon);
}

const ROUTINE = /^CREATE (?:(?!TABLE |VIEW |INDEX )\S+ ){0,8}?(?:TRIGGER|PROCEDURE|FUNCTION|EVENT) /;
const CLOSED_BY_OWN_END = /^(?:IF|LOOP|WHILE|REPEAT)$/;

/** The tokens of each statement. The body of a trigger or routine stays in the statement that creates it. */
export function splitStatements(sql: string): Token[][] {
  const tokens = tokenize(withSemicolons(sql));
  const statements: Token[][] = [];
  for (let start = 0; start < tokens.length; ) {
    const end = endOfStatement(tokens, start);
    if (end > start) statements.push(...splitUnended(tokens.slice(start, end)));
    start = end + 1;
  }
  return statements;
}

function endOfStatement(tokens: readonly Token[], start: number): number {
  const isRoutine = ROUTINE.test(headOf(tokens.slice(start, start + 12)));
  let firstSemicolon: number | undefined;
  let depth = 0;
  for (let index = start; index < tokens.length; index++) {
    if (isSymbol(tokens[index], ";")) {
      if (depth <= 0) return index;
      firstSemicolon ??= index;
    }
    const keyword = isRoutine ? keywordOf(tokens[index]) : "";
    if (keyword === "BEGIN" || (keyword === "CASE" && keywordOf(tokens[index - 1]) !== "END")) depth++;
    else if (keyword === "END" && !CLOSED_BY_OWN_END.test(keywordOf(tokens[index + 1]))) depth--;
  }
  // A body that is never closed must not hide what follows it.
  return firstSemicolon ?? tokens.length;
}

const STARTS_STATEMENT = /^(?:ALTER TABLE|DROP TABLE|TRUNCATE TABLE|CREATE TABLE|RENAME TABLE) /;

/** SQL Server needs no semicolons, and people forget them. These words never stand inside another statement. */
function splitUnended(tokens: Token[]): Token[][] {
  if (ROUTINE.test(headOf(tokens)) || /^(?:GRANT|REVOKE|SHOW|EXPLAIN|ALTER PUBLICATION) /.test(headOf(tokens))) {
    return [tokens];
  }
  const starts = tokens.flatMap((_, index) => {
    const isNext = keywordOf(tokens[index + 1]) === "TABLE";
    return index === 0 || (isNext && STARTS_STATEMENT.test(headOf(tokens.slice(index, index + 2)))) ? [index] : [];
  });
  return starts.map((start, position) => tokens.slice(start, starts[position + 1]));
}
