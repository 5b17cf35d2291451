import type { Element } from "../../input/xml.js";
import { type Column, type Constraint, other, type SchemaEdit } from "../operations.js";

type ChangeReader = (attributes: Readonly<Record<string, string>>, change: Element) => SchemaEdit | SchemaEdit[];

const childrenNamed = ({ children }: Element, name: string): Element[] =>
  children.filter((child) => child.name === name);

function columnsOf(change: Element): Column[] {
  return childrenNamed(change, "column").map((column) => {
    const { name = "", autoIncrement, ...rest } = column.attributes;
    const constraints = childrenNamed(column, "constraints")[0]?.attributes ?? {};
    return {
      name,
      notNull: constraints.nullable === "false",
      // Liquibase sets `value` in every row before it makes the column required.
      filled: autoIncrement === "true" || Object.keys(rest).some((key) => /^(?:defaultValue|value)/.test(key)),
      unique: constraints.unique === "true",
    };
  });
}

const adds =
  (constraint: Constraint): ChangeReader =>
  ({ tableName = "", baseTableName = tableName, validate }) =>
    validate === "false" ? other(`adds a ${constraint}`) : { kind: "add-constraint", table: baseTableName, constraint };

/** By the name of the change. One that is not listed touches no rows or columns. */
export const CHANGES: Readonly<Record<string, ChangeReader>> = {
  createTable: ({ tableName = "" }, change) => ({ kind: "create-table", table: tableName, columns: columnsOf(change) }),
  dropTable: ({ tableName = "" }) => ({ kind: "drop-table", table: tableName }),
  renameTable: ({ oldTableName = "", newTableName = "" }) => ({
    kind: "rename-table",
    table: oldTableName,
    to: newTableName,
  }),
  addColumn: ({ tableName = "" }, change) =>
    columnsOf(change).map((column) => ({ kind: "add-column", table: tableName, column })),
  dropColumn: ({ tableName = "", columnName }, change) => {
    const listed = columnsOf(change).map(({ name }) => name);
    return (listed.length > 0 ? listed : [columnName ?? ""]).map((column) => ({
      kind: "drop-column",
      table: tableName,
      column,
    }));
  },
  renameColumn: ({ tableName = "", oldColumnName = "", newColumnName = "" }) => ({
    kind: "rename-column",
    table: tableName,
    column: oldColumnName,
    to: newColumnName,
  }),
  mergeColumns: ({ tableName = "", column1Name = "", column2Name = "" }) =>
    [column1Name, column2Name].map((column) => ({ kind: "drop-column", table: tableName, column })),
  modifyDataType: ({ tableName = "", columnName = "", newDataType }) => ({
    kind: "change-type",
    table: tableName,
    column: columnName,
    to: newDataType,
  }),
  addNotNullConstraint: ({ tableName = "", columnName = "" }) => ({
    kind: "set-not-null",
    table: tableName,
    column: columnName,
  }),
  addForeignKeyConstraint: adds("foreign key"),
  addUniqueConstraint: adds("unique constraint"),
  addPrimaryKey: adds("primary key"),
  addCheckConstraint: adds("check constraint"),
  createIndex: ({ tableName = "", unique }) => ({
    kind: "add-index",
    table: tableName,
    unique: unique === "true",
    concurrent: false,
  }),
  update: ({ tableName = "" }) => ({ kind: "change-rows", table: tableName, verb: "updates" }),
  loadUpdateData: ({ tableName = "" }) => ({ kind: "change-rows", table: tableName, verb: "updates" }),
  delete: ({ tableName = "", where }, change) =>
    where || childrenNamed(change, "where").some(({ text }) => text.trim() !== "")
      ? { kind: "change-rows", table: tableName, verb: "deletes" }
      : { kind: "empty-table", table: tableName },
  insert: ({ tableName = "" }) => other(`inserts rows into \`${tableName}\``),
  dropIndex: () => other("drops an index"),
  dropNotNullConstraint: ({ tableName = "", columnName = "" }) =>
    other(`makes \`${tableName}.${columnName}\` optional`),
  customChange: ({ class: name = "" }) => ({ kind: "run-code", name: name.replace(/^.*\./, "") }),
  executeCommand: ({ executable = "" }) => ({ kind: "run-code", name: executable }),
  alias: () => ({ kind: "unreadable", cause: "a YAML alias is not followed" }),
};
