import { type CallReader, each, sql, type Tool } from "../code/tool.js";
import { type Call, isFalse, isSet, itemsOf, knownText, option, printed, textOf, type Value } from "../code/values.js";
import { type Column, type Constraint, drops, other, type SchemaEdit } from "../operations.js";
import { changesRecords } from "./active-record.js";

const TYPES = `string text integer bigint float decimal numeric datetime timestamp timestamptz time date binary blob boolean
  json jsonb uuid inet cidr citext hstore interval tsvector enum virtual serial bigserial`;
const IS_TYPE = new Set(TYPES.split(/\s+/));

type Edits = SchemaEdit | SchemaEdit[];

/** @param values The arguments after the table. */
type Statement = (table: string, values: Value[], call: Call) => Edits;

/**
 * `remove_column :users, :email` names its table first, and `t.remove :email` takes it from `change_table`.
 * The blocks of `create_table` and `drop_table` only describe their table.
 */
function statement(names: string, namesInBlock: string, read: Statement): Record<string, CallReader> {
  const standsAlone = new Set(names.split(" "));
  return each(`${names} ${namesInBlock}`.trim(), (call) => {
    const { name, receiver, positional } = call;
    const isInBlock = receiver?.kind === "call" && receiver.name === "change_table";
    if (isInBlock) return read(textOf(receiver.positional[0]), positional, call);
    return standsAlone.has(name) ? read(textOf(positional[0]), positional.slice(1), call) : undefined;
  });
}

const isOn = (value: Value | undefined): boolean => isSet(value) && !isFalse(value);

function columnOf(name: string, type: string, call: Call): Column {
  const sizes = ["limit", "precision", "scale", "size", "array"].map((size) => printed(option(call, size)));
  const isGenerated = /serial|primary_key|virtual/.test(type) || isSet(option(call, "as"));
  const nullable = option(call, "null");
  return {
    name,
    type: [type, ...sizes].join(),
    notNull: nullable && isFalse(nullable),
    filled: isGenerated || isSet(option(call, "default")),
  };
}

function indexOf(table: string, options: Value | undefined): SchemaEdit {
  const concurrent = knownText(option(options, "algorithm")) === "concurrently";
  return { kind: "add-index", table, unique: isOn(option(options, "unique")), concurrent };
}

function constraintOf(table: string, constraint: Constraint, options: Value | undefined): SchemaEdit {
  if (isFalse(option(options, "validate"))) return other(`adds a ${constraint}`);
  return { kind: "add-constraint", table, constraint };
}

function addColumn(table: string, column: Column, call: Call): SchemaEdit[] {
  const index = option(call, "index");
  return [{ kind: "add-column", table, column }, ...(isOn(index) ? [indexOf(table, index)] : [])];
}

const referenceColumns = (name: Value | undefined, call: Call): string[] =>
  (isOn(option(call, "polymorphic")) ? ["id", "type"] : ["id"]).map((suffix) => `${textOf(name)}_${suffix}`);

/** A reference gets an index unless it is told not to. */
const addReferences: Statement = (table, names, call) => {
  const [index, key] = [option(call, "index"), option(call, "foreign_key")];
  const columns = names.flatMap((name) => referenceColumns(name, call));
  return [
    ...columns.map((name): SchemaEdit => ({ kind: "add-column", table, column: columnOf(name, "bigint", call) })),
    ...(isFalse(index) ? [] : [indexOf(table, index)]),
    ...(isOn(key) ? [constraintOf(table, "foreign key", key)] : []),
  ];
};

const TIMESTAMPS = ["created_at", "updated_at"];

/** Both are required unless they are told not to be. */
const addTimestamps: Statement = (table, _, call) =>
  TIMESTAMPS.map((name) => {
    const column = columnOf(name, "datetime", call);
    return { kind: "add-column", table, column: { ...column, notNull: column.notNull ?? true } };
  });

function createTable(call: Call): SchemaEdit[] {
  const table = textOf(call.positional[0]);
  const columns = call.inner.flatMap((part) => {
    if (part.receiver !== call) return [];
    const [name, type] = part.positional;
    if (part.name === "column") return columnOf(textOf(name), textOf(type), part);
    if (IS_TYPE.has(part.name)) return part.positional.map((column) => columnOf(textOf(column), part.name, part));
    if (part.name === "timestamps") return TIMESTAMPS.map((column) => columnOf(column, "datetime", part));
    const isReference = /^(?:references|belongs_to)$/.test(part.name);
    return isReference ? referenceColumns(name, part).map((column) => columnOf(column, "bigint", part)) : [];
  });
  const creation: SchemaEdit = { kind: "create-table", table, columns, ifMissing: isOn(option(call, "if_not_exists")) };
  // `force` drops a table of that name first.
  return isOn(option(call, "force")) ? [{ kind: "drop-table", table, ifPresent: true }, creation] : [creation];
}

