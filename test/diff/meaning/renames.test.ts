import { expect, test } from "vitest";
import { modifiedBy, reportOnEdits } from "../../support/edits.js";

// `§` is the name, and each file also has a use that follows the rename.
const named = (files: Record<string, string>, edit = "«sendMail¦post»") =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [path, `${text.replaceAll("§", edit)}\n`]));

const FUNCTION = "def §(): return 1\ndef run(): §()";

test.each([
  ["nothing refers to it", { "a.py": "def §(): return 1" }],
  ["only it refers to itself", { "a.ts": "export function §() { return §(); }" }],
  ["a decorator", { "a.py": `@shared_task\n${FUNCTION}` }],
  ["a decorated class", { "a.ts": "@Entity() class § {}\nconst f = () => new §();" }],
  ["an annotation", { "A.java": "class A { @Bean Object §() { return 1; } void f() { §(); } }" }],
  ["an attribute", { "A.cs": 'class A { [DllImport("c")] static extern int §(); int F() => §(); }' }],
  ["a linker attribute", { "src/lib.rs": "#[no_mangle]\nfn §() {}\nfn f() { §(); }" }],
  ["a foreign function", { "src/lib.rs": 'extern "C" { fn §(); }\nfn f() { §(); }' }],
  ["a weak definition", { "a.c": "__attribute__((weak)) void §(void) {}\nvoid f(void) { §(); }" }],
  [
    "a library's base class",
    { "a.py": "from lib import View\nclass A(View):\n    def §(self): return 1\n    def f(self): self.§()" },
  ],
  ["a distant base", { "A.java": "class B extends Servlet {}\nclass A extends B { void §() {} int f() { §(); } }" }],
  ["a model's table", { "a.py": "from lib import Model\nclass §(Model): pass\ndef f(): §()" }],
  ["a serialised property", { "A.cs": "class A { public int § { get; set; } int F() => §; }" }],
  ["an enum member", { "A.java": "enum A { §; static A f() { return §; } }" }],
  ["a settings file", { "settings.py": "§ = 1\nOTHER = §" }],
  ["its name as a value", { "a.ts": "class § {}\nconst key = §.name;" }],
  [
    "a template in a string",
    { "a.go": 'package a\nfunc (t T) §() {}\ntype T int\nfunc f(t T) { t.§(); g("Hi {{.sendMail}}") }' },
  ],
  ["a string", { "a.py": FUNCTION, "b.py": 'def f(a): return getattr(a, "sendMail")' }],
  ["a configuration file", { "a.py": FUNCTION, "jobs.yml": "handler: sendMail" }],
  ["assembly", { "a.c": "void §(void) {}\nvoid f(void) { §(); }", "start.s": ".word sendMail" }],
  [
    "markup",
    {
      "A.vue":
        '<script setup>\nfunction §() {}\nconst f = () => §();\n</script>\n<template><a @click="sendMail"/></template>',
    },
  ],
])("a rename is a change with %s", async (_, files) => {
  const { symbols } = await reportOnEdits(named(files));
  const { change, score } = symbols.find(({ name }) => name === "post");
  expect(change === "modified" || score > 0).toBe(true);
});

test.each([
  ["«MarshalJSON¦Dump»", { "a.go": "package a\ntype T int\nfunc (t T) §() {}\nfunc f(t T) { t.§() }" }, "Dump"],
  ["«getTotal¦getSum»", { "A.java": "class A { public int §() { return 1; } void f() { §(); } }" }, "getSum"],
  ["«toJSON¦plain»", { "a.ts": "class A { §() { return 1; } f() { this.§(); } }" }, "plain"],
  ["«_GNU_SOURCE¦GNU»", { "a.c": "#define § 1\nint f(void) { return §; }" }, "GNU"],
])("%s is a name that something looks for", async (edit, files, modified) => {
  expect(await modifiedBy(named(files, edit))).toBe(modified);
});

test.each([
  [{ "a.py": `@cache\n${FUNCTION}`, "b.py": 'print("sendMail failed")  # "sendMail"', "README.md": "sendMail" }],
  [{ "a.py": "class §(Exception): pass\ndef f(): raise §()" }],
  [{ "a.py": "class A(ABC):\n    @staticmethod\n    def §(): return 1\n    def f(self): self.§()" }],
  [{ "a.ts": "interface I { §(): void }\nclass A implements I { §() { g(); } }\nconst f = (i: I) => i.§();" }],
  [{ "A.java": "class A extends Servlet { private void §() {} int f() { §(); } }" }],
  [{ "A.java": "class § { §() {} int g() { return 1; } }\nclass B { Object f() { return new §(); } }" }],
  [{ "A.cs": "class A { [Obsolete] public int §() => 1; int F() => §(); }" }],
  [{ "a.go": "package a\ntype § int\nfunc (t §) Other() {}\nfunc f(t §) {}" }],
  [
    {
      "src/lib.rs":
        "#[derive(Debug)]\nstruct §;\nimpl § { fn g(&self) {} }\nimpl Drop for § { fn drop(&mut self) {} }\nfn f(a: §) {}",
    },
  ],
  [{ "src/lib.rs": "struct S;\nimpl S { fn §(&self) {} }\nimpl Display for S {}\nfn f(a: S) { a.§() }" }],
  [{ "a.c": "static int §(void) { return 1; }\nint f(void) { return §(); }" }],
])("a rename that every reference followed is harmless: %j", async (files) => {
  const report = await reportOnEdits(named(files));
  expect(new Set(report.symbols.map(({ change }) => change).concat("cosmetic"))).toEqual(
    new Set(["renamed", "cosmetic"]),
  );
  expect(report.score).toBe(0);
});

const LOCK = "package a\nfunc Lock() int { return 1 }\n";
const useOf = (from: string) => ({ "use.ts": `import { f } from "./${from}";\nconst g = () => f();\n` });

test.each([
  [{ "«¦lib/»hook.ts": "export function f() {}\n" }, "f"],
  [{ "«¦lib/»middleware.ts": "export function f() {}\n", ...useOf("«¦lib/»middleware") }, "f"],
  [{ "«¦lib/»a.ts": "export const f = () => __dirname;\n", ...useOf("«¦lib/»a") }, "f"],
  [{ "a/lock«¦_windows».go": LOCK }, "Lock lock_windows.go"],
  [{ "«a¦b».py": "@task\ndef f(): pass\n", "u.py": "from «a¦b» import f\ndef g(): f()\n" }, "f"],
  [{ "«a¦b»/models.py": "class M(Model): pass\n", "u.py": "from «a¦b».models import M\ndef g(): M()\n" }, "M"],
  [{ "«a¦b»/A.java": "package «a¦b»;\n@Service public class A {}\n" }, "A"],
  [{ "«¦lib/»a.ts": "export const f = () => 1;\nexport const spare = 2;\n", ...useOf("«¦lib/»a") }, ""],
  [{ "a/«a¦z».go": "package a\nfunc init() { start() }\n" }, "init"],
  [{ "«¦bin/»job.py": "def helper(): pass\ndef main(): helper()\n" }, "main"],
  [{ "«¦lib/»a.ts": "export const f = () => import.meta.env.URL;\n", ...useOf("«¦lib/»a") }, ""],
  [{ "a/«lock¦locks».go": LOCK }, ""],
  [{ "«a¦b»/A.cs": "namespace N;\n[Api] public class A {}\n" }, ""],
  [{ "«a¦b».c": "int f(void) { return 1; }\n" }, ""],
])("a move is a change only where something goes by the place: %j", async (files, modified) => {
  expect(await modifiedBy(files)).toBe(modified);
});
