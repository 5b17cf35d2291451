import type { Span } from "../../../languages/facts.js";
import type { Outline } from "../../../languages/outline.js";

/** An outline whose variables have been replaced by what they hold, as far as the file shows. */
export type Value =
  | Text
  | { kind: "name"; name: string }
  | { kind: "list"; items: Value[] }
  | { kind: "record"; fields: Map<string, Value> }
  | Closure
  | Call;

/** A part that is not known stands between braces: `DROP TABLE {name}`. */
export interface Text extends Span {
  kind: "text";
  text: string;
}

export interface Closure {
  kind: "function";
  name?: string | undefined;
  outline: Extract<Outline, { kind: "function" }>;
  scope: ReadonlyMap<string, Value>;
}

export interface Call extends Span {
  kind: "call";
  name: string;
  /** A block's parameter is the call that was given the block, so in `table("users", (t) => t.drop())` it is `table`. */
  receiver?: Value | undefined;
  positional: Value[];
  named: Map<string, Value>;
  /** The calls on its result or its block's parameter, and those on theirs. */
  chained: Call[];
  /** The calls that its block makes. */
  inner: Call[];
}

export const UNKNOWN: Value = { kind: "name", name: "" };

/** The argument at this position, or under one of these names. */
export function argument(call: Call, position: number, ...names: string[]): Value | undefined {
  return names.map((name) => call.named.get(name)).find(Boolean) ?? call.positional[position];
}

/** A keyword argument, or a field of a record that is passed or stands for the value. */
export function option(value: Value | undefined, name: string): Value | undefined {
  if (value?.kind === "record") return value.fields.get(name);
  if (value?.kind !== "call") return undefined;
  const records = value.positional.filter(({ kind }) => kind === "record");
  return value.named.get(name) ?? records.map((record) => option(record, name)).find(Boolean);
}

const is = (name: string) => (value: Value | undefined) => value?.kind === "name" && value.name === name;

export const isTrue = is("true");

export const isFalse = is("false");

/** Whether it is given, and is not null. */
export const isSet = (value: Value | undefined): value is Value => value !== undefined && !is("null")(value);

/** The string that it holds. Anything else is shown as a placeholder. */
export function textOf(value: Value | undefined): string {
  if (value?.kind === "text") return value.text;
  return `{${(value && "name" in value && value.name?.slice(0, 60)) || "?"}}`;
}

export const knownText = (value: Value | undefined): string | undefined =>
  value?.kind === "text" ? value.text : undefined;

/** A string, or the name of an object such as `new Table({ name })`. */
export function nameIn(value: Value | undefined): string {
  const inner = value?.kind === "call" ? value.positional.find(({ kind }) => kind === "text") : undefined;
  return textOf(option(value, "name") ?? inner ?? value);
}

/** Without its schema. */
export const tableIn = (value: Value | undefined): string => nameIn(value).replace(/^\w+\./, "");

export function itemsOf(value: Value | undefined): Value[] {
  if (!isSet(value)) return [];
  return value.kind === "list" ? value.items : [value];
}

/** The calls that it is made on, nearest first. */
export function receiversOf(call: Call): Call[] {
  const receivers: Call[] = [];
  for (let at = call.receiver; at?.kind === "call"; at = at.receiver) receivers.push(at);
  return receivers;
}

export const receiverNamed = (call: Call, names: RegExp): Call | undefined =>
  receiversOf(call).find(({ name }) => names.test(name));

export const chainedNamed = (call: Call, names: RegExp): Call | undefined =>
  call.chained.find(({ name }) => names.test(name));

const MAX_PRINTED_DEPTH = 8;

/** The same for values that differ only in layout, the order of options, or how a name is imported. */
export function printed(value: Value | undefined, without?: RegExp, depth = 0): string {
  if (!value || depth > MAX_PRINTED_DEPTH) return "";
  const print = (inner: Value): string => printed(inner, without, depth + 1);
  const printFields = (fields: Map<string, Value>): string[] =>
    [...fields].flatMap(([key, field]) => (without?.test(key) ? [] : `${key}=${print(field)}`)).sort();
  switch (value.kind) {
    case "text":
      return JSON.stringify(value.text.replace(/\s+/g, " ").trim());
    case "name":
      return value.name.split(".").at(-1) ?? "";
    case "list":
      return `[${value.items.map(print)}]`;
    case "record":
      return `{${printFields(value.fields)}}`;
    case "function":
      return "function";
    case "call":
      return `${value.name}(${[...value.positional.map(print), ...printFields(value.named)]})`;
  }
}
