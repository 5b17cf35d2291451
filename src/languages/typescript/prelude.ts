/** `__item` is what a loop or an index gives, `__awaited` what `await` does, and `__any` what any other name holds. */
export const PRELUDE_SOURCE = `
interface Iterable<T> { __item: T; next(): { value: T } }
interface Array<T> extends Iterable<T> {
  at(): T; pop(): T; shift(): T; slice(): T[]; splice(): T[]; concat(): T[]; reverse(): T[]; toReversed(): T[];
  push(...items: T[]): number; flat(): T | T[]; values(): T[]; toArray(): T[]; entries(): [number, T][];
  forEach(f: (item: T) => void): void; some(f: (item: T) => void): void; every(f: (item: T) => void): void;
  find(f: (item: T) => void): T; findLast(f: (item: T) => void): T; findIndex(f: (item: T) => void): number;
  filter(f: (item: T) => void): T[]; sort(f: (a: T, b: T) => void): T[]; toSorted(f: (a: T, b: T) => void): T[];
  map<U>(f: (item: T) => U): U[]; flatMap<U>(f: (item: T) => U | U[]): U[];
  reduce<U>(f: (sum: U, item: T) => void, start: U): U; reduceRight<U>(f: (sum: U, item: T) => void, start: U): U;
}
declare class Set<T> extends Array<T> { add(item: T): this; keys(): T[] }
declare class Map<K, V> {
  __item: [K, V]; get(): V; set(key: K, value: V): this; keys(): K[]; values(): V[]; entries(): [K, V][];
  forEach(f: (value: V, key: K) => void): void;
}
declare class WeakMap<K, V> extends Map<K, V> {}
declare class WeakRef<T> { deref(): T }
declare class Promise<T> {
  __awaited: T; catch(): this; finally(): this; then<U>(f: (value: T) => U | Promise<U>): Promise<U>;
  static resolve<U>(value: U | Promise<U>): Promise<U>;
}
interface Record<K, V> { __item: V; __any: V }
type ReadonlyArray<T> = T[]; type ArrayLike<T> = T[]; type ReadonlySet<T> = Set<T>; type ReadonlyMap<K, V> = Map<K, V>;
type Iterator<T> = T[]; type IterableIterator<T> = T[]; type Generator<T> = T[]; type PromiseLike<T> = Promise<T>;
type AsyncIterable<T> = T[]; type AsyncIterableIterator<T> = T[]; type AsyncGenerator<T> = T[];
`;

export const GLOBALS: ReadonlySet<string> = new Set(
  `AbortController AbortSignal ArrayBuffer BigInt Blob Boolean Buffer Cache Comment CustomEvent DataView Date Document
   Element Error Event EventTarget File FormData Function Headers Image Infinity Intl JSON Location Math NaN Node
   Notification Number Object Option Plugin Proxy Range RangeError ReadableStream Reflect RegExp Request Response
   Selection Storage String Symbol SyntaxError Text TextDecoder TextEncoder TransformStream TypeError URL URLSearchParams
   Uint8Array WeakSet WebSocket Window Worker WritableStream __dirname __filename afterAll afterEach alert atob beforeAll
   beforeEach btoa clearImmediate clearInterval clearTimeout confirm console crypto decodeURI decodeURIComponent
   defineEmits defineExpose defineProps describe document encodeURI encodeURIComponent escape exports expect fetch global
   globalThis history isFinite isNaN it jest localStorage location module navigator parseFloat parseInt performance
   process queueMicrotask requestAnimationFrame require self setImmediate setInterval setTimeout structuredClone test
   unescape vi window withDefaults AggregateError BroadcastChannel DOMException FinalizationRegistry HTMLElement
   IntersectionObserver Iterator MessageChannel MessageEvent MutationObserver ResizeObserver WeakRef cancelAnimationFrame
   cancelIdleCallback getComputedStyle matchMedia reportError requestIdleCallback sessionStorage`.split(/\s+/),
);

export const UNIVERSAL_MEMBERS: ReadonlySet<string> = new Set([
  "toString",
  "toLocaleString",
  "valueOf",
  "hasOwnProperty",
]);
