import type { Column } from "../operations.js";
import type { ColumnDefinition, ColumnOption } from "./syntax.js";

const withoutPlaces = (key: string, value: unknown): unknown =>
  key === "span" || key === "quote_style" ? undefined : value;

// `DialectSpecific` is `AUTO_INCREMENT`.
const FILLS = ["Default", "Generated", "Identity", "DialectSpecific", "Materialized"];

export function columnOf(name: string, dataType: unknown, options: readonly ColumnOption[]): Column {
  const kinds = options.flatMap((option) => (typeof option === "string" ? option : Object.keys(option)));
  const type = JSON.stringify(dataType, withoutPlaces).toLowerCase().replace('"integer"', '"int"');
  const defaultsToNull = options.some((option) =>
    /^\{"Default":\{"Value":\{"value":"Null"/.test(JSON.stringify(option)),
  );
  return {
    name,
    type,
    notNull: kinds.includes("NotNull") || kinds.includes("PrimaryKey"),
    filled: /serial\d?"/.test(type) || (kinds.some((kind) => FILLS.includes(kind)) && !defaultsToNull),
    unique: kinds.includes("Unique"),
  };
}

export function definedColumn({ name, data_type, options }: ColumnDefinition): Column {
  return columnOf(
    name.value,
    data_type,
    options.map(({ option }) => option),
  );
}
