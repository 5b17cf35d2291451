import { expect, test } from "vitest";
import { brokenIn, reportOn } from "../../support/report.js";
import { breaksIn, CARGO, csharp, GO_MOD, go, java } from "./projects.js";

const STORE = `class Store:
    def __init__(self, db, *, shop=None):
        self.db = db
    def load(self, key):
        return key
from enum import Enum
class Size(Enum):
    SMALL = 1
class Wide(Store):
    def save(self):
        return 1
`;

/** A library, and a way to write a line of code that uses it. */
const LANGUAGES = {
  python: [
    { "app/__init__.py": "", "app/store.py": STORE },
    (code) => ({ "job.py": `from app.store import Store\n${code}\n` }),
  ],
  typescript: [
    { "store.ts": "export class Store { load(key: string) {} }\nexport function open(a: number) {}\n" },
    (code) => ({ "job.ts": `import { Store, open } from "./store";\n${code}\n` }),
  ],
  javascript: [
    { "store.js": "export class Store { load(key) {} }\n" },
    (code) => ({ "job.js": `import { Store } from "./store.js";\n${code}\n` }),
  ],
  go: [
    {
      ...GO_MOD,
      "store/s.go": "package store\ntype S struct{}\nfunc (S) Load(a int) {}\nfunc Open(a int) S { return S{} }\n",
    },
    (code) => ({ "job.go": `package m; import "example.com/m/store"\nfunc run(s store.S) { ${code} }\n` }),
  ],
  java: [
    java("Store", "public class Store { public Store(int a) {} public void load(int a) {} }"),
    (code) => java("Job", code),
  ],
  csharp: [
    csharp("Store", "public class Store { public Store(int a) {} public void Load(int a) {} }"),
    (code) => csharp("Job", `class Job { void Run(Store s) { ${code} } }`),
  ],
  rust: [
    {
      ...CARGO,
      "src/lib.rs": "mod job;\npub struct S;\nimpl S { pub fn load(&self, a: u8) {} }\npub fn open(a: u8) {}\n",
    },
    (code) => ({ "src/job.rs": `use crate::S;\n${code}\n` }),
  ],
  c: [
    { "store.h": "int load(int a);\n", "store.c": '#include "store.h"\nint load(int a) { return a; }\n' },
    (code) => ({ "job.c": `#include "store.h"\nvoid run(void) { ${code} }\n` }),
  ],
};

function reportOnWriting(language: string, code: string, existing = {}, edits = {}) {
  const [library, write] = LANGUAGES[language];
  return reportOn({ ...library, ...write(""), ...existing }, { ...write(code), ...edits });
}

test.each([
  ["python", "Store(1, clerk=None)", "This call of `Store` passes `clerk`, which is not a parameter."],
  ["python", "Store(1).load()", "This call of `Store.load` does not pass `key`."],
  ["python", "Store(1).fetch()", "`Store` has no `fetch`."],
  ["python", "from app.store import Ledger", "`app/store.py` does not export `Ledger`."],
  ["python", "from app.ledger import post", "There is no module `app.ledger`."],
  ["python", "post(1)", "`post` is neither defined nor imported."],
  ["typescript", "open();", "This call of `open` does not pass `a`."],
  ["typescript", "new Store().fetch();", "`Store` has no `fetch`."],
  ["typescript", 'import { close } from "./store";', "`store.ts` does not export `close`."],
  ["typescript", 'import rates from "./rates.json";', "There is no file `rates.json`."],
  ["python", "from app.store import Size; Size.HUGE", "`Size` has no `HUGE`."],
  ["java", "class Job { Object o = new Job(1); }", "`Job` has no constructor that takes arguments."],
  ["javascript", 'import { post } from "./ledger.js";', "There is no module `./ledger.js`."],
  ["go", "store.Open(1, 2)", "This call of `Open` passes 2 arguments where at most 1 fit."],
  ["go", "store.Close()", "The imported package does not export `Close`."],
  ["go", "s.Fetch()", "`S` has no `Fetch`."],
  ["go", "post()", "`post` is neither defined nor imported."],
  ["java", "class Job { Object o = new Store(); }", "This call of `Store` does not pass `a`."],
  ["java", "class Job { void run(Store s) { s.load(); } }", "This call of `Store.load` does not pass `a`."],
  ["java", "class Job { void run(Store s) { s.fetch(); } }", "`Store` has no `fetch`."],
  ["java", "import a.Ledger; class Job {}", "`a` does not export `Ledger`."],
  ["csharp", "s.Load();", "This call of `Store.Load` does not pass `a`."],
  ["csharp", "s.Fetch();", "`Store` has no `Fetch`."],
  ["rust", "fn run(s: S) { s.load(); }", "This call of `S.load` does not pass `a`."],
  ["rust", "use crate::close;", "`src/lib.rs` does not export `close`."],
  ["c", "load(1, 2);", "This call of `load` passes 2 arguments where at most 1 fit."],
])("%s: writing %j is certain to fail", async (language, code, message) => {
  const report = await reportOnWriting(language, code);
  expect(report.findings).toMatchObject([{ check: "broken-caller", level: "high", line: 2, message }]);
  expect(brokenIn(report)).toHaveLength(1);
});

test.each([
  ["python", "def run(s: Store): s.save()"],
  ["python", "Store(**{})"],
  ["python", "try:\n    from app.speedups import load\nexcept ImportError:\n    pass"],
  ["python", "from app._version import VERSION", { ".gitignore": "_version.py\n" }],
  ["python", "from app import order_pb2", { "proto/order.proto": "message Order {}\n" }],
  ["python", "Store(1).fetch()", { "patch.py": "from app.store import Store\nStore.fetch = print\n" }],
  ["python", "try:\n    from fast import Store\nexcept ImportError:\n    pass\nStore()"],

  ["typescript", 'import { schema } from "./schema";', { ".gitignore": "schema.ts\n" }],
  ["typescript", "describe();"],
  ["typescript", 'import type { Route } from "./+types/orders.$id";'],
  ["typescript", 'import "./built.css";', { ".gitignore": "built.css\n" }],
  ["javascript", "new Store().load();"],
  ["javascript", "function last(n) { while (n.next) n = n.next.next; return n.end(); }"],
  [
    "java",
    "class Job { <T extends Store> T get(Class<T> c) { return null; }\nvoid run() { get(Made.class).made(); } }",
  ],
  ["javascript", "new Store().fetch?.();"],
  ["go", "store.Page()", {}, { "store/page.templ": "templ Page() {}\n" }],
  ["java", "import a.QStore; class Job {}", { "pom.xml": "<annotationProcessorPaths/>\n" }],
  ["java", "import static org.lib.Util.*; class Job { int a = sum(); }"],
  ["csharp", "", {}, csharp("Job", "using Lib;\nclass Job { void Run(Store s) { s.ToJson(); } }")],
  [
    "rust",
    "use anyhow::Context;\nfn run(s: S) { s.context(); }",
    { "Cargo.toml": `${CARGO["Cargo.toml"]}[dependencies]\nanyhow = "1"\n` },
  ],
  ["c", "compress(1);"],
])("%s: writing %j may well work", async (language, code, existing = {}, edits = {}) => {
  expect(breaksIn(await reportOnWriting(language, code, existing, edits))).toEqual([]);
});

test("a wrong call that was already there is not the change's", async () => {
  const wrong = "func b() { a(1) }";
  const report = await reportOn(go("a", `func a() {}\n${wrong}`), { ...go("a", "func a() {}"), ...go("b", wrong) });
  expect(breaksIn(report)).toEqual([]);
});
