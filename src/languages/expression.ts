/**
 * The small language in which every extractor says where a value comes from, and which the one
 * resolver evaluates. An extractor resolves locals and parameters itself, by putting their expression
 * in their place, so a `name` is never a local. A type annotation becomes the value it describes:
 * `x: Repo` is `instance(name("Repo"))`.
 */
export type Expr =
  /** Could be anything. A member call on it is a possible caller. */
  | { op: "unknown" }
  /** Certainly not from this repository, such as a number or a local function. */
  | { op: "outside" }
  /** Looked up in the members of definition `within` and of those around it, then in the file, then in the prelude. */
  | ({ op: "name"; name: string; within?: number | undefined; offered?: boolean | undefined } & TypeFilter & Receivers)
  /** A definition of this file, by index. */
  | { op: "definition"; index: number }
  /** Whatever `Modules.resolve` makes of the specifier. The code goes on without one that is `optional`. */
  | { op: "module"; specifier: string; optional?: boolean | undefined }
  | ({ op: "member"; of: Expr; name: string } & TypeFilter & Receivers)
  /** What the call returns. Calling a class constructs it. */
  | { op: "call"; callee: Expr; arguments: Arguments; typeArguments?: Expr[] | undefined }
  /** A value of the named type. */
  | { op: "instance"; type: Expr; typeArguments?: Expr[] | undefined }
  /** The class of a value: `type[T]`, `Class<T>`, `cls`, `Self::`. */
  | { op: "classOf"; of: Expr }
  /** The receiver of the call being evaluated, so that builders keep their subclass; otherwise `declared`. */
  | { op: "self"; declared: Expr }
  /** The bases of class `index`. A call through it does not dispatch. */
  | { op: "super"; index: number }
  /** A value whose type is a type parameter. */
  | { op: "generic"; name: string; bound?: Expr | undefined }
  /** A closure, or a value of a function type. */
  | { op: "function"; parameters: Expr[]; returns: Expr; receiver?: Expr | undefined }
  /**
   * What function `of` declares for its parameter `index`. With the `arguments` of a call, overloads
   * and type parameters follow that call. A callback's own parameter is a `parameter` of a `parameter`.
   */
  | ({ op: "parameter"; of: Expr; index: number; arguments?: Arguments | undefined } & ParameterChoice)
  /** An object literal, an anonymous type or a tuple (fields "0", "1" and so on). Other members come from `rest`. */
  | ({ op: "record"; fields: Map<string, Expr>; rest?: Expr[] | undefined } & PathFields)
  /** Any of these. Options may be added later, and may refer back to the union: `node = node.next`. */
  | { op: "union"; options: Expr[] }
  /** The first of these that says something. `await x` is `first(member(x, AWAITED_MEMBER), x)`. */
  | { op: "first"; options: Expr[] };

/** For languages in which one name can mean several things at once. */
export interface TypeFilter {
  /** Only a type will do, as after `new`. */
  typeOnly?: boolean | undefined;
  /** A type will do only with this many type parameters: in C#, `Result` and `Result<T>` are two. */
  arity?: number | undefined;
}

/** For languages in which a receiver may go unwritten, and an extension is in scope as any function is. */
export interface Receivers {
  /** For a name: what it may be a member of before the definitions around it are asked, innermost first. */
  receivers?: readonly Expr[] | undefined;
  /** For a member: the bare name that finds the extensions which stand in for it. */
  extension?: Expr | undefined;
  /** It names a property, so no method will do but another language's accessor. */
  access?: "read" | "write" | undefined;
}

interface ParameterChoice {
  /** Chooses it in place of the index. */
  keyword?: string | undefined;
  /** Its value when a function type has no such parameter. */
  otherwise?: Expr | undefined;
}

/** The `index` of a function type's receiver. It is missing where the type certainly has none. */
export const RECEIVER_INDEX = -1;

export interface PathFields {
  /** The fields that hold a path as a literal, for routes that take theirs from a table. */
  paths?: Map<string, string> | undefined;
}

