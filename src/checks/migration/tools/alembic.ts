import { type CallReader, each, sql, type Tool } from "../code/tool.js";
import {
  argument,
  type Call,
  chainedNamed,
  isFalse,
  isSet,
  isTrue,
  itemsOf,
  knownText,
  nameIn,
  option,
  printed,
  receiverNamed,
  receiversOf,
  textOf,
  type Value,
} from "../code/values.js";
import { type Column, type Constraint, other, type SchemaEdit } from "../operations.js";

/** The table and the other arguments. Within `batch_alter_table`, the table is left out of each call. */
function target(call: Call, position = 0): { table: string; rest: Value[] } {
  const batch = receiverNamed(call, /^batch_alter_table$/);
  if (batch) return { table: textOf(argument(batch, 0, "table_name")), rest: call.positional };
  const table = textOf(argument(call, position, "table_name", "source_table"));
  return { table, rest: call.positional.toSpliced(position, 1) };
}

function columnOf(column: Value | undefined): Column {
  const parts = column?.kind === "call" ? column.positional : [];
  const isGenerated = parts.some((part) => part.kind === "call" && /^(?:Identity|Computed)$/.test(part.name));
  return {
    name: nameIn(column),
    notNull: isFalse(option(column, "nullable")),
    // `default` is applied by SQLAlchemy, so it fills no existing row.
    filled: isSet(option(column, "server_default")) || isGenerated || isTrue(option(column, "autoincrement")),
    unique: isTrue(option(column, "unique")),
  };
}

function alterColumn(call: Call): SchemaEdit[] {
  const { table, rest } = target(call);
  const column = textOf(option(call, "column_name") ?? rest[0]);
  const [type, name] = [option(call, "type_"), option(call, "new_column_name")];
  const edits: SchemaEdit[] = [];
  if (isSet(type) && printed(type) !== printed(option(call, "existing_type"))) {
    edits.push({ kind: "change-type", table, column });
  }
  if (isFalse(option(call, "nullable")) && !isFalse(option(call, "existing_nullable"))) {
    edits.push({ kind: "set-not-null", table, column });
  }
  if (isSet(name)) edits.push({ kind: "rename-column", table, column, to: textOf(name) });
  return edits.length > 0 ? edits : [other(`alters \`${table}.${column}\``)];
}

const adds =
  (constraint: Constraint): CallReader =>
  (call) =>
    isTrue(option(call, "postgresql_not_valid"))
      ? other(`adds a ${constraint}`)
      : { kind: "add-constraint", table: target(call, 1).table, constraint };

/** `users.update()`, `delete(users)` or `session.query(User).delete()`. A dictionary has an `update` as well. */
function changesRows(call: Call): SchemaEdit | undefined {
  const isOfModule =
    !call.receiver || (call.receiver.kind === "name" && /^(?:sa|sqlalchemy)\b/.test(call.receiver.name));
  const query = receiverNamed(call, /^query$/);
  const isOfTable = call.positional.length === 0 && call.named.size === 0;
  const subject = query?.positional[0] ?? (isOfModule ? call.positional[0] : isOfTable ? call.receiver : undefined);
  if (!subject) return undefined;
  const table = subject.kind === "name" ? subject.name : nameIn(subject);
  if (call.name === "update") return { kind: "change-rows", table, verb: "updates" };
  const isFiltered =
    chainedNamed(call, /^(?:where|filter)/) || receiversOf(call).some(({ name }) => /^filter|^where/.test(name));
  const isTable = query || isOfModule || (subject.kind === "call" && /^table$/i.test(subject.name));
  return isTable && !isFiltered ? { kind: "empty-table", table } : { kind: "change-rows", table, verb: "deletes" };
}

export const alembic: Tool = {
  files: /\.py$/,
  sign: /\balembic\b|\bdown_revision\b|\bop\.\w+\(/,
  wayUp: /^upgrade(?:_\w+)?$/,
  inert: /^(?:comment|existing_\w+)$/,
  describe: (variable, path) => ({
    id: knownText(variable("revision")) ?? path,
    parents: itemsOf(variable("down_revision")).map(textOf),
  }),
  calls: {
    create_table: (call) => {
      const columns = call.positional.filter((part) => part.kind === "call" && part.name === "Column");
      return { kind: "create-table", table: target(call).table, columns: columns.map(columnOf) };
    },
    drop_table: (call) => ({ kind: "drop-table", table: target(call).table }),
    rename_table: (call) => ({
      kind: "rename-table",
      table: textOf(argument(call, 0, "old_table_name")),
      to: textOf(argument(call, 1, "new_table_name")),
    }),
    add_column: (call) => {
      const { table, rest } = target(call);
      return { kind: "add-column", table, column: columnOf(option(call, "column") ?? rest[0]) };
    },
    drop_column: (call) => {
      const { table, rest } = target(call);
      return { kind: "drop-column", table, column: textOf(option(call, "column_name") ?? rest[0]) };
    },
    alter_column: alterColumn,
    create_index: (call) => ({
      kind: "add-index",
      table: target(call, 1).table,
      unique: isTrue(option(call, "unique")),
      concurrent: isTrue(option(call, "postgresql_concurrently")),
    }),
    create_foreign_key: adds("foreign key"),
    create_unique_constraint: adds("unique constraint"),
    create_primary_key: adds("primary key"),
    create_check_constraint: adds("check constraint"),
    create_exclude_constraint: adds("constraint"),
    drop_index: () => other("drops an index"),
    drop_constraint: () => other("drops a constraint"),
    bulk_insert: () => other("inserts rows"),
    ...each("update delete", changesRows),
    commit: () => ({ kind: "run-code", name: "commit()" }),
    // A statement that is built from calls is read through them.
    ...each("execute exec_driver_sql", (call) => {
      const statement = argument(call, 0, "sqltext");
      const isLoaded = statement?.kind === "call" && /^(?:read|read_text|text)$/.test(statement.name);
      return statement?.kind === "call" && !isLoaded ? undefined : sql(statement);
    }),
  },
};
