import { type Column, keyOf, type Model, type SchemaEdit } from "../operations.js";

export interface Table extends Model {
  /** Those that are known, by key. */
  columns: Map<string, Column>;
  /** Whether it has no others. */
  isComplete: boolean;
}

/** The tables that a series of operations leaves, as far as they show them. */
export class Schema {
  private readonly tables = new Map<string, Table>();

  table(name: string): Table | undefined {
    return this.tables.get(keyOf(name));
  }

  column(table: string, name: string): Column | undefined {
    return this.table(table)?.columns.get(keyOf(name));
  }

  apply(edit: SchemaEdit): void {
    if (!("table" in edit)) return;
    const key = keyOf(edit.table);
    if (edit.kind === "create-table" && !(edit.ifMissing && this.tables.has(key))) {
      const { columns, storedAs, virtual } = edit;
      const byKey = new Map(columns?.map((column) => [keyOf(column.name), column]));
      this.tables.set(key, { columns: byKey, isComplete: byKey.size > 0, storedAs, virtual });
    }
    const table: Table = this.tables.get(key) ?? { columns: new Map(), isComplete: false };
    this.tables.set(key, table);
    if (edit.kind === "drop-table" || edit.kind === "rename-table") this.tables.delete(key);
    if (edit.kind === "rename-table") this.tables.set(keyOf(edit.to), table);
    else if (edit.kind === "store-table") table.storedAs = edit.storedAs;
    else if ("column" in edit) applyToColumn(edit, table.columns);
  }
}

function applyToColumn(edit: Extract<SchemaEdit, { column: unknown }>, columns: Map<string, Column>): void {
  if (typeof edit.column !== "string") {
    columns.set(keyOf(edit.column.name), edit.column);
    return;
  }
  const key = keyOf(edit.column);
  const column = columns.get(key) ?? { name: edit.column };
  columns.delete(key);
  if (edit.kind === "rename-column") columns.set(keyOf(edit.to), { ...column, name: edit.to });
  else if (edit.kind === "set-not-null") columns.set(key, { ...column, notNull: true });
  else if (edit.kind === "change-type") columns.set(key, { ...column, type: undefined });
}
