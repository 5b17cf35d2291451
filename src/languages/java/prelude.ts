import { each, setOf } from "../toolkit/words.js";

export const PRELUDE_SOURCE = `
class __Array<T> { T __item; __Array<T> clone(); }
class Class<T> { T cast(Object o); T newInstance(); Constructor<T> getConstructor(Object... o); Constructor<T> getDeclaredConstructor(Object... o); T[] getEnumConstants(); <A> A getAnnotation(Class<A> c); }
class Constructor<T> { T newInstance(Object... o); }
class AnnotatedElement { <A> A getAnnotation(Class<A> c); } class Field extends AnnotatedElement {} class Method extends AnnotatedElement {}
interface Consumer<T> { void accept(T t); } interface BiConsumer<T, U> { void accept(T t, U u); }
interface Predicate<T> { boolean test(T t); } interface BiPredicate<T, U> { boolean test(T t, U u); }
interface Function<T, R> { R apply(T t); } interface BiFunction<T, U, R> { R apply(T t, U u); }
interface UnaryOperator<T> { T apply(T t); } interface BinaryOperator<T> { T apply(T t, T u); }
interface Supplier<T> { T get(); } interface Callable<T> { T call(); }
interface Comparator<T> { int compare(T a, T b); static <T> Comparator<T> comparing(Consumer<T> key) {} }
interface Iterator<T> { T next(); T previous(); void forEachRemaining(Consumer<T> f); } interface ListIterator<T> extends Iterator<T> {}
interface Enumeration<T> { T nextElement(); }
interface Iterable<T> { T __item; Iterator<T> iterator(); void forEach(Consumer<T> f); }
interface Collection<T> extends Iterable<T> {
  Stream<T> stream(); Stream<T> parallelStream(); boolean removeIf(Predicate<T> f); <A> A toArray(A a);
  T get(int i); T remove(int i); T set(int i, T t); T getFirst(); T getLast(); T removeFirst(); T removeLast(); T first(); T last();
  T peek(); T poll(); T pop(); T take(); T element(); T peekFirst(); T peekLast(); T pollFirst(); T pollLast();
  Collection<T> subList(int a, int b); Collection<T> reversed(); Iterator<T> listIterator(); void sort(Comparator<T> f);
  static <E> Collection<E> of(E... e); static <E> Collection<E> copyOf(Collection<E> e);
}
${subtypes("Collection<T>", "List ArrayList LinkedList CopyOnWriteArrayList AbstractList Vector Stack Queue Deque ArrayDeque PriorityQueue BlockingQueue Set HashSet LinkedHashSet SortedSet NavigableSet TreeSet EnumSet AbstractSet ImmutableList ImmutableSet")}
interface Map<K, V> {
  interface Entry<K, V> { K getKey(); V getValue(); }
  V get(Object k); V getOrDefault(Object k, V v); V put(K k, V v); V putIfAbsent(K k, V v); V remove(Object k);
  V computeIfAbsent(K k, Function<K, V> f); V computeIfPresent(K k, BiFunction<K, V, V> f); V compute(K k, BiFunction<K, V, V> f);
  V merge(K k, V v, BinaryOperator<V> f); void forEach(BiConsumer<K, V> f);
  Set<K> keySet(); Collection<V> values(); Set<Entry<K, V>> entrySet();
}
${subtypes("Map<K, V>", "HashMap LinkedHashMap SortedMap NavigableMap TreeMap EnumMap IdentityHashMap WeakHashMap ConcurrentMap ConcurrentHashMap AbstractMap ImmutableMap")}
interface Stream<T> {
  <R> Stream<R> map(Function<T, R> f); <R> Stream<R> flatMap(Function<T, Stream<R>> f);
  Stream<T> filter(Predicate<T> f); Stream<T> peek(Consumer<T> f); Stream<T> takeWhile(Predicate<T> f); Stream<T> dropWhile(Predicate<T> f);
  Stream<T> sorted(Comparator<T>... f); Stream<T> distinct(); Stream<T> limit(long n); Stream<T> skip(long n); Stream<T> parallel();
  void forEach(Consumer<T> f); void forEachOrdered(Consumer<T> f); void mapToInt(Consumer<T> f); void mapToLong(Consumer<T> f); void mapToDouble(Consumer<T> f);
  boolean anyMatch(Predicate<T> f); boolean allMatch(Predicate<T> f); boolean noneMatch(Predicate<T> f);
  Optional<T> findFirst(); Optional<T> findAny(); Optional<T> min(Comparator<T> f); Optional<T> max(Comparator<T> f);
  Optional<T> reduce(BinaryOperator<T> f); T reduce(T t, BinaryOperator<T> f); List<T> toList(); Iterator<T> iterator();
  static <E> Stream<E> of(E... e); static <E> Stream<E> concat(Stream<E> a, Stream<E> b);
}
class Optional<T> {
  T get(); T orElse(T t); T orElseGet(Supplier<T> f); T orElseThrow(Object... f); Optional<T> or(Object f); Stream<T> stream();
  <R> Optional<R> map(Function<T, R> f); <R> Optional<R> flatMap(Function<T, Optional<R>> f); Optional<T> filter(Predicate<T> f);
  void ifPresent(Consumer<T> f); void ifPresentOrElse(Consumer<T> f, Object g);
  static <E> Optional<E> of(E e); static <E> Optional<E> ofNullable(E e);
}
interface Future<T> { T get(Object... o); }
interface CompletionStage<T> extends Future<T> {
  T join(); <R> CompletionStage<R> thenApply(Function<T, R> f); <R> CompletionStage<R> thenCompose(Function<T, CompletionStage<R>> f);
  void thenAccept(Consumer<T> f); CompletionStage<T> whenComplete(BiConsumer<T, Throwable> f); CompletionStage<T> toCompletableFuture();
  static <E> CompletionStage<E> supplyAsync(Supplier<E> f, Object... o);
}
class CompletableFuture<T> implements CompletionStage<T> {}
${subtypes("Supplier<T>", "AtomicReference ThreadLocal WeakReference SoftReference")}
class Mono<T> {
  T block(); T blockFirst(); <R> Mono<R> map(Function<T, R> f); <R> Mono<R> flatMap(Function<T, Mono<R>> f); <R> Mono<R> flatMapMany(Function<T, Mono<R>> f); <R> Mono<R> concatMap(Function<T, Mono<R>> f);
  Mono<T> filter(Predicate<T> f); Mono<T> doOnNext(Consumer<T> f); Mono<T> switchIfEmpty(Object o); Mono<T> subscribeOn(Object o); Mono<List<T>> collectList();
  static <E> Mono<E> just(E... e); static <E> Mono<E> from(Mono<E> e); static <E> Mono<E> fromIterable(Iterable<E> e); static <E> Mono<E> fromCallable(Callable<E> f);
}
class Flux<T> extends Mono<T> {}
interface CrudRepository<T, I> { Optional<T> findById(I id); T getReferenceById(I id); T save(T t); List<T> findAll(); List<T> findAllById(Object ids); }
${subtypes("CrudRepository<T, I>", "JpaRepository ListCrudRepository MongoRepository")}
class Arrays { static <E> List<E> asList(E... e); static <E> Stream<E> stream(E[] e); }
class Collections { static <E> List<E> singletonList(E e); static <E> Set<E> singleton(E e); static <C> C unmodifiableList(C c); static <C> C unmodifiableSet(C c); static <C> C unmodifiableMap(C c); }
class Objects { static <E> E requireNonNull(E e, Object... o); static <E> E requireNonNullElse(E e, E other); }
`;

function subtypes(base: string, names: string): string {
  const parameters = base.slice(base.indexOf("<"));
  return each(names, (name) => `interface ${name}${parameters} extends ${base} {}`);
}

/** The classes of `java.lang` whose names a project is likely to use for its own. */
export const GLOBALS =
  setOf(`Appendable AutoCloseable Boolean Byte Character CharSequence ClassLoader Comparable Compiler Deprecated Double Enum
   Error Exception Float IllegalArgumentException IllegalStateException Integer Long Math Module Number Object Override
   Package Process Readable Record Runnable Runtime RuntimeException SecurityException SecurityManager Short String
   StringBuilder System Thread Throwable Void`);

export const OBJECT_MEMBERS = setOf(
  "equals hashCode toString getClass clone finalize notify notifyAll wait annotationType",
);
