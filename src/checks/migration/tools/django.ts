import { posix } from "node:path";
import { type CallReader, each, sql, type Tool } from "../code/tool.js";
import {
  argument,
  type Call,
  isFalse,
  isSet,
  isTrue,
  itemsOf,
  knownText,
  option,
  printed,
  receiversOf,
  textOf,
  type Value,
} from "../code/values.js";
import { type Column, other, type SchemaEdit } from "../operations.js";

const model = (call: Call, name = "model_name"): string => textOf(argument(call, 0, name)).toLowerCase();

// Fields that are stored as another is. The number is their length, unless they give one.
const STORED_AS: Readonly<Record<string, [string, number?]>> = {
  EmailField: ["CharField", 254],
  URLField: ["CharField", 200],
  SlugField: ["CharField", 50],
  FileField: ["CharField", 100],
  ImageField: ["CharField", 100],
  OneToOneField: ["ForeignKey"],
};

function columnOf(name: Value | undefined, field: Value | undefined): Column {
  if (field?.kind !== "call") return { name: textOf(name) };
  const [type, length = ""] = STORED_AS[field.name] ?? [field.name];
  const has = (key: string): boolean => isSet(option(field, key)) && !isFalse(option(field, key));
  const sizes = ["max_digits", "decimal_places"].map((key) => printed(option(field, key)));
  // Django gives existing rows an empty string where one is allowed.
  const takesBlank = has("blank") && /Char|Text|Binary/.test(type);
  const isGenerated = /Auto|Generated|ManyToMany/.test(type) || has("auto_now") || has("auto_now_add");
  return {
    name: textOf(name),
    type: [type, type === "TextField" ? "" : printed(option(field, "max_length")) || length, ...sizes].join(),
    notNull: !has("null") && !/ManyToMany|NullBoolean/.test(type),
    filled: isSet(option(field, "default")) || isSet(option(field, "db_default")) || takesBlank || isGenerated,
    unique: has("unique") || field.name === "OneToOneField",
    storedAs: knownText(option(field, "db_column")),
  };
}

const field = (call: Call): Column => columnOf(argument(call, 1, "name"), argument(call, 2, "field"));

function createModel(call: Call): SchemaEdit {
  const options = argument(call, 2, "options");
  return {
    kind: "create-table",
    table: model(call, "name"),
    columns: itemsOf(argument(call, 1, "fields")).map((pair) => columnOf(itemsOf(pair)[0], itemsOf(pair)[1])),
    storedAs: knownText(option(options, "db_table")),
    virtual: isTrue(option(options, "proxy")) || isFalse(option(options, "managed")),
  };
}

const addsIndex =
  (concurrent: boolean): CallReader =>
  (call) => ({ kind: "add-index", table: model(call), unique: false, concurrent });

/** `Model.objects.all().delete()`, on a model from `apps.get_model`. `RunPython` already says that rows may change. */
function deletesEveryRow(call: Call): SchemaEdit | undefined {
  const receivers = receiversOf(call);
  const position = receivers.findIndex(({ name }) => name === "get_model");
  const [source, steps] = [receivers[position], receivers.slice(0, position)];
  const isWhole = steps.length > 0 && steps.every(({ name }) => name === "all" || name === "using");
  if (!source || !isWhole) return undefined;
  return { kind: "empty-table", table: textOf(source.positional.at(-1)).toLowerCase() };
}

/** The names in `[("app", "0001_initial")]` that are of this migration's own app. */
function ownMigrations(pairs: Value | undefined, path: string): string[] {
  const app = posix.basename(posix.dirname(posix.dirname(path)));
  const all = itemsOf(pairs).map((pair) => itemsOf(pair).map(textOf));
  const own = all.filter(([label]) => label === app);
  // An app's label may differ from its folder.
  return (own.length > 0 ? own : all).flatMap(([, name]) => name ?? []);
}

const EXTENSIONS = `CreateExtension BloomExtension BtreeGinExtension BtreeGistExtension CITextExtension CryptoExtension
  HStoreExtension TrigramExtension UnaccentExtension`;

export const django: Tool = {
  files: /\.py$/,
  sign: /\bclass\s+Migration\b/,
  wayUp: /^(?:operations'*|dependencies)$/,
  inert:
    /^(?:choices|help_text|verbose_name|validators|on_delete|upload_to|storage|related_\w+|blank|editable|serialize|error_messages|limit_choices_to|default|options|bases|managers|elidable|hints|encoder)$/,
  describe: (variable, path) => ({
    parents: ownMigrations(variable("dependencies"), path),
    replaces: ownMigrations(variable("replaces"), path),
  }),
  calls: {
    CreateModel: createModel,
    DeleteModel: (call) => ({ kind: "drop-table", table: model(call, "name") }),
    RenameModel: (call) => ({
      kind: "rename-table",
      table: model(call, "old_name"),
      to: textOf(argument(call, 1, "new_name")).toLowerCase(),
      logical: true,
    }),
    AlterModelTable: (call) => {
      const [table, name] = [model(call, "name"), argument(call, 1, "table")];
      const storedAs = knownText(name) ?? table;
      return { kind: "store-table", table, storedAs, isUsualName: storedAs.endsWith(`_${table}`) };
    },
    AddField: (call) => ({ kind: "add-column", table: model(call), column: field(call) }),
    AlterField: (call) => ({ kind: "redefine-column", table: model(call), column: field(call) }),
    RemoveField: (call) => ({ kind: "drop-column", table: model(call), column: textOf(argument(call, 1, "name")) }),
    RenameField: (call) => ({
      kind: "rename-column",
      table: model(call),
      column: textOf(argument(call, 1, "old_name")),
      to: textOf(argument(call, 2, "new_name")),
      logical: true,
    }),
    AddIndex: addsIndex(false),
    AddIndexConcurrently: addsIndex(true),
    AddConstraint: (call) => ({ kind: "add-constraint", table: model(call), constraint: "constraint" }),
    AlterUniqueTogether: (call) => {
      const sets = argument(call, 1, "unique_together");
      const isEmpty = itemsOf(sets?.kind === "call" ? sets.positional[0] : sets).length === 0;
      if (isEmpty) return other("drops a constraint");
      return { kind: "add-constraint", table: model(call, "name"), constraint: "unique constraint" };
    },
    ...each("RemoveIndex RemoveIndexConcurrently", () => other("drops an index")),
    RemoveConstraint: () => other("drops a constraint"),
    ...each(EXTENSIONS, () => other("creates an extension")),
    CreateCollation: () => other("creates a collation"),
    RemoveCollation: () => other("drops a collation"),
    RenameIndex: () => other("renames an index"),
    RunSQL: (call) => sql(argument(call, 0, "sql")),
    RunPython: (call) => {
      const code = argument(call, 0, "code");
      const name = (code && "name" in code && code.name) || "lambda";
      return name.endsWith(".noop") ? undefined : { kind: "run-code", name };
    },
    delete: deletesEveryRow,
  },
};
