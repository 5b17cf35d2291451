import { other, type SchemaEdit } from "../operations.js";
import { parseStatement, SqlError } from "./parser.js";
import { type Delete, lastPart } from "./syntax.js";
import { headOf, isSymbol, keywordOf, nameAt, splitOutsideParentheses, type Token } from "./tokens.js";

const INSERTS = /^(?:INSERT|REPLACE) (?:OR \S+ |IGNORE )?(?:INTO )?/;
const UPDATES = /^(?:UPDATE (?:OR \S+ |ONLY |IGNORE |LOW_PRIORITY )?|MERGE (?:INTO )?)/;
const ROW_VERB = /^(?:INSERT|UPDATE|DELETE|MERGE)$/;

/** What a statement does to rows. Undefined when it is of another kind. */
export function readRowStatement(tokens: readonly Token[]): SchemaEdit[] | undefined {
  const head = headOf(tokens);
  const after = (lead: string) => nameAt(tokens, lead.split(" ").length - 1);
  const inserts = INSERTS.exec(head)?.[0];
  if (inserts) return [readInsert(after(inserts).name, tokens.slice(after(inserts).next))];
  const updates = UPDATES.exec(head)?.[0];
  if (updates) return [{ kind: "change-rows", table: after(updates).name, verb: "updates" }];
  if (head.startsWith("DELETE ")) return [readDelete(tokens)];
  return head.startsWith("WITH ") ? readWith(tokens) : undefined;
}

function readInsert(table: string, rest: readonly Token[]): SchemaEdit {
  const from = rest.flatMap((token, index) =>
    /^(?:FROM|JOIN)$/.test(keywordOf(token)) ? nameAt(rest, index + 1).name : [],
  );
  if (from.length === 0) return other(`inserts rows into \`${table}\``);
  const hasList = isSymbol(rest[0], "(") && keywordOf(rest[1]) !== "SELECT";
  const listed = hasList
    ? rest.slice(
        0,
        rest.findIndex((token) => isSymbol(token, ")")),
      )
    : [];
  return {
    kind: "copy-rows",
    table,
    from,
    columns: listed.flatMap(({ kind, text }) => (kind === "symbol" ? [] : text)),
  };
}

function readDelete(tokens: readonly Token[]): SchemaEdit {
  const statement = tokens.filter((token, index) => index !== 2 || keywordOf(token) !== "ONLY");
  const parsed = parseStatement(statement);
  if (!(parsed instanceof SqlError) && parsed.Delete) {
    const [target] = Object.values(parsed.Delete.from).flat();
    const table = lastPart(target?.relation.Table?.name);
    // In `DELETE FROM users {condition}`, the parser takes the placeholder for an alias.
    const goesOn =
      statement.length > 3 && /[{%?]/.test(statement.at(-1)?.text ?? "") && !isSymbol(statement.at(-2), ".");
    const isLimited = goesOn || hasCondition(parsed.Delete) || (target?.joins.length ?? 0) > 0;
    return isLimited ? { kind: "change-rows", table, verb: "deletes" } : { kind: "empty-table", table };
  }
  const hasWhere = splitOutsideParentheses(statement, (token) => keywordOf(token) === "WHERE").length > 1;
  if (hasWhere) return { kind: "change-rows", table: nameAt(statement, 2).name, verb: "deletes" };
  return { kind: "unreadable", cause: parsed instanceof SqlError ? parsed.cause : "a `DELETE` is not understood" };
}

/** `WHERE true` and `WHERE 1 = 1` are none. */
function hasCondition({ selection, limit }: Delete): boolean {
  const condition = JSON.stringify(selection);
  const isAlwaysTrue = !/Identifier|Function|Query|select|Placeholder|"Boolean":false|"Number":\["0"/.test(condition);
  return limit !== null || !isAlwaysTrue;
}

/** Each part of `WITH a AS (DELETE …) UPDATE …` may change rows. */
function readWith(tokens: readonly Token[]): SchemaEdit[] {
  const edits = tokens.flatMap((token, index) => {
    const startsPart = isSymbol(tokens[index - 1], "(") || isSymbol(tokens[index - 1], ")");
    return startsPart && ROW_VERB.test(keywordOf(token)) ? (readRowStatement(partFrom(tokens, index)) ?? []) : [];
  });
  return edits.length > 0 ? edits : [other()];
}

/** Up to the parenthesis that closes the part. */
function partFrom(tokens: readonly Token[], start: number): Token[] {
  let depth = 0;
  const rest = tokens.slice(start);
  const end = rest.findIndex((token) => {
    depth += Number(isSymbol(token, "(")) - Number(isSymbol(token, ")"));
    return depth < 0;
  });
  return end < 0 ? rest : rest.slice(0, end);
}
