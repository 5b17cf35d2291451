import { type CallReader, each, sql, type Tool } from "../code/tool.js";
import { argument, type Call, isSet, isTrue, knownText, option, printed, textOf } from "../code/values.js";
import { type Column, type Constraint, other, type SchemaEdit } from "../operations.js";

const name = (call: Call): string => textOf(argument(call, 0, "name"));

const table = (call: Call): string => textOf(argument(call, 1, "table"));

const FILLS = ["defaultValue", "defaultValueSql", "computedColumnSql"];
const GENERATES = /Identity|ValueGenerationStrategy|Autoincrement/;

const annotates = (call: Call, key: RegExp): boolean =>
  call.chained.some((later) => later.name === "Annotation" && key.test(textOf(later.positional[0])));

function addedColumn(call: Call): Column {
  const isGenerated = annotates(call, GENERATES) || isTrue(option(call, "rowVersion"));
  return {
    name: name(call),
    notNull: !isTrue(option(call, "nullable")),
    filled: isGenerated || FILLS.some((key) => isSet(option(call, key))),
  };
}

function alterColumn(call: Call): SchemaEdit {
  const type = (...keys: string[]): string => keys.map((key) => printed(option(call, key))).join();
  const column = {
    name: name(call),
    type: type("type", "maxLength", "precision", "scale"),
    notNull: !isTrue(option(call, "nullable")),
  };
  const was = {
    name: name(call),
    type: type("oldType", "oldMaxLength", "oldPrecision", "oldScale"),
    notNull: !isTrue(option(call, "oldNullable")),
  };
  return { kind: "redefine-column", table: table(call), column, was };
}

function renameTable(call: Call): SchemaEdit | undefined {
  const to = knownText(argument(call, 2, "newName")) ?? name(call);
  const schema = knownText(option(call, "newSchema"));
  if (to !== name(call)) return { kind: "rename-table", table: name(call), to };
  const moves = schema !== undefined && schema !== knownText(option(call, "schema"));
  return moves ? { kind: "rename-table", table: to, to: `${schema}.${to}` } : undefined;
}

const adds =
  (constraint: Constraint): CallReader =>
  (call) => ({ kind: "add-constraint", table: table(call), constraint });

const changesRows =
  (verb: "updates" | "deletes"): CallReader =>
  (call) => ({ kind: "change-rows", table: textOf(argument(call, 0, "table")), verb });

export const efCore: Tool = {
  files: /\.cs$/,
  sign: /\bMigrationBuilder\b/,
  wayUp: /^Up$/,
  inert: /^(?:comment|old\w+)$/,
  calls: {
    CreateTable: (call) => ({ kind: "create-table", table: name(call) }),
    DropTable: (call) => ({ kind: "drop-table", table: name(call) }),
    RenameTable: renameTable,
    AddColumn: (call) => ({ kind: "add-column", table: table(call), column: addedColumn(call) }),
    DropColumn: (call) => ({ kind: "drop-column", table: table(call), column: name(call) }),
    RenameColumn: (call) => ({
      kind: "rename-column",
      table: table(call),
      column: name(call),
      to: textOf(argument(call, 2, "newName")),
    }),
    AlterColumn: alterColumn,
    CreateIndex: (call) => ({
      kind: "add-index",
      table: table(call),
      unique: isTrue(option(call, "unique")),
      concurrent: annotates(call, /CreatedConcurrently|Online/),
    }),
    AddForeignKey: adds("foreign key"),
    AddUniqueConstraint: adds("unique constraint"),
    AddPrimaryKey: adds("primary key"),
    AddCheckConstraint: adds("check constraint"),
    UpdateData: changesRows("updates"),
    DeleteData: changesRows("deletes"),
    InsertData: () => other("inserts rows"),
    DropIndex: () => other("drops an index"),
    RenameIndex: () => other("renames an index"),
    ...each("DropForeignKey DropUniqueConstraint DropPrimaryKey DropCheckConstraint", () =>
      other("drops a constraint"),
    ),
    Sql: (call) => sql(argument(call, 0, "sql")),
  },
};
