import { type CallReader, each, sql, type Tool } from "../code/tool.js";
import {
  type Call,
  isSet,
  isTrue,
  itemsOf,
  knownText,
  nameIn,
  option,
  printed,
  tableIn,
  type Value,
} from "../code/values.js";
import { type Column, type Constraint, other, type SchemaEdit } from "../operations.js";
import { nameOf } from "../paths.js";

const table = (call: Call): string => tableIn(call.positional[0]);

function columnOf(column: Value | undefined): Column {
  const isWrittenOut = option(column, "name") !== undefined;
  return {
    name: nameIn(column),
    type: ["type", "length", "precision", "scale"].map((key) => printed(option(column, key))).join(),
    notNull: isWrittenOut && !isTrue(option(column, "isNullable")),
    filled:
      ["default", "asExpression"].some((key) => isSet(option(column, key))) || isTrue(option(column, "isGenerated")),
    unique: isTrue(option(column, "isUnique")),
  };
}

function changeColumn(name: string, before: Value | undefined, after: Value | undefined): SchemaEdit {
  const [from, column] = [nameIn(before), columnOf(after)];
  const isRenamed = from !== column.name && !`${from}${column.name}`.includes("{");
  if (isRenamed) return { kind: "rename-column", table: name, column: from, to: column.name };
  return { kind: "redefine-column", table: name, column };
}

const adds =
  (constraint: Constraint): CallReader =>
  (call) => ({ kind: "add-constraint", table: table(call), constraint });

// `dropTable`, `dropColumn` and the renames are spelled as in most tools.
export const typeorm: Tool = {
  files: /\.[cm]?[jt]s$/,
  sign: /\bqueryRunner\b|\bMigrationInterface\b/i,
  wayUp: /^up$/,
  inert: /^comment$/,
  describe: (variable, path) => ({ id: knownText(variable("name")) ?? nameOf(path) }),
  calls: {
    query: (call) => sql(call.positional[0]),
    createTable: (call) => ({
      kind: "create-table",
      table: table(call),
      columns: itemsOf(option(call.positional[0], "columns")).map(columnOf),
    }),
    ...each("addColumn addColumns", (call) =>
      itemsOf(call.positional[1]).map((column) => ({
        kind: "add-column",
        table: table(call),
        column: columnOf(column),
      })),
    ),
    changeColumn: (call) => changeColumn(table(call), call.positional[1], call.positional[2]),
    changeColumns: (call) =>
      itemsOf(call.positional[1]).map((pair) =>
        changeColumn(table(call), option(pair, "oldColumn"), option(pair, "newColumn")),
      ),
    ...each("createIndex createIndices", (call) =>
      itemsOf(call.positional[1]).map((index) => ({
        kind: "add-index",
        table: table(call),
        unique: isTrue(option(index, "isUnique")),
        concurrent: isTrue(option(index, "isConcurrent")),
      })),
    ),
    ...each("createForeignKey createForeignKeys", adds("foreign key")),
    ...each("createUniqueConstraint createUniqueConstraints", adds("unique constraint")),
    ...each("createCheckConstraint createCheckConstraints", adds("check constraint")),
    createPrimaryKey: adds("primary key"),
    clearTable: (call) => ({ kind: "empty-table", table: table(call) }),
    ...each("dropIndex dropIndices", () => other("drops an index")),
    ...each("dropForeignKey dropForeignKeys dropUniqueConstraint dropPrimaryKey", () => other("drops a constraint")),
  },
};
