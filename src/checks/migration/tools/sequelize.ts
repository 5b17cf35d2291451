import { sql, type Tool } from "../code/tool.js";
import { type Call, isFalse, isSet, isTrue, option, printed, tableIn, textOf, type Value } from "../code/values.js";
import { type Column, other } from "../operations.js";

const table = ({ positional: [name] }: Call): string => tableIn(option(name, "tableName") ?? name);

function columnOf(name: string, definition: Value | undefined): Column {
  return {
    name,
    type: printed(option(definition, "type") ?? definition),
    notNull: isFalse(option(definition, "allowNull")),
    filled: isSet(option(definition, "defaultValue")) || isTrue(option(definition, "autoIncrement")),
    unique: isTrue(option(definition, "unique")),
  };
}

const column = ({ positional }: Call): Column => columnOf(textOf(positional[1]), positional[2]);

// `dropTable`, `removeColumn` and the renames are spelled as in most tools.
export const sequelize: Tool = {
  files: /\.[cm]?[jt]s$/,
  sign: /\bqueryInterface\b|\bsequelize\b/i,
  wayUp: /^up$/,
  inert: /^(?:transaction|comment)$/,
  calls: {
    createTable: (call) => {
      const fields = call.positional[1]?.kind === "record" ? [...call.positional[1].fields] : undefined;
      return {
        kind: "create-table",
        table: table(call),
        columns: fields?.map(([name, field]) => columnOf(name, field)),
      };
    },
    addColumn: (call) => ({ kind: "add-column", table: table(call), column: column(call) }),
    changeColumn: (call) => ({ kind: "redefine-column", table: table(call), column: column(call) }),
    addIndex: (call) => ({
      kind: "add-index",
      table: table(call),
      unique: isTrue(option(call, "unique")),
      concurrent: isTrue(option(call, "concurrently")),
    }),
    addConstraint: (call) => ({ kind: "add-constraint", table: table(call), constraint: "constraint" }),
    removeIndex: () => other("drops an index"),
    removeConstraint: () => other("drops a constraint"),
    bulkInsert: () => other("inserts rows"),
    bulkUpdate: (call) => ({ kind: "change-rows", table: table(call), verb: "updates" }),
    bulkDelete: (call) => {
      const condition = call.positional[1];
      const isWhole = !isSet(condition) || (condition.kind === "record" && condition.fields.size === 0);
      return isWhole
        ? { kind: "empty-table", table: table(call) }
        : { kind: "change-rows", table: table(call), verb: "deletes" };
    },
    query: (call) => sql(call.positional[0]),
  },
};
