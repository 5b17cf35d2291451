import { underscore } from "inflection";
import { type CallReader, each, sql, type Tool } from "../code/tool.js";
import {
  argument,
  type Call,
  chainedNamed,
  isFalse,
  isSet,
  itemsOf,
  knownText,
  printed,
  receiversOf,
  tableIn,
  textOf,
  type Value,
} from "../code/values.js";
import { type Column, type Constraint, drops, other, type SchemaEdit } from "../operations.js";
import { changesRecords } from "./active-record.js";

const TYPES = `id increments tinyIncrements smallIncrements mediumIncrements bigIncrements integer tinyInteger smallInteger
  mediumInteger bigInteger unsignedInteger unsignedTinyInteger unsignedSmallInteger unsignedMediumInteger
  unsignedBigInteger foreignId foreignIdFor foreignUuid foreignUlid float double decimal unsignedDecimal boolean char
  string tinyText text mediumText longText enum set json jsonb date dateTime datetime dateTimeTz time timeTz timestamp
  timestampTz year binary uuid ulid ipAddress macAddress geometry geography point vector`;
const IS_TYPE = new Set(TYPES.split(/\s+/));

const TIMESTAMPS = ["created_at", "updated_at"];
const morphs = (name: Value | undefined): string[] => [`${textOf(name)}_type`, `${textOf(name)}_id`];
const deletedAt = (name: Value | undefined): string[] => [knownText(name) ?? "deleted_at"];

/** The columns that a shorthand stands for, given its first argument. */
const SHORTHANDS: [adds: string, drops: string, columns: (name: Value | undefined) => string[]][] = [
  ["timestamps timestampsTz nullableTimestamps datetimes", "dropTimestamps dropTimestampsTz", () => TIMESTAMPS],
  ["softDeletes softDeletesTz softDeletesDatetime", "dropSoftDeletes dropSoftDeletesTz", deletedAt],
  ["rememberToken", "dropRememberToken", () => ["remember_token"]],
  ["morphs uuidMorphs ulidMorphs nullableMorphs nullableUuidMorphs nullableUlidMorphs", "dropMorphs", morphs],
];

/** The call that hands out the blueprint on which this one is made. `DB::table` takes no closure. */
function openerOf(call: Call): Call | undefined {
  return receiversOf(call).find(
    ({ name, positional }) =>
      /^(?:create|table|whenTable\w+)$/.test(name) && positional.some(({ kind }) => kind === "function"),
  );
}

/** For the calls of a blueprint. What builds a new table is part of creating it. */
const onTable =
  (read: (table: string, call: Call) => SchemaEdit | SchemaEdit[]): CallReader =>
  (call) => {
    const opener = openerOf(call);
    return opener && opener.name !== "create" ? read(tableIn(opener.positional[0]), call) : undefined;
  };

/** `Schema::drop("users")` names its table, and `$table->drop()` does not. */
const onSchema =
  (read: (table: string, rest: Value[], call: Call) => SchemaEdit | SchemaEdit[]): CallReader =>
  (call) => {
    const opener = openerOf(call);
    if (opener) return read(tableIn(opener.positional[0]), call.positional, call);
    const names = [call, ...receiversOf(call)].map(({ receiver }) =>
      receiver && "name" in receiver ? receiver.name : "",
    );
    const isOfSchema = names.some((name) => /schema|builder/i.test(name ?? ""));
    return isOfSchema ? read(tableIn(call.positional[0]), call.positional.slice(1), call) : undefined;
  };

/** `foreignIdFor(User::class)` is `user_id`. */
function columnNameOf({ name, positional: [first, second] }: Call): string {
  if (!name.endsWith("IdFor")) return first ? textOf(first) : name;
  return knownText(second) ?? (first?.kind === "name" ? `${underscore(first.name.replace(".class", ""))}_id` : "{?}");
}

/** A column is required unless it is made `nullable`. */
function columnOf(call: Call): Column {
  const nullable = chainedNamed(call, /^nullable$/);
  const isGenerated =
    /^id$|increments$/i.test(call.name) ||
    chainedNamed(call, /^(?:useCurrent|autoIncrement|storedAs|virtualAs|generatedAs)$/) !== undefined;
  return {
    name: columnNameOf(call),
    type: [call.name, ...call.positional.slice(1).map((size) => printed(size))].join(),
    notNull: !nullable || isFalse(nullable.positional[0]),
    filled: isGenerated || isSet(chainedNamed(call, /^default$/)?.positional[0]),
  };
}

