import { nameOf, versionOf } from "./paths.js";

/** What is known of a column. A part that is left out is not known. */
export interface Column {
  name: string;
  /** Only for comparing with another definition by the same tool. */
  type?: string | undefined;
  notNull?: boolean | undefined;
  /** The database fills it in: it has a default, or is generated. */
  filled?: boolean | undefined;
  unique?: boolean | undefined;
  /** Its name in the database, when the tool knows it by another. */
  storedAs?: string | undefined;
}

/** For a tool that names models, and not tables. */
export interface Model {
  storedAs?: string | undefined;
  /** The database does not hold it. */
  virtual?: boolean | undefined;
}

/** The few things that every reader yields, whatever the tool. */
export type SchemaEdit =
  /** `columns` is left out when they are not known. */
  | ({
      kind: "create-table";
      table: string;
      columns?: Column[] | undefined;
      ifMissing?: boolean;
      isView?: boolean;
    } & Model)
  | { kind: "drop-table"; table: string; ifPresent?: boolean; noun?: string }
  /** A `logical` rename changes the tool's name for it, and leaves one that is `storedAs` another alone. */
  | { kind: "rename-table"; table: string; to: string; logical?: boolean }
  /** Gives a model's table a name of its own. */
  | { kind: "store-table"; table: string; storedAs: string; isUsualName: boolean }
  | { kind: "add-column"; table: string; column: Column }
  | { kind: "drop-column"; table: string; column: string }
  | { kind: "rename-column"; table: string; column: string; to: string; logical?: boolean }
  /** States the whole column again. Only its earlier definition, `was` or an older migration's, tells what changes. */
  | { kind: "redefine-column"; table: string; column: Column; was?: Column }
  | { kind: "change-type"; table: string; column: string; to?: string | undefined; unsure?: boolean }
  | { kind: "set-not-null"; table: string; column: string }
  /** One that the existing rows are checked against. */
  | { kind: "add-constraint"; table: string; constraint: Constraint }
  | { kind: "add-index"; table: string; concurrent: boolean; unique: boolean }
  | { kind: "empty-table"; table: string }
  | { kind: "change-rows"; table: string; verb: "updates" | "deletes" }
  | { kind: "copy-rows"; table: string; from: string[]; columns: string[] }
  /** Code of the project's own, whose effect is not known. */
  | { kind: "run-code"; name: string }
  /** Copies an existing table into a new one of the same name, which is how SQLite alters one. */
  | { kind: "rebuild-table"; table: string }
  /** `summary` follows "The migration": "drops an index". */
  | { kind: "other"; summary?: string | undefined }
  /** `cause` follows "because". */
  | { kind: "unreadable"; cause: string };

export type Constraint = "foreign key" | "unique constraint" | "primary key" | "check constraint" | "constraint";

export type Operation = SchemaEdit & {
  line: number;
  /** How it is written, without layout or comments. An edit that keeps this keeps the meaning. */
  wording: string;
};

/** The way up of one migration. */
export interface Migration {
  file: string;
  line?: number;
  /** What its tool records once it has run. */
  id: string;
  operations: Operation[];
  /**
   * `once`: never run again, so an edit is lost. `list`: it holds many, and new ones join its end.
   * `repeatable`: run again when edited. `unknown`: no tool is recognised.
   */
  runs: "once" | "list" | "repeatable" | "unknown";
  /** The ids of those that it follows, for a tool that orders migrations so. */
  parents?: string[] | undefined;
  /** The ids of those that it squashes. */
  replaces?: string[] | undefined;
}

export const other = (summary?: string): SchemaEdit => ({ kind: "other", summary });

/** Tables and columns are compared without regard to case, as most databases do. */
export const keyOf = (name: string): string => name.toLowerCase();

export const isRequired = ({ notNull, filled }: Column): boolean => notNull === true && !filled;

/** A whole file that cannot be read. Any edit to it counts. */
export function unreadableFile(file: string, cause: string, text: string, line = 1): Migration {
  const runs = versionOf(file) === undefined ? "repeatable" : "once";
  return { file, id: nameOf(file), runs, operations: [{ kind: "unreadable", cause, line, wording: text }] };
}

export const drops = (table: string, columns: string[]): SchemaEdit[] =>
  columns.map((column) => ({ kind: "drop-column", table, column }));
