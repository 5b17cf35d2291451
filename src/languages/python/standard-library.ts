/** `__each` is what unpacking gives, where a tuple has a member for each position. */
export const PRELUDE_SOURCE = `
class Iterator[T]:
    __each: T
    def __iter__(self) -> Iterator[T]: ...
    def __next__(self) -> T: ...
    def __aiter__(self) -> Iterator[T]: ...
    def __anext__(self) -> T: ...

class list[T](Iterator[T]):
    def __getitem__(self, index) -> T: ...
    def pop(self, index=0) -> T: ...
    def popleft(self) -> T: ...
    def copy(self) -> list[T]: ...

class dict[K, V](Iterator[K]):
    def __getitem__(self, key) -> V: ...
    def get(self, key, default=None) -> V: ...
    def pop(self, key, default=None) -> V: ...
    def setdefault(self, key, default=None) -> V: ...
    def popitem(self) -> tuple[K, V]: ...
    def keys(self) -> list[K]: ...
    def values(self) -> list[V]: ...
    def items(self) -> list[tuple[K, V]]: ...
    def copy(self) -> dict[K, V]: ...

class Holder[T]:
    def get(self, default=None) -> T: ...
    def get_nowait(self) -> T: ...
    def __enter__(self) -> T: ...
    def __call__(self) -> T: ...
`;

function words(text: string): string[] {
  return text.trim().split(/\s+/);
}

function standsFor(type: string, names: string): [string, string][] {
  return words(names).map((name) => [name, type]);
}

/** The class of the prelude that stands for each generic type of the standard library. */
export const CONTAINERS: ReadonlyMap<string, string> = new Map([
  ...standsFor("list", "list List set Set frozenset FrozenSet AbstractSet MutableSet deque Deque WeakSet"),
  ...standsFor("list", "Sequence MutableSequence Collection Reversible KeysView ValuesView UserList"),
  ...standsFor("Iterator", "Iterable Iterator Generator AsyncIterable AsyncIterator AsyncGenerator"),
  ...standsFor("dict", "dict Dict Mapping MutableMapping OrderedDict defaultdict DefaultDict ChainMap Counter"),
  ...standsFor("dict", "MappingProxyType WeakKeyDictionary WeakValueDictionary UserDict"),
  ...standsFor("Holder", "ContextVar Queue SimpleQueue LifoQueue PriorityQueue ref ReferenceType"),
  ...standsFor("Holder", "ContextManager AbstractContextManager AsyncContextManager AbstractAsyncContextManager"),
]);

export const BUILTINS: ReadonlySet<string> = new Set(
  words(`
    ArithmeticError AssertionError AttributeError BaseException BaseExceptionGroup BlockingIOError BrokenPipeError
    BufferError BytesWarning ChildProcessError ConnectionAbortedError ConnectionError ConnectionRefusedError
    ConnectionResetError DeprecationWarning EOFError Ellipsis EncodingWarning EnvironmentError Exception ExceptionGroup
    FileExistsError FileNotFoundError FloatingPointError FutureWarning GeneratorExit IOError ImportError ImportWarning
    IndentationError IndexError InterruptedError IsADirectoryError KeyError KeyboardInterrupt LookupError MemoryError
    ModuleNotFoundError NameError NotADirectoryError NotImplemented NotImplementedError OSError OverflowError
    PendingDeprecationWarning PermissionError ProcessLookupError RecursionError ReferenceError ResourceWarning
    RuntimeError RuntimeWarning StopAsyncIteration StopIteration SyntaxError SyntaxWarning SystemError SystemExit
    TabError TimeoutError TypeError UnboundLocalError UnicodeDecodeError UnicodeEncodeError UnicodeError
    UnicodeTranslateError UnicodeWarning UserWarning ValueError Warning ZeroDivisionError __debug__ __doc__ __file__
    __import__ __name__ __package__ __path__ __spec__ abs aiter all anext any ascii bin bool breakpoint bytearray bytes
    callable chr classmethod compile complex delattr dict dir divmod enumerate eval exec exit filter float format
    frozenset getattr globals hasattr hash help hex id input int isinstance issubclass iter len list locals map max
    memoryview min next object oct open ord pow print property quit range repr reversed round set setattr slice sorted
    staticmethod str sum super tuple type vars zip`),
);

/** What every class inherits from `object`. */
export const OBJECT_MEMBERS: ReadonlySet<string> = new Set(
  words(`
    init new init_subclass repr str format hash eq ne lt le gt ge getattribute setattr delattr dir reduce reduce_ex
    getstate sizeof`).map((name) => `__${name}__`),
);

export const STANDARD_MODULES: ReadonlySet<string> = new Set(
  words(`
    __future__ abc argparse array ast asyncio atexit base64 bdb binascii bisect builtins bz2 calendar cgi cmath cmd code
    codecs collections colorsys concurrent configparser contextlib contextvars copy csv ctypes curses dataclasses
    datetime dbm decimal difflib dis distutils doctest email encodings enum errno faulthandler fcntl filecmp fileinput
    fnmatch fractions ftplib functools gc getopt getpass gettext glob graphlib grp gzip hashlib heapq hmac html http
    imaplib importlib inspect io ipaddress itertools json keyword linecache locale logging lzma mailbox marshal math
    mimetypes mmap multiprocessing netrc numbers operator optparse os pathlib pdb pickle pkgutil platform plistlib posix
    posixpath pprint profile pstats pty pwd pydoc queue random re readline reprlib resource runpy sched secrets select
    selectors shelve shlex shutil signal site smtplib socket socketserver sqlite3 ssl stat statistics string struct
    subprocess symtable sys sysconfig syslog tarfile tempfile termios textwrap threading time timeit tkinter token
    tokenize tomllib trace traceback tracemalloc tty types typing unicodedata unittest urllib uuid venv warnings wave
    weakref webbrowser wsgiref xml xmlrpc zipfile zipimport zlib zoneinfo`),
);
