import { expect, test } from "vitest";
import { modifiedBy } from "../../support/edits.js";

const SIGNALS = { "app/__init__.py": "", "app/signals.py": "@receiver(saved)\ndef on_save(): pass\n" };
const REPO = { "repo.ts": "export class Repo {}\nexport interface Shape {}\n" };
const service = (name: string, decorator: string) => ({
  ...REPO,
  "a.ts": `import «¦type »{ ${name} } from "./repo";\n${decorator} export class A { constructor(r: ${name}) {} }\n`,
});

test.each([
  [{ ...SIGNALS, "app/apps.py": "def ready():\n    «from . import signals¦pass»\n" }, "ready"],
  [{ ...SIGNALS, "app/a.py": "«from app.signals import on_save¦»\nX = 1\n" }, "a.py"],
  [{ ...SIGNALS, "app/a.py": "«¦from app import signals»\nX = 1\n" }, "a.py"],
  [{ "a.py": "«import pillow_avif¦»\nX = 1\n" }, "a.py"],
  [{ "a.py": "«from lib import plugin  # noqa: F401¦»\nX = 1\n" }, "a.py"],
  [{ "a.py": "if A:\n    from «a¦b» import pay\nelse:\n    from «b¦a» import pay\ndef f(): pay()\n" }, "f"],
  [
    { "a.py": "«¦if TYPE_CHECKING:\n    »from m import T\ndef f(): T()\ndef g(a: 'T'): pass\ndef h(a: T): pass\n" },
    "f h",
  ],
  [{ "a.py": "from «math¦cmath» import *\ndef f(): return sqrt(1)\ndef g(): return len(1)\n" }, "a.py f"],
  [{ "a.py": "class N:\n    def f(self) -> «'N'¦N»: pass\n" }, "f"],
  [service("Repo", "@Injectable()"), "constructor"],
  [{ ...REPO, "a.ts": 'export «¦type »{ Repo } from "./repo";\n' }, "a.ts"],
  [{ ...REPO, "a.ts": '«export { Repo } from "./repo";¦»\nexport const a = 1;\n' }, "a.ts"],
  [{ ...REPO, "a.ts": '«¦export * from "./repo";»\nexport const a = 1;\n' }, "a.ts"],
  [{ "a.ts": 'export { parse } from "«yaml¦json5»";\n' }, "a.ts"],
  [{ "a.ts": "function h() {}\nexport { h as «read¦write» };\n" }, "a.ts"],
  [
    { "a.js": '«import { a } from "./b.js";¦»\nexport const c = 1;\n', "b.js": "export const a = 1;\nstart();\n" },
    "a.js",
  ],
  [{ "A.java": "import «javax¦jakarta».persistence.*;\nclass A { @Id void f() {} String g() {} }\n" }, "f"],
  [{ "A.cs": "using «Newtonsoft.Json¦System.Text.Json»;\nclass A { [JsonIgnore] string P { get; } }\n" }, "P"],
  [{ "A.cs": "using «System.Linq¦MoreLinq»;\nclass A { int F(int[] a) => a.Max(); }\n" }, "A.cs"],
  [{ "a.go": 'package a\nimport . "«math¦math/cmplx»"\nfunc f() { Sqrt(1) }\n' }, "f"],
  [{ "src/main.rs": "use «panic_halt¦panic_reset» as _;\nfn main() {}\n" }, "main.rs"],
  [{ "src/main.rs": "«extern crate openssl_src;¦»\nfn main() {}\n" }, "main.rs"],
  [{ "src/main.rs": "use «futures¦tokio_stream»::StreamExt;\nfn main() { s.next(); }\n" }, "main.rs"],
  [{ "src/main.rs": "use «rayon¦other»::prelude::*;\nfn main() { join(); }\n" }, "main"],
  [{ "a.c": "#include <«ndbm¦gdbm».h>\nint f(void) { return dbm_open(); }\n" }, "a.c"],
  [{ "a.c": '«#include "config.h"¦»\n#ifdef SAFE\nint a;\n#endif\n' }, "a.c"],
  [{ "a.c": 'int a[] = {\n#include "«small¦large».h"\n};\n' }, "a"],
  [{ "a.py": "«¦from numpy import *»\ndef f(): return sum([])\n" }, "a.py"],
  [{ "src/lib.rs": "«mod hooks;¦»\npub fn f() {}\n", "src/hooks.rs": "#[ctor]\nfn start() {}\n" }, "lib.rs"],
  [{ "a.c": '«#include "a.h"¦»\nint f(void) {\n#ifdef SAFE\ng();\n#endif\n}\n', "a.h": "#define SAFE\n" }, "f"],
  [{ "p/__init__.py": "«from .m import f¦»\n", "p/m.py": "def f(): pass\n" }, "__init__.py"],
  [{ "src/lib.rs": "mod a;\n«pub ¦»use a::F;\n", "src/a.rs": "pub struct F;\n" }, "lib.rs"],
])("an import edit that changes behaviour: %j", async (files, modified) => {
  expect(await modifiedBy(files)).toBe(modified);
});

test.each([
  [{ "a.py": "«import os\nimport numpy as np\nfrom lib import unused¦»\nX = 1\n" }],
  [{ "a.py": "from lib import plugin«  # noqa¦»\n" }],
  [{ ...SIGNALS, "app/a.py": "«from app.signals import on_save¦»\n", "app/b.py": "from app.signals import on_save\n" }],
  [{ "b.py": "def g(): pass\n", "a.py": "«from b import g¦»\nX = 1\n" }],
  [
    {
      "a.py":
        "from __future__ import annotations\n«¦if TYPE_CHECKING:\n    »from m import T\ndef f(a: «'T'¦T»): pass\n",
    },
  ],
  [service("Repo", "")],
  [service("Shape", "@Injectable()")],
  [{ ...REPO, "a.ts": 'export «¦type »{ Shape } from "./repo";\n' }],
  [
    {
      ...REPO,
      "a.ts":
        '«export { Repo, Shape } from "./repo";¦import { Shape, Repo } from "./repo";\nexport { Shape, Repo };»\n',
    },
  ],
  [{ "A.java": "import «java.util.*¦java.util.List»;\nclass A { List<A> f() {} }\n" }],
  [{ "A.java": "import «org.lib.*¦org.lib.Id;\nimport org.lib.Key»;\nclass A { @Id Key f() {} }\n" }],
  [{ "A.cs": "«using Unused;\nusing B;\nusing A.B;¦using A.B;\nusing B;»\nclass C { Task F() {} }\n" }],
  [{ "A.cs": "«using B;\nnamespace N;¦namespace N;\nusing B;»\nclass C { Job F() {} }\n" }],
  [{ "src/main.rs": "«use a::X;\nuse a::Y as _;¦use a::{Y as _, X};»\nfn main() { X(); }\n" }],
  [{ "src/lib.rs": "mod a;\n«use a::F;\nuse b::*;¦»\n", "src/a.rs": "pub struct F;\n" }],
  [{ "«a¦b».h": "#define N 1\n", "u.c": '#include "«a¦b».h"\nint f(void) { return N; }\n' }],
])("an import edit that does not: %j", async (files) => {
  expect(await modifiedBy(files)).toBe("");
});
