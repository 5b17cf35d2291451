import { type Column, other, type SchemaEdit } from "../operations.js";
import type { Schema } from "./schema.js";

/** What an edit does to the database, given what was there. A tool's models and fields are not always stored. */
export function inDatabase(edit: SchemaEdit, schema: Schema): SchemaEdit[] {
  if (!("table" in edit)) return [edit];
  const table = schema.table(edit.table);
  if (table?.virtual) return [other()];
  switch (edit.kind) {
    case "create-table":
      return edit.ifMissing && table ? [other()] : [edit];
    case "store-table": {
      const keepsName = table?.storedAs ? table.storedAs === edit.storedAs : edit.isUsualName;
      return [keepsName ? other() : { kind: "rename-table", table: table?.storedAs ?? edit.table, to: edit.storedAs }];
    }
    case "rename-table":
      return [edit.logical && table?.storedAs ? other() : edit];
    case "rename-column":
      return [edit.logical && schema.column(edit.table, edit.column)?.storedAs ? other() : edit];
    case "redefine-column":
      return differences(edit.table, edit.was ?? schema.column(edit.table, edit.column.name), edit.column);
    default:
      return [edit];
  }
}

function differences(table: string, was: Column | undefined, now: Column): SchemaEdit[] {
  const column = now.name;
  if (was?.type === undefined || now.type === undefined) return [{ kind: "change-type", table, column, unsure: true }];
  const edits: SchemaEdit[] = [];
  // Django stores a foreign key under its name and `_id`.
  const [from = column, to = column] = [was.storedAs, now.storedAs].map((name) =>
    name === `${column}_id` ? column : name,
  );
  if (from !== to) edits.push({ kind: "rename-column", table, column: from, to });
  if (was.type !== now.type) edits.push({ kind: "change-type", table, column });
  if (now.notNull && !was.notNull) edits.push({ kind: "set-not-null", table, column });
  if (now.unique && !was.unique) edits.push({ kind: "add-constraint", table, constraint: "unique constraint" });
  return edits.length > 0 ? edits : [other(`alters \`${table}.${column}\``)];
}
