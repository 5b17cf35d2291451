import { type CallReader, each, type Tool } from "../code/tool.js";
import {
  type Call,
  chainedNamed,
  isFalse,
  isSet,
  isTrue,
  itemsOf,
  printed,
  receiverNamed,
  receiversOf,
  tableIn,
  textOf,
} from "../code/values.js";
import { type Column, type Constraint, other, type SchemaEdit } from "../operations.js";

const TYPES = `increments bigIncrements integer bigInteger bigint tinyint smallint mediumint text string varchar char float
  double decimal boolean date datetime dateTime time timestamp binary enum enu json jsonb uuid geometry geography point
  specificType`;
const IS_TYPE = new Set(TYPES.split(/\s+/));

const OPENS_TABLE = /^(?:table|alterTable|createTable(?:IfNotExists)?)$/;

/** For the calls of a table's builder. What builds a new table is part of creating it. */
const onTable =
  (read: (table: string, call: Call) => SchemaEdit | SchemaEdit[]): CallReader =>
  (call) => {
    const opener = receiverNamed(call, OPENS_TABLE);
    return opener && !opener.name.startsWith("create") ? read(tableIn(opener.positional[0]), call) : undefined;
  };

function columnOf(call: Call): Column {
  const fills = chainedNamed(call, /^default(?:To)?$/);
  return {
    name: call.positional[0] ? textOf(call.positional[0]) : "id",
    type: [call.name, ...call.positional.slice(1).map((size) => printed(size))].join(),
    notNull: chainedNamed(call, /^notNull(?:able)?$/) !== undefined,
    filled: /increments/i.test(call.name) || isSet(fills?.positional[0]),
  };
}

function createTable(call: Call): SchemaEdit {
  const columns = call.inner.filter(({ name, receiver }) => receiver === call && IS_TYPE.has(name));
  return { kind: "create-table", table: tableIn(call.positional[0]), columns: columns.map(columnOf) };
}

/** `timestamps(true, true)` makes both columns required, and gives them a default. */
function timestamps(table: string, call: Call): SchemaEdit[] {
  const filled = isTrue(call.positional[1]);
  return ["created_at", "updated_at"].map((name) => ({ kind: "add-column", table, column: { name, filled } }));
}

const adds = (constraint: Constraint): CallReader =>
  onTable((table) => ({ kind: "add-constraint", table, constraint }));

/** `knex("users").where(…).del()`, in any order. */
function changesRows(call: Call): SchemaEdit | undefined {
  const chain = [...receiversOf(call), ...call.chained];
  const root = receiversOf(call).at(-1);
  const source = chain.find(({ name }) => /^(?:from|table|into)$/.test(name)) ?? root;
  const isQuery = source && (source !== root || /^(?:from|table|knex|trx|tx|db|transaction)$/i.test(source.name));
  const named = isQuery ? source.positional[0] : call.name === "truncate" ? call.positional[0] : undefined;
  if (!named) return undefined;
  const table = tableIn(named);
  if (call.name === "update") return { kind: "change-rows", table, verb: "updates" };
  const isFiltered = chain.some(({ name }) => /where|join|using|limit|modify/i.test(name));
  return isFiltered ? { kind: "change-rows", table, verb: "deletes" } : { kind: "empty-table", table };
}

export const knex: Tool = {
  files: /\.[cm]?[jt]s$/,
  sign: /\bknex\b|\.schema\s*\./i,
  wayUp: /^up$/,
  calls: {
    ...each("createTable createTableIfNotExists createTableLike", createTable),
    ...each("dropTable dropTableIfExists", ({ name, positional }) => ({
      kind: "drop-table",
      table: tableIn(positional[0]),
      ifPresent: name !== "dropTable",
    })),
    renameTable: ({ positional }) => ({
      kind: "rename-table",
      table: tableIn(positional[0]),
      to: tableIn(positional[1]),
    }),
    ...each(
      TYPES,
      onTable((table, call) => ({
        kind: chainedNamed(call, /^alter$/) ? "redefine-column" : "add-column",
        table,
        column: columnOf(call),
      })),
    ),
    timestamps: onTable(timestamps),
    ...each("dropColumn dropColumns", (call) => {
      // A builder may be handed to a function of another file.
      const table = tableIn(receiverNamed(call, OPENS_TABLE)?.positional[0]);
      return call.positional.flatMap(itemsOf).map((column) => ({ kind: "drop-column", table, column: textOf(column) }));
    }),
    dropTimestamps: onTable((table) =>
      ["created_at", "updated_at"].map((column) => ({ kind: "drop-column", table, column })),
    ),
    renameColumn: onTable((table, { positional }) => ({
      kind: "rename-column",
      table,
      column: textOf(positional[0]),
      to: textOf(positional[1]),
    })),
    dropNullable: onTable((table, { positional }) => ({ kind: "set-not-null", table, column: textOf(positional[0]) })),
    setNullable: onTable((table, { positional }) => other(`makes \`${table}.${textOf(positional[0])}\` optional`)),
    index: onTable((table, { positional }) =>
      isFalse(positional[0]) ? [] : { kind: "add-index", table, unique: false, concurrent: false },
    ),
    unique: adds("unique constraint"),
    primary: adds("primary key"),
    foreign: adds("foreign key"),
    check: adds("check constraint"),
    dropIndex: () => other("drops an index"),
    ...each("dropForeign dropUnique dropPrimary dropChecks", () => other("drops a constraint")),
    ...each("update del delete truncate", changesRows),
    ...each("insert batchInsert", () => other("inserts rows")),
    raw: ({ positional: [text, bindings] }) => {
      // `??` stands for the next identifier.
      const names = itemsOf(bindings).map(textOf);
      const fill = (sql: string): string =>
        sql.replace(/\?\??/g, (mark) => [names.shift(), mark][mark === "??" ? 0 : 1] ?? mark);
      return {
        kind: "sql",
        sql: text?.kind === "text" ? { ...text, text: fill(text.text) } : text,
        fragment: text?.kind === "text",
      };
    },
  },
};
