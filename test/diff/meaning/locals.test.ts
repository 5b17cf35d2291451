import { expect, test } from "vitest";
import { modifiedBy, reportOnEdits } from "../../support/edits.js";

const FILES = {
  ts: (body: string) => ({ "a.tsx": `export function f(p) { ${body} }\n` }),
  py: (body: string) => ({ "a.py": `def f(p):\n    ${body.replaceAll("\n", "\n    ")}\n` }),
  go: (body: string) => ({ "a.go": `package a\nfunc f(p []int) any { ${body} }\n` }),
  java: (body: string) => ({ "A.java": `class A { int x, y; Object f(int[] p) { ${body} } }\n` }),
  cs: (body: string) => ({ "A.cs": `class A { int x, y; object f(int[] p) { ${body} } }\n` }),
  rs: (body: string) => ({ "src/lib.rs": `fn f(p: P) -> i32 { ${body} }\n` }),
  c: (body: string) => ({ "a.c": `#define DONE() return rc\nint f(int *p) { ${body} }\n` }),
};

// `@` is the local, which is renamed from `x` to `y`.
const edited = (language: string, body: string) => FILES[language](body.replace(/@(?!x)/g, "«x¦y»"));

test.each([
  ["ts", "const @ = p.x; return { x: @, z: [@] };"],
  ["ts", "const @ = 1; return «{ x }¦{ x: y }»;"],
  ["ts", "const «{ x }¦{ x: y }» = p; return @;"],
  ["ts", "for (const @ of p) g(@); for (const x of p) g(x);"],
  ["ts", "try { return p.map((@) => <b x={@}>{@.x}</b>); } catch (@) { g(@); }"],
  ["ts", "const x«: Order¦» = p; let z: «A¦B<C>» = x; return z;"],
  ["ts", "const [@]«: number[]¦» = p; return @;"],
  ["ts", "function @() {} return p.map((z«: number¦») => @(z));"],
  ["py", "@ = p.x\n@ += 1\nreturn g(x=@), f'{@}'"],
  ["py", "for @, z in p:\n  g(@)\nwith p as @: pass\ntry: g()\nexcept E as @: g(@)"],
  ["py", "return [@ for @ in p if @], sorted(p, key=lambda @: @.x)"],
  ["py", "x«: list[Order]¦» = []\nz: «int¦str» = 1\nreturn x, z"],
  ["go", "@, err := g(); @, z := g(); for _, v := range p { @ += v }; return T{x: @, z: z.x, err: err}"],
  ["py", "def @(): return p\nreturn @()"],
  ["go", "«var x []int = p¦x := p»; «var z = g()¦z := g()»; return h(x, z)"],
  ["java", "«int[]¦var» z = p; return z;"],
  ["cs", "«int[]¦var» z = p; return z;"],
  ["rs", "let x«: P¦» = p; g(x)"],
  ["c", "int @ = 1; return MAX(@, 2);"],
  ["go", "var @ int; if @ := g(@); @ > 0 { return @ }; return func(@ int) int { return @ }"],
  ["go", "switch @ := g().(type) { case int: return @ }; for @ := range p { g(@) }; return nil"],
  ["java", "int @ = this.x; for (int i : p) @ += i; return g(@).x(A::x);"],
  ["java", "try (var @ = g()) { return h(@); } catch (E @) { return g(z -> @); }"],
  ["java", "«Cart¦var» c = new Cart(); for (int @ = 0; @ < 1; @++) g(@); return c;"],
  ["cs", "var @ = this.x; foreach (var i in p) @ += i; return new T { x = @, z = g(x: @) };"],
  ["cs", "«Cart¦var» c = new Cart(); if (g(out var @)) return @; return p.Select(«a => a¦b => b»);"],
  ["rs", 'let @ = p.x; let mut @ = @ + 1; println!("{}", @); T { x: @ }.x'],
  ["rs", "for @ in p { g(@); } if let Some(@) = p { g(|@| @); } match p { Some(@) => @, None => 0 }"],
  ["c", "int @ = p->x; for (int i = 0; i < 2; i++) @ += i; return g(@);"],
])("%s: %s is cosmetic", async (language, body) => {
  expect((await reportOnEdits(edited(language, body))).symbols).toMatchObject([{ name: "f", change: "cosmetic" }]);
});

