import { each, setOf } from "../toolkit/words.js";

/**
 * Everything is an interface, whose members are public. LINQ's methods are declared as members.
 * Those that return nothing of interest are listed too, so that
 * a call of one on an unknown receiver is not taken for the repository's own extension method of that name.
 */
export const PRELUDE_SOURCE = `
interface IEnumerable<T> {
  T __item; IEnumerator<T> GetEnumerator();
  ${each("Where OrderBy OrderByDescending ThenBy ThenByDescending DistinctBy SkipWhile TakeWhile Include", (name) => `IEnumerable<T> ${name}(Action<T> f, object o = null);`)}
  ${each("ToList ToArray ToHashSet AsEnumerable AsQueryable AsSpan AsReadOnly AsNoTracking ToImmutableArray ToImmutableList Distinct Order Reverse Shuffle Skip Take Concat Union Except Intersect Append Prepend DefaultIfEmpty ConfigureAwait", (name) => `List<T> ${name}(params object[] o);`)}
  ${each("First FirstOrDefault Last LastOrDefault Single SingleOrDefault MinBy MaxBy ElementAt ElementAtOrDefault", (name) => `T ${name}(Action<T> f = null, object o = null);`)}
  ${each("FirstAsync FirstOrDefaultAsync SingleAsync SingleOrDefaultAsync", (name) => `Task<T> ${name}(Action<T> f = null, object o = null);`)}
  ${each("Any All Count Sum Min Max Average AnyAsync CountAsync", (name) => `void ${name}(Action<T> f = null, object o = null);`)}
  IEnumerable<R> Select<R>(Func<T, R> f); IEnumerable<R> SelectMany<R>(Func<T, IEnumerable<R>> f); IEnumerable<R> OfType<R>(); IEnumerable<R> Cast<R>();
  IEnumerable<IGrouping<K, T>> GroupBy<K>(Func<T, K> f, object o = null); Task<List<T>> ToListAsync(object o = null); Task<List<T>> ToArrayAsync(object o = null);
  Dictionary<K, T> ToDictionary<K>(Func<T, K> f); Dictionary<K, V> ToDictionary<K, V>(Func<T, K> f, Func<T, V> g, object o = null);
  bool Contains(T t);
}
interface IEnumerator<T> { T Current; } interface IGrouping<K, T> : IEnumerable<T> { K Key; }
interface List<T> : IEnumerable<T> {
  T __index; T Peek(); T Pop(); T Dequeue(); void Add(T t); void Remove(T t); void AddRange(object o); void Insert(int i, T t); void Clear();
  ${each("Find FindLast", (name) => `T ${name}(Action<T> f);`)} ${each("ForEach FindAll FindIndex Exists RemoveAll TrueForAll", (name) => `List<T> ${name}(Action<T> f);`)} void Sort(Action<T, T> f);
  ${each("TryDequeue TryPeek TryPop", (name) => `bool ${name}(out T t);`)}
}
${each("__Array IList ICollection IReadOnlyList IReadOnlyCollection Collection ReadOnlyCollection ObservableCollection LinkedList ISet IReadOnlySet HashSet SortedSet Queue Stack ConcurrentQueue ConcurrentBag ImmutableArray ImmutableList ImmutableHashSet Span ReadOnlySpan", (name) => `interface ${name}<T> : List<T> {}`)}
${each("IOrderedEnumerable IAsyncEnumerable IQueryable IOrderedQueryable DbSet", (name) => `interface ${name}<T> : IEnumerable<T> {}`)}
interface KeyValuePair<K, V> { K Key; V Value; K Item1; V Item2; }
interface Dictionary<K, V> : IEnumerable<KeyValuePair<K, V>> {
  V __index; List<K> Keys; List<V> Values; V GetValueOrDefault(K k, V v = null); V GetOrAdd(K k, Func<K, V> f);
  ${each("TryGetValue TryRemove Remove Add TryAdd", (name) => `bool ${name}(K k, V v = null);`)} bool ContainsKey(K k);
}
${each("IDictionary IReadOnlyDictionary ConcurrentDictionary SortedDictionary ImmutableDictionary FrozenDictionary", (name) => `interface ${name}<K, V> : Dictionary<K, V> {}`)}
interface Task<T> { T __awaited; T Result; Task<T> ConfigureAwait(bool b); Task<T> GetAwaiter(); T GetResult(); Task<T> AsTask(); Task<T> WaitAsync(params object[] o); }
interface ValueTask<T> : Task<T> {}
interface Task { static Task<R> FromResult<R>(R r); static Task<R> Run<R>(Func<R> f, object o = null); }
interface Lazy<T> { T Value; T CurrentValue; } ${each("Nullable AsyncLocal ThreadLocal IOptions IOptionsSnapshot IOptionsMonitor", (name) => `interface ${name}<T> : Lazy<T> {}`)}
delegate void EventHandler<T>(object sender, T e);
interface IDbContextFactory<T> { T CreateDbContext(); Task<T> CreateDbContextAsync(object o = null); }
interface Mock<T> { T Object; ${each("Setup SetupGet Verify", (name) => `void ${name}(Action<T> f, params object[] o);`)} }
interface __string { ${each("Contains StartsWith EndsWith IndexOf LastIndexOf Equals", (name) => `void ${name}(object a, object b = null, object c = null);`)} ${each("Replace Trim TrimStart TrimEnd Substring ToLower ToUpper ToLowerInvariant ToUpperInvariant Format Join Concat", (name) => `string ${name}(params object[] o);`)} string[] Split(params object[] o); }
`;

/** The types of `System` and its usual namespaces whose names a project is likely to use for its own. */
export const GLOBALS =
  setOf(`Action Array Attribute Buffer Console Convert DateOnly DateTime Directory Enum Environment Exception File Guid HashCode
   Index Lock Math Object Path Random Range Stream String Thread TimeOnly TimeProvider TimeSpan Timer Tuple Type Uri
   Version`);

export const OBJECT_MEMBERS =
  setOf(`Equals GetHashCode GetType ToString MemberwiseClone ReferenceEquals CompareTo HasFlag Deconstruct HasValue
   GetValueOrDefault BeginInvoke DynamicInvoke GetInvocationList`);
