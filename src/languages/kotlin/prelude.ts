import { each, setOf } from "../toolkit/words.js";

/** One line for each name, which stands in the declaration as `#`. */
const all = (names: string, declaration: string): string =>
  each(names, (name) => `${declaration.replace("#", name)}\n`);

// The standard library's extensions on collections stand here as members. Sequences and flows share them.
export const PRELUDE_SOURCE = `
fun <T, R> T.let(f: (T) -> R): R; fun <T, R> T.use(f: (T) -> R): R; fun <T, R> T.run(f: T.() -> R): R; fun <R> run(f: () -> R): R
fun <T> T.apply(f: T.() -> Unit): T; fun <T, R> with(t: T, f: T.() -> R): R; fun <A, B> A.to(b: B): Pair<A, B>
${all("also takeIf takeUnless", "fun <T> T.#(f: (T) -> Any): T")} ${all("requireNotNull checkNotNull", "fun <T> #(t: T, f: () -> Any = {}): T")}
fun <R> synchronized(lock: Any, f: () -> R): R; fun repeat(n: Int, f: (Int) -> Unit); fun <T> lazy(mode: Any = 0, f: () -> T): Lazy<T>
fun <R> runCatching(f: () -> R): Result<R>; fun buildString(n: Int = 0, f: StringBuilder.() -> Unit): String
${all("withContext runBlocking coroutineScope supervisorScope withTimeout", "fun <R> #(context: Any = 0, f: CoroutineScope.() -> R): R")}
${all("listOf listOfNotNull mutableListOf arrayListOf setOf mutableSetOf hashSetOf arrayOf sequenceOf flowOf emptyList emptySet", "fun <T> #(vararg t: T): List<T>")}
${all("mapOf mutableMapOf hashMapOf linkedMapOf emptyMap", "fun <K, V> #(vararg t: Pair<K, V>): Map<K, V>")}
class Lazy<T>(val value: T); class Class<T>(val java: Class<T>); class Pair<A, B>(val first: A, val second: B, val component1: A, val component2: B)
class Result<T> {
  ${all("getOrNull getOrThrow getOrElse getOrDefault", "fun #(f: Any = 0): T")} fun onSuccess(f: (T) -> Unit): Result<T>; fun onFailure(f: (Throwable) -> Unit): Result<T>
}
interface Iterator<T> { val __item: T; fun next(): T; }
interface Iterable<T> {
  val __item: T; val component1: T; val component2: T; fun iterator(): Iterator<T>; fun withIndex(): List<Pair<Int, T>>
  ${all("get elementAt getOrNull removeAt", "fun #(i: Int): T")}
  ${all("first firstOrNull last lastOrNull single singleOrNull find findLast minBy maxBy minByOrNull maxByOrNull random removeFirst removeLast poll peek", "fun #(f: (T) -> Any = {}): T")}
  ${all("filter filterNot sortedBy sortedByDescending distinctBy takeWhile dropWhile onEach", "fun #(f: (T) -> Any): List<T>")}
  ${all("toList toMutableList toSet toMutableSet toTypedArray asSequence asIterable filterNotNull orEmpty distinct sorted sortedWith reversed shuffled take takeLast drop dropLast plus minus subList ifEmpty stateIn asStateFlow distinctUntilChanged", "fun #(vararg a: Any): List<T>")}
  ${all("forEach any all none count sumOf maxOf minOf indexOfFirst indexOfLast removeAll removeIf sortBy collect collectLatest", "fun #(f: (T) -> Any = {})")}
  ${all("map mapNotNull mapLatest", "fun <R> #(f: (T) -> R): List<R>")} ${all("flatMap flatMapLatest", "fun <R> #(f: (T) -> List<R>): List<R>")}
  ${all("mapIndexed forEachIndexed", "fun <R> #(f: (Int, T) -> R): List<R>")} fun <R> fold(r: R, f: (R, T) -> R): R; fun <R> filterIsInstance(): List<R>
  fun <K> groupBy(f: (T) -> K): Map<K, List<T>>; fun <K> associateBy(f: (T) -> K): Map<K, T>; fun <V> associateWith(f: (T) -> V): Map<T, V>
  fun <K, V> associate(f: (T) -> Pair<K, V>): Map<K, V>; fun partition(f: (T) -> Any): Pair<List<T>, List<T>>; fun chunked(n: Int): List<List<T>>
  fun joinToString(vararg a: Any, f: (T) -> Any = {}): String
}
interface Collection<T> : Iterable<T>; interface StateFlow<T> : Flow<T> { val value: T; }
interface MutableStateFlow<T> : StateFlow<T>
${all("List Set", "interface #<T> : Collection<T>")} ${all("Sequence Flow Array __Array MutableCollection", "interface #<T> : Iterable<T>")}
${all("MutableList ArrayList ArrayDeque", "interface #<T> : List<T>")} ${all("MutableSet HashSet LinkedHashSet", "interface #<T> : Set<T>")}
interface Map<K, V> : Iterable<Map.Entry<K, V>> {
  class Entry<K, V>(val key: K, val value: V, val component1: K, val component2: V)
  val keys: Set<K>; val values: List<V>; val entries: Set<Entry<K, V>>; fun <R> mapValues(f: (Entry<K, V>) -> R): Map<K, R>
  ${all("get getValue remove getOrPut getOrElse getOrDefault", "fun #(k: K, f: Any = 0): V")}
}
${all("MutableMap HashMap LinkedHashMap ConcurrentHashMap", "interface #<K, V> : Map<K, V>")}
class __Operand { ${all("times div rem compareTo contains rangeTo rangeUntil unaryMinus not inc dec set plusAssign minusAssign invoke", "fun #(a: Any = 0)")} }
class Optional<T> { ${all("get getOrNull orElse orElseThrow", "fun #(f: Any = 0): T")} }
interface CrudRepository<T, I> { fun findById(i: I): Optional<T>; fun findByIdOrNull(i: I): T; fun save(t: T): T; fun findAll(): List<T>; }
interface JpaRepository<T, I> : CrudRepository<T, I>
`;

/** What every file imports unasked, as far as a project is likely to use the names for its own. */
export const GLOBALS =
  setOf(`Any Boolean Byte ByteArray Char CharSequence Comparable Comparator Double Enum Error Exception
  Float Function IllegalArgumentException IllegalStateException Int Long Nothing Number Regex Runnable RuntimeException Short
  String StringBuilder Throwable Triple Unit Deprecated Suppress Throws Volatile Synchronized TODO assert buildList buildMap
  buildSet check compareBy enumValueOf enumValues error generateSequence maxOf minOf print println readln require sequence`);

/** Also what the compiler and its usual plugins add to a class. */
export const UNIVERSAL_MEMBERS = setOf(
  "equals hashCode toString clone javaClass runCatching serializer CREATOR DefaultImpls",
);
