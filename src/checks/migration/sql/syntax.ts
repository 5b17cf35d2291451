// The parts of the parser's tree that are read. Each choice is an object with one key, or a string when it holds nothing.

export interface Identifier {
  value: string;
}

export type ObjectName = { Identifier?: Identifier }[];

export type ColumnOption = string | Record<string, unknown>;

export interface ColumnDefinition {
  name: Identifier;
  data_type: unknown;
  options: { option: ColumnOption }[];
}

export interface Alteration {
  AddColumn?: { column_def: ColumnDefinition };
  DropColumn?: { column_names: Identifier[] };
  RenameColumn?: { old_column_name: Identifier; new_column_name: Identifier };
  RenameTable?: { table_name: { To?: ObjectName; As?: ObjectName } };
  AlterColumn?: { column_name: Identifier; op: string | { SetDataType?: unknown } };
  ModifyColumn?: { col_name: Identifier; data_type: unknown; options: ColumnOption[] };
  ChangeColumn?: { old_name: Identifier; new_name: Identifier; data_type: unknown; options: ColumnOption[] };
  AddConstraint?: { constraint: Record<string, unknown>; not_valid: boolean };
}

export interface TableReference {
  relation: { Table?: { name: ObjectName } };
  joins: unknown[];
}

export interface Delete {
  from: { WithFromKeyword?: TableReference[]; WithoutKeyword?: TableReference[] };
  using: unknown;
  selection: unknown;
  limit: unknown;
}

export interface Statement {
  AlterTable?: { operations: (Alteration | string)[] };
  CreateTable?: { name: ObjectName; columns: ColumnDefinition[] };
  CreateIndex?: { table_name: ObjectName; unique: boolean; concurrently: boolean };
  Drop?: { names: ObjectName[]; cascade: boolean; if_exists: boolean };
  RenameTable?: { old_name: ObjectName; new_name: ObjectName }[];
  Truncate?: { table_names: { name: ObjectName }[] };
  Delete?: Delete;
}

/** Without its schema, which statements about one table give or leave out at will. */
export const lastPart = (name: ObjectName | undefined): string => name?.at(-1)?.Identifier?.value ?? "";