function createTable(table: string, _: Value[], call: Call): SchemaEdit {
  const columns = call.inner.flatMap((part): Column[] => {
    if (part.receiver !== call) return [];
    const [, , shorthand] = SHORTHANDS.find(([adds]) => adds.split(" ").includes(part.name)) ?? [];
    return IS_TYPE.has(part.name)
      ? [columnOf(part)]
      : (shorthand?.(part.positional[0]).map((name) => ({ name })) ?? []);
  });
  return { kind: "create-table", table, columns };
}

function shorthandReaders([adds, dropping, columnsOf]: (typeof SHORTHANDS)[number]): Record<string, CallReader> {
  const add = onTable((table, { name: shorthand, positional }) => {
    const notNull = /morphs$/i.test(shorthand) && !shorthand.startsWith("nullable");
    return columnsOf(positional[0]).map((name) => ({ kind: "add-column", table, column: { name, notNull } }));
  });
  const drop = onTable((table, { positional }) => drops(table, columnsOf(positional[0])));
  return { ...each(adds, add), ...each(dropping, drop) };
}

/** On a column that changes, `->unique(false)` takes the index away. */
const adds = (constraint: Constraint): CallReader =>
  onTable((table, { positional }) =>
    isFalse(positional[0]) ? other("drops a constraint") : { kind: "add-constraint", table, constraint },
  );

const addIndex = onTable((table, call) => {
  if (isFalse(call.positional[0])) return other("drops an index");
  return { kind: "add-index", table, unique: false, concurrent: chainedNamed(call, /^online$/) !== undefined };
});

/** `DB::raw` only wraps its text. */
function sqlOf(call: Call): Value | undefined {
  const statement = argument(call, 0, "query");
  return statement?.kind === "call" && statement.name === "raw" ? statement.positional[0] : statement;
}

export const laravel: Tool = {
  files: /\.php$/,
  sign: /\bIlluminate\\|\b(?:Schema|DB)::/,
  wayUp: /^up$/,
  calls: {
    create: onSchema(createTable),
    ...each(
      "drop dropIfExists",
      onSchema((table, _, { name }) => ({ kind: "drop-table", table, ifPresent: name !== "drop" })),
    ),
    rename: onSchema((table, [to]) => ({ kind: "rename-table", table, to: tableIn(to) })),
    dropColumns: onSchema((table, [columns]) => drops(table, itemsOf(columns).map(textOf))),
    dropAllTables: () => ({ kind: "drop-table", table: "{every table}" }),
    ...each(
      TYPES,
      onTable((table, call) => ({
        kind: chainedNamed(call, /^change$/) ? "redefine-column" : "add-column",
        table,
        column: columnOf(call),
      })),
    ),
    ...Object.assign({}, ...SHORTHANDS.map(shorthandReaders)),
    // A blueprint may be handed to a function of another file.
    ...each("dropColumn dropConstrainedForeignId", (call) =>
      drops(tableIn(openerOf(call)?.positional[0]), call.positional.flatMap(itemsOf).map(textOf)),
    ),
    dropConstrainedForeignIdFor: onTable((table, call) => drops(table, [columnNameOf(call)])),
    renameColumn: (call) => ({
      kind: "rename-column",
      table: tableIn(openerOf(call)?.positional[0]),
      column: textOf(argument(call, 0, "from")),
      to: textOf(argument(call, 1, "to")),
    }),
    ...each("index fullText spatialIndex", addIndex),
    unique: adds("unique constraint"),
    primary: adds("primary key"),
    ...each("foreign constrained", adds("foreign key")),
    ...each("dropIndex dropFullText dropSpatialIndex", () => other("drops an index")),
    ...each("dropForeign dropUnique dropPrimary", () => other("drops a constraint")),
    ...each("statement unprepared affectingStatement", (call) => sql(sqlOf(call))),
    ...each(
      "update updateOrInsert upsert increment decrement save saveQuietly delete forceDelete destroy truncate",
      (call) => changesRecords(call) ?? { kind: "sql", sql: sqlOf(call), fragment: true },
    ),
    ...each("insertOrIgnore insertGetId insertUsing insert", () => other("inserts rows")),
  },
};
