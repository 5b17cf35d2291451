/**
 * The standard containers, each standing for a whole family: `__Maybe` for `Option` and `Result`, `__Items`
 * for sequences and their iterators, `__Guard` for what a lock gives with or without a `Result` around it.
 * No Rust code names them, so an `impl` for `Vec` stays apart from them.
 */
export const PRELUDE_SOURCE = `
trait __Maybe<T> {
  ${each("__value unwrap expect unwrap_or unwrap_or_else unwrap_or_default unwrap_unchecked", "(self) -> T")}
  ${each("get_or_insert get_or_insert_with insert get_or_init or_insert or_insert_with or_default", "(self) -> T")}
  ${each("as_ref as_mut as_deref as_deref_mut as_pin_mut cloned copied take replace get or or_else", "(self) -> Option<T>")}
  ${each("ok ok_or ok_or_else map_err inspect_err context with_context wrap_err", "(self) -> Option<T>")}
  ${each("filter inspect is_some_and is_ok_and is_none_or and_modify", "(self, f: fn(T)) -> Option<T>")}
  ${each("iter iter_mut into_iter", "(self) -> Vec<T>")}
  ${each("transpose flatten", "(self) -> T")}
  fn __item(self) -> T;
  fn map<U>(self, f: fn(T) -> U) -> Option<U>;
  fn and_then<U>(self, f: fn(T) -> U) -> U;
  ${each("map_or map_or_else", "<U>(self, default: (), f: fn(T) -> U) -> U")}
}
trait __Items<T> {
  ${each("__item __index remove swap_remove", "(self) -> T")}
  ${each("iter iter_mut into_iter par_iter into_par_iter drain to_vec as_slice as_mut_slice split_off", "(self) -> Vec<T>")}
  ${each("rev skip take step_by chain cloned copied peekable fuse collect", "(self) -> Vec<T>")}
  ${each("next next_back peek nth first first_mut last last_mut get get_mut min max", "(self) -> Option<T>")}
  ${each("pop pop_front pop_back front front_mut back back_mut", "(self) -> Option<T>")}
  ${each("filter skip_while take_while inspect", "(self, f: fn(T)) -> Vec<T>")}
  ${each("find rfind min_by_key max_by_key", "(self, f: fn(T)) -> Option<T>")}
  ${each("any all position rposition for_each try_for_each partition retain retain_mut", "(self, f: fn(T))")}
  ${each("sort_by_key sort_unstable_by_key dedup_by_key binary_search_by binary_search_by_key", "(self, f: fn(T))")}
  ${each("sort_by sort_unstable_by min_by max_by", "(self, f: fn(T, T)) -> Option<T>")}
  ${each("windows chunks", "(self) -> Vec<Vec<T>>")}
  fn map<U>(self, f: fn(T) -> U) -> Vec<U>;
  ${each("filter_map flat_map map_while", "<U>(self, f: fn(T) -> Vec<U>) -> Vec<U>")}
  fn find_map<U>(self, f: fn(T) -> U) -> U;
  fn fold<U>(self, first: U, f: fn(U, T)) -> U;
  fn enumerate(self) -> Vec<(usize, T)>;
  fn zip<U>(self, other: Vec<U>) -> Vec<(T, U)>;
  fn flatten(self) -> T;
}
trait __Map<K, V> {
  fn __item(self) -> (K, V);
  fn __index(self) -> V;
  ${each("get get_mut remove insert entry", "(self) -> Option<V>")}
  ${each("iter iter_mut into_iter drain range", "(self) -> Vec<(K, V)>")}
  ${each("keys into_keys", "(self) -> Vec<K>")}
  ${each("values values_mut into_values", "(self) -> Vec<V>")}
  fn retain(self, f: fn(K, V));
}
trait __Cell<T> {
  ${each("borrow borrow_mut get take replace", "(self) -> T")}
  ${each("lock try_lock read write get_mut into_inner upgrade", "(self) -> __Guard<T>")}
  ${each("with try_with with_borrow with_borrow_mut", "<U>(self, f: fn(T) -> U) -> U")}
}
trait __Guard<T>: T {
  ${each("__value unwrap expect unwrap_or_else", "(self) -> T")}
}
`;

function each(names: string, signature: string): string {
  return words(names)
    .map((name) => `fn ${name}${signature};`)
    .join(" ");
}

function words(text: string): string[] {
  return text.split(/\s+/);
}

const FAMILIES = {
  __Maybe: "Option Result OnceCell OnceLock Poll",
  __Items: `Vec VecDeque LinkedList BinaryHeap HashSet BTreeSet IndexSet FxHashSet ArrayVec Iter IterMut IntoIter
    Iterator IntoIterator DoubleEndedIterator ExactSizeIterator`,
  __Map: "HashMap BTreeMap IndexMap FxHashMap",
  __Cell: "Cell RefCell UnsafeCell Mutex RwLock Weak",
  __Guard: "__Guard",
};

/** The prelude's type for each container's usual name. */
export const CONTAINERS: ReadonlyMap<string, string> = new Map(
  Object.entries(FAMILIES).flatMap(([family, names]) => words(names).map((name) => [name, family] as const)),
);

/** Types that stand for their argument, as far as method calls go. A future counts, since `.await` changes nothing here. */
export const POINTERS: ReadonlySet<string> = new Set(
  words(`Box Rc Arc Pin Cow Ref RefMut MutexGuard RwLockReadGuard RwLockWriteGuard ManuallyDrop Lazy LazyLock LazyCell
    Future IntoFuture BoxFuture LocalBoxFuture Deref DerefMut`),
);

/** Standard traits that add no more than these members to a type, whether derived or implemented. */
export const CLOSED_TRAITS: ReadonlyMap<string, readonly string[]> = new Map(
  Object.entries({
    Clone: "clone clone_from to_owned",
    Default: "default",
    Debug: "fmt",
    Display: "fmt to_string",
    Error: "fmt to_string from source description cause",
    PartialEq: "eq ne",
    PartialOrd: "partial_cmp lt le gt ge",
    Ord: "cmp min max clamp",
    Hash: "hash",
    Serialize: "serialize",
    Deserialize: "deserialize",
    ...Object.fromEntries(
      words(`Copy Eq Send Sync Sized Unpin UnwindSafe RefUnwindSafe Drop From TryFrom FromStr FromIterator AsRef AsMut
        Borrow Index IndexMut IntoIterator Extend DerefMut`).map((trait) => [trait, ""]),
    ),
  }).map(([trait, members]) => [trait, words(members).filter(Boolean)]),
);

export const STANDARD_CRATES: ReadonlySet<string> = new Set(
  words(`std core alloc proc_macro
    bool char str f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize`),
);

export const STANDARD_MACROS: ReadonlySet<string> = new Set(
  words(`assert assert_eq assert_ne cfg column compile_error concat dbg debug_assert debug_assert_eq debug_assert_ne env
    eprint eprintln file format format_args include include_bytes include_str line matches module_path option_env panic
    print println stringify thread_local todo try unimplemented unreachable vec write writeln`),
);

export const STANDARD_NAMES: ReadonlySet<string> = new Set(
  words(`Option Some None Result Ok Err Box String ToString ToOwned Vec drop size_of size_of_val align_of align_of_val
    Copy Send Sized Sync Unpin Drop Fn FnMut FnOnce Clone PartialEq PartialOrd Eq Ord AsRef AsMut Into From TryFrom
    TryInto Default Iterator Extend IntoIterator DoubleEndedIterator ExactSizeIterator FromIterator Future IntoFuture`),
);
