// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are Kotlin's templates
import { describe, expect, test } from "vitest";
import { kotlin } from "../../../src/languages/kotlin/language.js";
import { sameCodeIn } from "../../support/same-code.js";

const frontend = await kotlin.load();
const sameCode = await sameCodeIn(kotlin);
const factsOf = (text) => frontend.extract(text, "A.kt", { tokens: true });
const inFunction = (code) => `fun f() {\n${code}\n}\n`;

describe("what the grammar gets wrong by itself", () => {
  test("the prelude parses", () => {
    expect(factsOf(frontend.prelude).unparsed).toEqual([]);
  });

  test.each([
    ["@Preview\n@Composable\nprivate fun A() {}\n@Keep(1)\nannotation class B", "A B"],
    ["class A\n  @Inject\n  constructor(b: B) : C {\n  fun d() {}\n}", "A A d"],
    ["class A : B by c {\n  fun d() {}\n}", "A d"],
    ["class A { fun b() = 1 }", "A b"],
    [
      "class A {\n  var b = 1\n    get() = c\n\n    @Synchronized set(value) { field = value }\n  var set = 0\n}",
      "A b",
    ],
    ['@A(b = [])\nfun c() = $$"${d" // "quoted"\n/* a /* nested */ b */ fun e() {}', "c e"],
    ["fun a() = when (b) {\n  is C if b.d -> open(in2)\n  else -> suspend { }\n}", "a"],
    ["package a\r\n\r\nimport b.C\r\n\r\nval `in` = 1\r\n", "in"],
  ])("%j declares %s", (text, names) => {
    const { definitions, unparsed } = factsOf(text);
    expect(unparsed).toEqual([]);
    expect(definitions.flatMap(({ kind, name }) => (kind === "field" ? [] : name)).join(" ")).toBe(names);
  });

  test.each([
    ["!a()", "a"],
    ["a<B>(c)", "a"],
    ["c ?: c.a<B?>()", "a"],
    ['val c = 1\nget("/") { }', "get"],
    ['"${a("}")}"', "a"],
  ])("%j calls %s", (code, name) => {
    const calls = factsOf(inFunction(code)).references.filter(({ kind }) => kind === "call");
    expect(calls.map(({ target }) => target.name)).toEqual([name]);
  });

  test("the scan finds the top level only", () => {
    const text = 'package a.b\nfun <T> List<T>.c() = "{"\nval D.e: F get() = 1\nfun interface G { fun h() }';
    expect(frontend.scanDeclarations(text).map(({ name }) => name)).toEqual(["", "c", "e", "G"]);
  });
});

describe("cosmetic edits", () => {
  test.each([
    ["a(b, c)", "a(\n  b,\n  c,\n)"],
    ["a(); b()", "a()\n// next\nb()"],
    ["if (a) b() else c()", "if (a) {\n  b()\n} else {\n  c()\n}"],
    ["when (a) {\n1 -> b()\n}", "when (a) {\n1 -> {\nb()\n}\n}"],
    ["a.b().c()", "a\n  .b()\n  .c()"],
    ["a < b && c || d", "((a < b) && c) || d"],
    ["a() { b }", "a { b }"],
    ['"${a}!"', '"$a!"'],
    ['"""\n  a\n   b\n  """.trimIndent()', '"""\n      a\n       b\n    """\n.trimIndent()'],
    ['val a = 1\nb(c = a, "$a")', 'val z = 1\nb(c = z, "$z")'],
    ["fun g(): Int { return 1 }", "fun g(): Int = 1"],
    ["open abstract class A {}", "abstract open class A"],
  ])("%j is %j", (before, after) => {
    expect(sameCode(inFunction(before), inFunction(after))).toBe(true);
  });

  test.each([
    ["val a = b - c", "val a = b\n- c"],
    ["return a()", "return\na()"],
    ["a(b)", "a\n(b)"],
    ["-a.b()", "(-a).b()"],
    ["a || b && c", "(a || b) && c"],
    ["a.b", "a?.b"],
    ["a<B>(c)", "a<B?>(c)"],
    ["a<B>(c)", "a[B](c)"],
    ['"a b"', '"a  b"'],
    ['"$a"', '$$"$a"'],
    ['"$a.b"', '"${a.b}"'],
    ['"""\n a"""', '"""\n  a"""'],
    ["fun g() { a() }", "fun g() = a()"],
    ["fun g(a: Int) = a", "fun g(b: Int) = b"],
    ["a { b -> c { b } }", "a { it -> c { it } }"],
    ["val a by b", "val c by b"],
    ["data class A(val b: C)", "open class A(val b: C)"],
    ["if (a) { if (b) c() } else d()", "if (a) if (b) c() else d()"],
  ])("%j is not %j", (before, after) => {
    expect(sameCode(inFunction(before), inFunction(after))).toBe(false);
  });

  test("where the grammar fails, even layout counts", () => {
    const tokensOf = (code) => factsOf(inFunction(code)).tokens.map(({ text }) => text);
    expect(tokensOf("a(b ?? ?? c)")).not.toEqual(tokensOf("a(b ??\n?? c)"));
  });
});
