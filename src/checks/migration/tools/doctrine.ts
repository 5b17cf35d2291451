import { type CallReader, each, sql, type Tool } from "../code/tool.js";
import { type Call, isFalse, isSet, isTrue, option, receiverNamed, tableIn, textOf } from "../code/values.js";
import { other, type SchemaEdit } from "../operations.js";

/** For the calls on `$schema->getTable("users")`. What builds a new table is part of creating it. */
const onTable =
  (read: (table: string, call: Call) => SchemaEdit): CallReader =>
  (call) => {
    const opener = receiverNamed(call, /^(?:get|create)Table$/);
    return opener?.name === "createTable" ? undefined : read(tableIn(opener?.positional[0]), call);
  };

const addColumn = onTable((table, call) => {
  const filled = isSet(option(call, "default")) || isTrue(option(call, "autoincrement"));
  const isRelaxed = call.chained.some(({ name }) => /^set(?:Notnull|Default)$/i.test(name));
  const notNull = !isFalse(option(call, "notnull")) && !isRelaxed;
  return { kind: "add-column", table, column: { name: textOf(call.positional[0]), notNull, filled } };
});

export const doctrine: Tool = {
  files: /\.php$/,
  sign: /\bDoctrine\\|->addSql\(/,
  wayUp: /^(?:up|preUp|postUp)$/,
  calls: {
    ...each("addSql executeStatement executeUpdate", ({ positional }) => sql(positional[0])),
    createTable: ({ positional }) => ({ kind: "create-table", table: tableIn(positional[0]) }),
    addColumn,
    dropColumn: onTable((table, { positional }) => ({ kind: "drop-column", table, column: textOf(positional[0]) })),
    ...each(
      "changeColumn modifyColumn",
      onTable((table, { positional }) => ({ kind: "change-type", table, column: textOf(positional[0]), unsure: true })),
    ),
    ...each(
      "addIndex addUniqueIndex",
      onTable((table, { name }) => ({ kind: "add-index", table, unique: name !== "addIndex", concurrent: false })),
    ),
    addForeignKeyConstraint: onTable((table) => ({ kind: "add-constraint", table, constraint: "foreign key" })),
    dropIndex: () => other("drops an index"),
    removeForeignKey: () => other("drops a constraint"),
  },
};
