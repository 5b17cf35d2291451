import { builtin, type Expr, first, ITEM_MEMBER, member, OUTSIDE } from "../expression.js";

/** `__key` and `__item` are what `range` gives. A channel's or a plain iterator's only value is its key. */
export const PRELUDE_SOURCE = `package prelude

type __container[K, V any] struct {
	__key  K
	__item V
}

type __cell[T any] struct{}

func (__cell[T]) Load() T
func (__cell[T]) Swap(T) T
`;

export const BASIC_TYPES: ReadonlySet<string> = new Set(
  `any bool byte comparable complex64 complex128 error float32 float64 int int8 int16 int32 int64 rune string uint uint8
   uint16 uint32 uint64 uintptr`.split(/\s+/),
);

export const PREDECLARED: ReadonlySet<string> = new Set([
  ...BASIC_TYPES,
  ..."append cap clear close complex copy delete imag len make max min new panic print println real recover".split(" "),
]);

export function mapOf(key: Expr, item: Expr): Expr {
  return builtin("__container", key, item);
}

export function sliceOf(item: Expr): Expr {
  return mapOf(OUTSIDE, item);
}

export function streamOf(item: Expr): Expr {
  return mapOf(item, OUTSIDE);
}

export function keyOf(container: Expr): Expr {
  return member(container, "<key>");
}

export function itemOf(container: Expr): Expr {
  return member(container, ITEM_MEMBER);
}

export type Field = [name: string, value: Expr];

/** The fields that make another type hold what this container does. */
export function containerFields(container: Expr): Field[] {
  return ["<key>", ITEM_MEMBER].map((field) => [field, member(container, field)]);
}

/** The two variables of a `range` clause, over a container or an iterator function. */
export function ranged(source: Expr): Expr[] {
  const callback: Expr = { op: "parameter", of: source, index: 0 };
  return [keyOf(source), itemOf(source)].map((held, index) => first({ op: "parameter", of: callback, index }, held));
}

/** A generic type of the standard library that holds its arguments. */
export function standardType(name: string, [head = OUTSIDE, second = OUTSIDE]: Expr[]): Expr | undefined {
  if (name === "iter.Seq" || name === "iter.Seq2") return mapOf(head, second);
  return name === "atomic.Pointer" ? builtin("__cell", head) : undefined;
}

/** What a generic function of the standard library makes of its first argument. */
export function standardResult(name: string, source: Expr): Expr | undefined {
  if (/^(?:slices|maps)\.(?:Clone|All|Backward|Compact|Concat|Delete|Insert)(?:Func)?$/.test(name)) return source;
  if (name === "sync.OnceValue" || name === "sync.OnceValues") return source;
  if (/^slices\.(?:Collect|Sorted)(?:Func)?$/.test(name)) return sliceOf(keyOf(source));
  if (name === "slices.Values" || name === "maps.Values") return streamOf(itemOf(source));
  return name === "maps.Keys" ? streamOf(keyOf(source)) : undefined;
}
