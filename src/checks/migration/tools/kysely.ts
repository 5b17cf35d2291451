import { type CallReader, each, type Tool } from "../code/tool.js";
import { type Call, chainedNamed, receiverNamed, tableIn, textOf } from "../code/values.js";
import { type Constraint, other, type SchemaEdit } from "../operations.js";

const first = (call: Call): string => textOf(call.positional[0]);

const onTable =
  (read: (table: string, call: Call) => SchemaEdit): CallReader =>
  (call) => {
    const opener = receiverNamed(call, /^alterTable$/);
    return opener && read(tableIn(opener.positional[0]), call);
  };

const says = (call: Call, names: RegExp): boolean => call.inner.some(({ name }) => names.test(name));

const adds = (constraint: Constraint): CallReader =>
  onTable((table) => ({ kind: "add-constraint", table, constraint }));

export const kysely: Tool = {
  files: /\.[cm]?[jt]s$/,
  sign: /\bkysely\b/i,
  wayUp: /^up$/,
  calls: {
    createTable: (call) => ({ kind: "create-table", table: tableIn(call.positional[0]) }),
    renameTo: onTable((table, call) => ({ kind: "rename-table", table, to: first(call) })),
    addColumn: onTable((table, call) => {
      const filled = says(call, /^(?:defaultTo|generated|autoIncrement)/) || /serial/.test(textOf(call.positional[1]));
      return { kind: "add-column", table, column: { name: first(call), notNull: says(call, /^notNull$/), filled } };
    }),
    dropColumn: onTable((table, call) => ({ kind: "drop-column", table, column: first(call) })),
    renameColumn: onTable((table, call) => ({
      kind: "rename-column",
      table,
      column: first(call),
      to: textOf(call.positional[1]),
    })),
    alterColumn: onTable((table, call) => {
      if (says(call, /^setDataType$/)) return { kind: "change-type", table, column: first(call) };
      return says(call, /^setNotNull$/) ? { kind: "set-not-null", table, column: first(call) } : other();
    }),
    modifyColumn: onTable((table, call) => ({ kind: "change-type", table, column: first(call), unsure: true })),
    addForeignKeyConstraint: adds("foreign key"),
    addUniqueConstraint: adds("unique constraint"),
    addPrimaryKeyConstraint: adds("primary key"),
    addCheckConstraint: adds("check constraint"),
    createIndex: (call) => ({
      kind: "add-index",
      table: tableIn(chainedNamed(call, /^on$/)?.positional[0]),
      unique: chainedNamed(call, /^unique$/) !== undefined,
      concurrent: false,
    }),
    updateTable: (call) => ({ kind: "change-rows", table: first(call), verb: "updates" }),
    deleteFrom: (call) =>
      chainedNamed(call, /^(?:where|using|\$)/)
        ? { kind: "change-rows", table: first(call), verb: "deletes" }
        : { kind: "empty-table", table: first(call) },
    ...each("sql raw", ({ positional }) => ({ kind: "sql", sql: positional[0], fragment: true })),
  },
};
