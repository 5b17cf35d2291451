import type { Expr } from "../../languages/expression.js";
import type { Module } from "../../languages/modules.js";
import type { Entity } from "../../source/entity.js";
import type { SourceFile } from "../../source/source-file.js";
import type { Memo } from "./recursion.js";

/** What an expression evaluates to. */
export type Value =
  | { is: "unknown" }
  /** `type` names a built-in or foreign type, which is enough to choose between overloads. */
  | { is: "outside"; type?: string | undefined }
  /** Looked for in every place where it could be, and not there. */
  | { is: "missing" }
  | { is: "prelude" }
  | { is: "module"; module: Module }
  | Named
  | Instance
  | { is: "class"; of: Value }
  | { is: "function"; expr: Extract<Expr, { op: "function" }>; frame: Frame }
  | { is: "record"; expr: Extract<Expr, { op: "record" }>; frame: Frame }
  | { is: "union"; options: Value[] };

/** A definition itself, not yet called or read. */
export interface Named {
  is: "named";
  entity: Entity;
  /** Where its own expressions are evaluated. */
  frame: Frame;
  /** What it was found on, for a member of an instance. */
  receiver?: Instance | undefined;
  /** The value that an extension method is called on. */
  extended?: Value | undefined;
  /** A getter that is used as a property, and so holds what it returns. */
  asProperty?: boolean | undefined;
  /** Reached under a name that is not its own or an alias, so no search would find the reference. */
  indirect?: boolean | undefined;
}

export interface Instance {
  is: "instance";
  type: Entity;
  typeArguments: readonly TypeArgument[];
  /** Members come from the bases of `type`, and calls do not dispatch. */
  isSuper?: boolean | undefined;
}

/** Most written type arguments are never looked at, and reading them all can take exponential time. */
export type TypeArgument = Value | { is: "unread"; expr: Expr; frame: Frame };

export type Generics = ReadonlyMap<string, TypeArgument>;

/** The setting in which expressions of one file are evaluated. */
export interface Frame {
  file: SourceFile;
  self?: Value | undefined;
  generics?: Generics | undefined;
  /** How many receivers and type arguments were substituted on the way here. */
  depth: number;
  memo?: Memo<Expr, Value> | undefined;
  /** What variables hold and aliases stand for. */
  contents?: Memo<Entity, Value> | undefined;
}

export const UNKNOWN: Value = { is: "unknown" };
export const OUTSIDE: Value = { is: "outside" };
export const MISSING: Value = { is: "missing" };

// Wider unions come from inference gone astray, and each option multiplies the work.
const MAX_OPTIONS = 32;

export function optionsOf(value: Value): readonly Value[] {
  return value.is === "union" ? value.options : [value];
}

/** Whether it is something that members can be looked up on. */
export function isKnown(value: Value): boolean {
  return value.is !== "unknown" && value.is !== "outside" && value.is !== "missing";
}

/** Keeps the known options. Without any, the least certain answer wins. */
export function unite(values: readonly Value[]): Value {
  if (values.length === 1) return values[0] as Value;
  const known: Value[] = [];
  for (const value of values) {
    for (const option of optionsOf(value)) {
      if (known.length < MAX_OPTIONS && isKnown(option) && !known.some((seen) => same(seen, option)))
        known.push(option);
    }
  }
  if (known.length > 0) return known.length === 1 ? (known[0] as Value) : { is: "union", options: known };
  return values.find((value) => value.is === "unknown") ?? values.find((value) => value.is === "outside") ?? MISSING;
}

export function mapOptions(value: Value, transform: (option: Value) => Value): Value {
  return value.is === "union" ? unite(value.options.map(transform)) : transform(value);
}

export function namedIn(value: Value): Named[] {
  return optionsOf(value).filter((option) => option.is === "named");
}

function same(a: TypeArgument, b: TypeArgument): boolean {
  if (a.is === "unread" && b.is === "unread") return a.expr === b.expr && a.frame === b.frame;
  if (a.is === "named" && b.is === "named") return a.entity === b.entity && a.receiver?.type === b.receiver?.type;
  if (a.is === "module" && b.is === "module") return a.module.id === b.module.id;
  if (a.is !== "instance" || b.is !== "instance") return a === b;
  return (
    a.type === b.type &&
    a.typeArguments.length === b.typeArguments.length &&
    a.typeArguments.every((argument, position) => same(argument, b.typeArguments[position] as TypeArgument))
  );
}