test.each([
  ["ts", "const @ = 1; return @ + y;"],
  ["ts", "const @ = 1; return x;"],
  ["ts", "const x = 1, y = 2; return «x - y¦y - x»;"],
  ["ts", "const y = 1; { const @ = 2; return @ + y; }"],
  ["ts", "{ const @ = 1; g(@); } return @;"],
  ["ts", "const @ = 1; return { @ };"],
  ["ts", "const { @ } = p; return @;"],
  ["ts", "const @ = 1; return p.@ + @;"],
  ["ts", "const @ = 1; return eval(p);"],
  ["ts", "return g((«$http¦$q») => 1);"],
  ["py", "@ = 1\nreturn @ + y"],
  ["py", "@ = 1\nreturn g(@=@)"],
  ["py", "@ = 1\nreturn g(**locals())"],
  ["py", "@ = 1\nreturn f'{@=}'"],
  ["py", "@ = 1\nreturn p.query('a > @x')"],
  ["py", "global @\n@ = 1"],
  ["py", "return [@ for @ in @]"],
  ["py", "class T:\n  @ = 1\nreturn T"],
  ["py", "class T(Model):\n  x: «int¦str» = 1\nreturn T"],
  ["py", "def @(): pass\nreturn @"],
  ["py", "return lambda @: @"],
  ["go", "@ := 1; return @ + y"],
  ["go", "@ := 1; return T{@: @}"],
  ["go", "x := 1; defer func() { g(x) }(); @, z := g(); return @ + z"],
  ["go", "var x «int32¦int64» = 1; return x"],
  ["java", "int @ = 1; return @ + y;"],
  ["java", "g(@); int @ = 1; return @;"],
  ["java", "int @ = 1; return g(@, A::@);"],
  ["java", "«int¦long» z = 1; return z;"],
  ["java", "«Object¦var» c = new Cart(); return g(c);"],
  ["cs", "var @ = 1; return @ + y;"],
  ["cs", "var @ = 1; return new { @ };"],
  ["cs", "var @ = 1; return nameof(@);"],
  ["cs", "return g((int @) => @);"],
  ["cs", "«double¦var» z = 1; return z / 2;"],
  ["rs", "let p = g(); let x«: P¦» = p; g(x)"],
  ["go", "«var x any = p¦x := p»; return x"],
  ["rs", "let y = 1; let @ = 2; @ + y"],
  ["rs", "let @ = 1; T { @ }"],
  ["rs", "let T { @ } = p; @"],
  ["rs", 'let x = 0; let @ = 1; println!("{x}"); @'],
  ["rs", "let @ = 1; info!(@); 1"],
  ["rs", "let «_guard¦_» = p.lock(); 1"],
  ["rs", "match p { «None¦other» => 1, _ => 0 }"],
  ["c", "int @ = 1; return @ + y;"],
  ["c", "int «rc¦y» = 1; DONE();"],
  ["c", "int @ = 1; PRINT_VAR(@); return 0;"],
])("%s: %s is a change", async (language, body) => {
  expect(await modifiedBy(edited(language, body))).toBe("f");
});

test.each([
  ["a.ts", "export function f(@) { return @; }", ""],
  ["a.go", "package a\nfunc (@ T) f(«a¦b» int) int { return @.n + «a¦b» }", ""],
  ["src/lib.rs", "fn f(@: i32) -> i32 { @ }", ""],
  ["a.c", "int f(int @) { return @; }", ""],
  ["A.java", "class A { int f(int @) { return @; } }", ""],
  ["A.java", "class A { int f(«@RequestParam int x¦@RequestParam int y») { return 1; } }", "f"],
  ["src/lib.rs", "#[command]\nfn f(@: i32) -> i32 { @ }", "f"],
  ["a.py", "def f(@):\n    return @", "f"],
  ["A.cs", "class A { int f(int @) => @; }", "f"],
])("a parameter is a local only where no caller can name it: %s %s", async (path, text, modified) => {
  expect(await modifiedBy({ [path]: `${text.replace(/@(?!R)/g, "«x¦y»")}\n` })).toBe(modified);
});