/** Rails joins the two names in their alphabetical order. */
function joinTable(call: Call): string {
  const joined = call.positional.slice(0, 2).map(textOf).sort().join("_");
  return knownText(option(call, "table_name")) ?? joined;
}

const adds =
  (constraint: Constraint): Statement =>
  (table, _, call) =>
    constraintOf(table, constraint, call);

const runsSql: CallReader = ({ positional: [text] }) => sql(text);

/** `update` and `delete` take SQL on a connection, and change records on a model. */
const runsSqlOrChangesRecords: CallReader = (call) =>
  changesRecords(call) ?? { kind: "sql", sql: call.positional[0], fragment: true };

export const rails: Tool = {
  files: /\.rb$/,
  sign: /\bMigration\b/,
  wayUp: /^(?:up|change)$/,
  inert: /^(?:comment|if_exists|if_not_exists)$/,
  calls: {
    create_table: createTable,
    create_join_table: (call) => ({ kind: "create-table", table: joinTable(call) }),
    drop_join_table: (call) => ({ kind: "drop-table", table: joinTable(call) }),
    drop_table: (call) =>
      call.positional
        .filter(({ kind }) => kind !== "function")
        .map((table) => ({ kind: "drop-table", table: textOf(table), ifPresent: isOn(option(call, "if_exists")) })),
    ...statement("rename_table", "", (table, [to]) => ({ kind: "rename-table", table, to: textOf(to) })),
    ...statement("add_column", "column", (table, [name, type], call) =>
      addColumn(table, columnOf(textOf(name), textOf(type), call), call),
    ),
    ...statement("", TYPES, (table, names, call) =>
      names.flatMap((name) => addColumn(table, columnOf(textOf(name), call.name, call), call)),
    ),
    ...statement("add_reference add_belongs_to", "references belongs_to", addReferences),
    ...statement("add_timestamps", "timestamps", addTimestamps),
    ...statement("remove_column", "", (table, [name]) => drops(table, [textOf(name)])),
    ...statement("remove_columns", "remove", (table, names) => drops(table, names.flatMap(itemsOf).map(textOf))),
    ...statement("remove_reference remove_belongs_to", "remove_references remove_belongs_to", (table, names, call) =>
      drops(
        table,
        names.flatMap((name) => referenceColumns(name, call)),
      ),
    ),
    ...statement("remove_timestamps", "remove_timestamps", (table) => drops(table, TIMESTAMPS)),
    ...statement("rename_column", "rename", (table, [column, to]) => ({
      kind: "rename-column",
      table,
      column: textOf(column),
      to: textOf(to),
    })),
    ...statement("change_column", "change", (table, [name, type], call) => ({
      kind: "redefine-column",
      table,
      column: columnOf(textOf(name), textOf(type), call),
    })),
    ...statement("change_column_null", "change_null", (table, [column, allowsNull]) =>
      isFalse(allowsNull)
        ? { kind: "set-not-null", table, column: textOf(column) }
        : other(`makes \`${table}.${textOf(column)}\` optional`),
    ),
    ...statement("change_column_default", "change_default", (table, [column]) =>
      other(`changes the default of \`${table}.${textOf(column)}\``),
    ),
    ...statement("add_index", "index", (table, _, call) => indexOf(table, call)),
    ...statement("add_foreign_key", "foreign_key", adds("foreign key")),
    ...statement("add_check_constraint", "check_constraint", adds("check constraint")),
    ...statement("add_unique_constraint", "unique_constraint", adds("unique constraint")),
    ...statement("add_exclusion_constraint", "exclusion_constraint", adds("constraint")),
    remove_index: () => other("drops an index"),
    rename_index: () => other("renames an index"),
    ...each("remove_foreign_key remove_check_constraint remove_unique_constraint", () => other("drops a constraint")),
    ...each("validate_foreign_key validate_check_constraint", () => other("validates a constraint")),
    ...each("truncate truncate_tables", ({ positional }) =>
      positional.flatMap((table) => (table.kind === "text" ? { kind: "empty-table", table: table.text } : [])),
    ),
    revert: () => ({ kind: "unreadable", cause: "`revert` undoes other statements, which may drop what they created" }),
    ...each("execute exec_query exec_update exec_delete", runsSql),
    ...each("update delete", runsSqlOrChangesRecords),
    ...each(
      `update! update_all update_column update_columns update_attribute update_attributes update_attributes! save save!
      delete_all delete_by destroy destroy! destroy_all destroy_by`,
      changesRecords,
    ),
  },
};