export interface Arguments {
  positional: Expr[];
  keywords?: string[] | undefined;
  /** The last positional one is for the last parameter, whatever is left out before it. */
  trailing?: boolean | undefined;
  /** The caller's language knows no default arguments. */
  noDefaults?: boolean | undefined;
  /** A spread hides how many there are. */
  spread?: boolean | undefined;
  /** The caller's language lets any count through, as JavaScript does. */
  unchecked?: boolean | undefined;
}

/** The specifier of the language's prelude. */
export const PRELUDE = "<prelude>";

/*
 * Extractors turn syntax into members, so that a prelude can give it a type. Such a name stands in angle
 * brackets, which no identifier has: `__call` is a real method in PHP.
 */

/** The member of a type or record that answers when a value of it is called. */
export const CALL_MEMBER = "<call>";

/** The member of a type or record that answers for every name that it lacks, as an index signature does. */
export const ANY_MEMBER = "<any>";

/** What a loop over the value gives. */
export const ITEM_MEMBER = "<item>";

/** What an index gives, where that is not the item. */
export const INDEX_MEMBER = "<index>";

/** What `await` gives. */
export const AWAITED_MEMBER = "<awaited>";

export function isMadeUp(memberName: string): boolean {
  return memberName.startsWith("<");
}

/** The name under which a module exports a value that has no name: `export default`, `module.exports =`. */
export const DEFAULT_EXPORT = "default";

/** How a call that `loads` files by pattern is written, and the name that its reference bears. */
export const GLOB_IMPORT = { word: "meta.glob", name: "glob" };

export const UNKNOWN: Expr = { op: "unknown" };

export const OUTSIDE: Expr = { op: "outside" };

export function name(text: string, within?: number): Expr {
  return { op: "name", name: text, within };
}

/** A name that only an `Offer` can explain, such as a template's filter. Without one it is a library's. */
export function offered(text: string): Expr {
  return { op: "name", name: text, offered: true };
}

export function definition(index: number): Expr {
  return { op: "definition", index };
}

export function moduleOf(specifier: string, optional?: boolean): Expr {
  return optional ? { op: "module", specifier, optional } : { op: "module", specifier };
}

export function member(of: Expr, text: string): Expr {
  return { op: "member", of, name: text };
}

export function call(callee: Expr, args: Arguments = { positional: [] }, typeArguments?: Expr[]): Expr {
  return { op: "call", callee, arguments: args, typeArguments };
}

export function instance(type: Expr, typeArguments?: Expr[]): Expr {
  return { op: "instance", type, typeArguments };
}

/** A value of a type in the prelude, whatever the file calls by that name. */
export function builtin(type: string, ...typeArguments: Expr[]): Expr {
  return instance(member(moduleOf(PRELUDE), type), typeArguments);
}

export function tuple(items: readonly Expr[]): Expr {
  return { op: "record", fields: new Map(items.map((item, index) => [String(index), item])) };
}

export function union(options: Expr[]): Expr {
  return options.length > 1 ? { op: "union", options } : (options[0] ?? UNKNOWN);
}

export function first(...options: Expr[]): Expr {
  return { op: "first", options };
}

/** `await` changes nothing, unless the value's type says what it gives. */
export function awaited(value: Expr): Expr {
  return first(member(value, AWAITED_MEMBER), value);
}

/** The name that a text search finds this expression by. A module stands for its default export. */
export function lastName(expr: Expr, definitions: readonly { name: string }[]): string | undefined {
  switch (expr.op) {
    case "name":
    case "member":
      return expr.name;
    case "definition":
      return definitions[expr.index]?.name;
    case "module":
      return DEFAULT_EXPORT;
    case "instance":
      return lastName(expr.type, definitions);
    default:
      return undefined;
  }
}

/** A choice of values, to which an extractor may add as it reads on. */
export type Union = Extract<Expr, { op: "union" }>;
