// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are Kotlin's templates
import { describe, expect, test } from "vitest";
import { modifiedBy, reportOnEdits, swap } from "../../support/edits.js";
import { brokenIn } from "../../support/report.js";

const java = (code, name = "J") => ({ [`${name}.java`]: `class ${name} { ${code} }` });

describe("what changes behaviour is modified", () => {
  test.each([
    ["an `init` block after a property", `class A {\n${swap("val b = 1", "init { log(b) }")}}`, /A/],
    ["two `init` blocks", `class A {\n${swap("init { a() }", "init { b() }")}}`, /A/],
    ["a property before the one that it reads", `class A {\n${swap("val b = 1", "val c = d()")}fun d() = b\n}`, /A/],
    ["a property that a lambda reads at once", `class A {\n${swap("var b = 1", "val c = run { b++ }")}}`, /A/],
    ["an annotation's target", "class A(@«field¦get»:NotBlank val b: String)", /A/],
    ["`val` to `var`", "class A {\n«val¦var» b = 1\n}", /A/],
    ["`val` to `var` in a constructor", "data class A(«val¦var» b: Int)", /A/],
    ["the order of an enum", "enum class A { «B, C¦C, B» }", /A|B/],
    ["the order of a data class", "data class A(«val b: Int, val c: Int¦val c: Int, val b: Int»)", /A/],
    ["a property that moves to the body", "data class A(val b: Int«, val c: Int = 1)¦) {\nval c: Int = 1\n}»", /A/],
    ["a value that becomes a getter", "val a: Long «¦get() »= now()", /a/],
    ["a setter made private", "class A {\nvar b = 1\n«¦private set»\n}", /A/],
    ["a lambda on the next line", "fun f() {\nval a = b«¦;»\n{ c() }\n}", /f/],
    ["an infix call cut in two", "fun f() {\nval a = b« ¦\n»shl (c)\n}", /f/],
    ["an increment on the next line", "fun f() {\na«++\n¦\n++»b\n}", /f/],
    ["a labelled return", "fun f() {\na.forEach { if (it) return«@forEach¦» }\nb()\n}", /f/],
    ["a label that becomes an annotation", "fun f() {\na { return«@a ¦ @a »b }\n}", /f/],
    ["braces that were a lambda", "fun f() = when (a) {\n1 -> «{ { b() } }¦{ b() }»\nelse -> c\n}", /f/],
    ["an `else` that gains a call", "fun f() = «if (a) b else { c }.d()¦if (a) b else c.d()»", /f/],
    ["an `else` that swallows an operand", "fun f() = if (a) b else «{ c } + d¦{ c + d }»", /f/],
    ["an empty loop", "fun f() {\nwhile (a())«;¦»\nb()\n}", /f/],
    ["an empty branch", "fun f() {\nif (a())«;¦»\nb()\n}", /f/],
    ["a default value", "fun f(a: Int = «1¦2») = a", /f/],
    ["another scope function", "fun f() = a.«also¦let» { b(it) }", /f/],
    ["a file's name for Java", '@file:JvmName("«A¦B»")\npackage p\nfun f() = 1', /./],
    ["a file's serialisers", "@file:UseSerializers(«A¦B»::class)\npackage p\nclass C", /./],
    ["a type alias", "typealias Id = «Int¦Long»", /Id/],
    ["a renamed property of a data class", "data class A(val «b¦c»: Int)", /A/],
    ["a renamed constant of an enum", "enum class A { «B¦C» }", /A|B|C/],
    ["a Boolean that loses `is`", "class A {\nval «isOpen¦open»: Boolean get() = b()\n}", /pen/],
  ])("%s", async (_, text, modified) => {
    expect(await modifiedBy({ "A.kt": text })).toMatch(modified);
  });
});

describe("a valid change breaks nothing", () => {
  const ported = (before, after) => ({ "«A.java¦A.kt»": `«${before}¦${after}»` });
  test.each([
    [
      "a new call on a library's type that a function is named after",
      {
        "A.kt": "fun String(b: Int): String = c(b)\nclass A(val d: String)",
        ...java('void f(A a) { «¦a.getD().equalsIgnoreCase("e");» }'),
      },
    ],
    [
      "a new call of a getter beside a method of its name",
      { "A.kt": "class A(val b: Int) {\nfun getB(c: Int) = c\n}", ...java("void f(A a) { «¦a.getB();» }") },
    ],
    [
      "a new call of a setter beside a method of its name",
      { "A.kt": "class A(var b: Int) {\nfun setB(c: Int, d: Int) = c\n}", ...java("void f(A a) { «¦a.setB(1);» }") },
    ],
    [
      "a new call of Java's own on a string",
      {
        "A.kt": 'class A(@get:JvmName("b") val b: String)',
        ...java('void f(A a) { «¦a.b().equalsIgnoreCase("c");» }'),
      },
    ],
    [
      "a new call that passes an extension its receiver",
      {
        "A.kt": "fun String.b(c: Int = 1) = c\nobject A {\n@JvmStatic fun String.d() = 1\n}",
        ...java('void f() { «¦AKt.b("", 1); A.d(""); A.INSTANCE.d("");» }'),
      },
    ],
    [
      "a new call that passes an array and what follows it",
      { "A.kt": "fun b(vararg c: Int, d: Int) = d", ...java("void f(int[] c) { «¦AKt.b(c, 1);» }") },
    ],
    [
      "a ported utility class",
      {
        ...ported(
          "public class A { public static final int MAX = 1; public static int b(int c) { return c; } }",
          '@file:JvmName("A")\nconst val MAX = 1\nfun b(c: Int) = c',
        ),
        ...java("int f() { return A.b(A.MAX); }"),
      },
    ],
    [
      "a ported singleton",
      {
        ...ported(
          "public class A { public static final A INSTANCE = new A(); public static int n; public void b() {} }",
          "object A {\n@JvmField var n = 0\nfun b() {}\n}",
        ),
        ...java("void f() { A.INSTANCE.b(); A.n = 1; }"),
      },
    ],
    [
      "a ported bean",
      {
        ...ported(
          "public class A { public boolean isOn() { return true; } public void setOn(boolean b) {} public String getURL() { return null; } }",
          'class A {\nvar isOn = true\nval URL = ""\n}',
        ),
        ...java("void f(A a) { a.setOn(a.isOn()); a.getURL(); }"),
      },
    ],
    [
      "a ported class with overloads",
      {
        ...ported(
          "public class A { public A() {} public A(int b) {} public void c() {} public void c(int d) {} }",
          "class A @JvmOverloads constructor(b: Int = 0) {\n@JvmOverloads fun c(d: Int = 0) {}\n}",
        ),
        ...java("void f() { new A().c(); new A(1).c(1); }"),
      },
    ],
    [
      "a ported class whose defaults give a constructor",
      { ...ported("public class A { public A() {} }", "class A(val b: Int = 0)"), ...java("Object a = new A();") },
    ],
    [
      "a ported record",
      {
        ...ported("public record A(int b) {}", "@JvmRecord data class A(val b: Int)"),
        ...java("int f(A a) { return a.b(); }"),
      },
    ],
    [
      "a ported interface that Java implements",
      {
        ...ported(
          "public interface A { String getName(); int K = 1; }",
          "interface A {\nval name: String\ncompanion object { const val K = 1 }\n}",
        ),
        "J.java": 'class J implements A { @Override public String getName() { return "" + K; } }',
      },
    ],
    [
      "a ported annotation",
      {
        ...ported("public @interface A { String value(); }", "annotation class A(val value: String)"),
        ...java('@A("b") String f(A a) { return a.value(); }'),
      },
    ],
    [
      "a ported enum",
      {
        ...ported("public enum A { B; public int getC() { return 1; } }", "enum class A(val c: Int) { B(1) }"),
        ...java('int f() { return A.valueOf("B").getC() + A.B.ordinal() + A.values().length; }'),
      },
    ],
    [
      "statics imported from a ported class",
      {
        "p/«A.java¦A.kt»":
          "«package p; public class A { public static int b() { return 1; } }¦package p\nclass A {\ncompanion object {\n@JvmStatic fun b() = 1\n}\n}»",
        "J.java": "import static p.A.b;\nclass J { int c = b(); }",
      },
    ],
    [
      "a property that becomes @JvmField",
      { "A.kt": "class A(«¦@JvmField »val b: Int)", ...java("int f(A a) { return a.«getB()¦b»; }") },
    ],
    [
      "a rename that @JvmName hides",
      { "A.kt": 'class A {\n«fun b¦@JvmName("b") fun c»() = 1\n}', ...java("int f(A a) { return a.b(); }") },
    ],
    [
      "a renamed file that keeps its class",
      { "«A¦B».kt": '«¦@file:JvmName("AKt")\n»fun b() = 1', ...java("int c = AKt.b();") },
    ],
    [
      "a function that moves in its package",
      {
        "A.kt": "package p\nfun a() = 1\n«fun b() = 2¦»",
        "B.kt": "package p\nfun z() = 1\n«¦fun b() = 2»",
        "C.kt": "package q\nimport p.b\nfun f() = b()",
      },
    ],
    [
      "a function that moves within one class for Java",
      {
        "A.kt": '@file:JvmName("U")\n@file:JvmMultifileClass\nfun a() = 1\n«fun b() = 2¦»',
        "B.kt": '@file:JvmName("U")\n@file:JvmMultifileClass\nfun z() = 1\n«¦fun b() = 2»',
        ...java("int c = U.b();"),
      },
    ],
    [
      "a class that leaves an alias",
      {
        "A.kt": "package p\n«class A¦typealias A = B\nclass B»(val c: Int) {\ncompanion object { fun d() = 1 }\n}",
        "C.kt": "package q\nimport p.A\nfun f(a: A) = A(a.c).c + A.d()",
      },
    ],
    [
      "a function that becomes `expect`",
      {
        "src/commonMain/kotlin/A.kt": "package p\n«fun a(b: Int = 1) = b¦expect fun a(b: Int = 1): Int»",
        "src/jvmMain/kotlin/A.kt": "package p\n«¦actual fun a(b: Int) = b»",
        "src/commonMain/kotlin/B.kt": "package p\nfun f() = a()",
      },
    ],
    [
      "an `actual` class that becomes an alias",
      {
        "src/commonMain/kotlin/A.kt": "package p\nexpect class A {\nfun b()\n}",
        "src/jvmMain/kotlin/A.kt": "package p\n«actual class A {\nactual fun b() {}\n}¦actual typealias A = lib.A»",
        "src/jvmMain/kotlin/B.kt": "package p\nfun f(a: A) = a.b()",
      },
    ],
    [
      "a function that becomes `suspend` for Java",
      { "A.kt": "class A {\nsuspend fun b(«c: Int¦c: Long») {}\n}", ...java("void f(A a) { a.b(1«¦L», null); }") },
    ],
    [
      "a method that becomes a property",
      { "A.kt": "class A {\n«fun b(c: Int) = c¦val b = { c: Int -> c }»\n}", "B.kt": "fun f(a: A) = a.b(1)" },
    ],
    [
      "a function that moves to the companion",
      { "A.kt": "class A {\nfun f() = b()\n«fun b() = 1¦companion object {\nfun b() = 1\n}»\n}" },
    ],
    [
      "a new property with a default",
      { "A.kt": "data class A(val b: Int«¦, val c: Int = 1»)", "B.kt": "fun f() = A(1).copy(b = 2)" },
    ],
    [
      "a getter that becomes a property",
      { "A.kt": "class A {\n«fun getB() = 1¦val b = 1»\n}", ...java("int f(A a) { return a.getB(); }") },
    ],
    [
      "a new call of a function that suspends",
      { "A.kt": "class A {\nsuspend fun b(c: Int) {}\n}", ...java("void f(A a) { «¦a.b(1, null);» }") },
    ],
    [
      "a lost @JvmStatic that Java follows",
      {
        "A.kt": "class A {\ncompanion object {\n«@JvmStatic ¦»fun b() = 1\n}\n}",
        ...java("int c = A«¦.Companion».b();"),
      },
    ],
    [
      "a static getter",
      {
        "A.kt": "object A {\n«@JvmStatic val b = 1¦val b: Int\n@JvmStatic get() = 1»\n}",
        ...java("int c = A.getB();"),
      },
    ],
    [
      "`plus` that gives way to `plusAssign`",
      {
        "A.kt": "class A {\noperator fun «plus(b: Int) = this¦plusAssign(b: Int) {}»\n}",
        "B.kt": "fun f(b: A) {\nvar a = b\na += 1\n}",
      },
    ],
    [
      "a `copy` of the class's own",
      {
        "A.kt": "data class A(val b: Int«, val c: Int¦») {\n«¦fun copy(c: Long) = this»\n}",
        "B.kt": "fun f(a: A) = a.copy(c = 2)",
      },
    ],
    [
      "a `copy` that is an extension",
      {
        "A.kt": "data class A(val b: Int«, val c: Int¦»)\n«¦fun A.copy(c: Int) = this»",
        "B.kt": "fun f(a: A) = a.copy(c = 2)",
      },
    ],
  ])("%s", async (_, files) => {
    const report = await reportOnEdits(files);
    expect(brokenIn(report)).toEqual([]);
    expect(report.findings.map(({ message }) => message)).toEqual([]);
  });
});

describe("a certain break is found", () => {
  const useA = (code) => ({ "B.kt": `fun f(a: A) = ${code}` });
  test.each([
    [
      "a lost @JvmStatic",
      { "A.kt": "class A {\ncompanion object {\n«@JvmStatic ¦»fun b() = 1\n}\n}", ...java("int c = A.b();") },
      "J.java:1",
    ],
    [
      "a lost @JvmField",
      { "A.kt": "class A(«@JvmField ¦»val b: Int)", ...java("int f(A a) { return a.b; }") },
      "J.java:1",
    ],
    [
      "a new @JvmField",
      { "A.kt": "class A(«¦@JvmField »val b: Int)", ...java("int f(A a) { return a.getB(); }") },
      "J.java:1",
    ],
    [
      "a lost @JvmOverloads",
      { "A.kt": "class A {\n«@JvmOverloads ¦»fun b(c: Int = 1) = c\n}", ...java("int f(A a) { return a.b(); }") },
      "J.java:1",
    ],
    [
      "a default that Java cannot use",
      { "A.kt": "class A {\nfun b(«¦c: Int = 1») = 1\n}", ...java("int f(A a) { return a.b(); }") },
      "J.java:1",
    ],
    ["a lost setter", { "A.kt": "class A(«var¦val» b: Int)", ...java("void f(A a) { a.setB(1); }") }, "J.java:1"],
    [
      "a private setter",
      { "A.kt": "class A {\nvar b = 1\n«¦private set»\n}", ...java("void f(A a) { a.setB(1); }") },
      "J.java:1",
    ],
    ["another @file:JvmName", { "A.kt": '@file:JvmName("«U¦V»")\nfun b() = 1', ...java("int c = U.b();") }, "J.java:1"],
    [
      "a function that leaves Java's class",
      { "A.kt": "fun a() = 1\n«fun b() = 2¦»", "B.kt": "fun z() = 1\n«¦fun b() = 2»", ...java("int c = AKt.b();") },
      "J.java:1",
    ],
    [
      "a Java method that goes",
      { "A.java": "public class A { «public int b() { return 1; }¦» }", ...useA("a.b()") },
      "B.kt:1",
    ],
    [
      "a Java method's new parameter",
      { "A.java": "public class A { public int b(«¦int c») { return 1; } }", ...useA("a.b()") },
      "B.kt:1",
    ],
    [
      "a property that `copy` names",
      { "A.kt": "data class A(val b: Int«, val c: Int¦»)", ...useA("a.copy(c = 2)") },
      "B.kt:1",
    ],
    ["a class that is `data` no more", { "A.kt": "«data ¦»class A(val b: Int)", ...useA("a.copy(b = 2)") }, "B.kt:1"],
    [
      "a new property without a default",
      { "A.kt": "data class A(val b: Int«¦, val c: Int»)", ...useA("A(1)") },
      "B.kt:1",
    ],
    [
      "a lost default for Java, where overloads are made",
      { "A.kt": "class A @JvmOverloads constructor(b: Int« = 1¦», c: Int = 2)", ...java("Object a = new A();") },
      "J.java:1",
    ],
    [
      "a function that starts to suspend",
      { "A.kt": "class A {\n«¦suspend »fun b() {}\n}", ...java("void f(A a) { a.b(); }") },
      "J.java:1",
    ],
    ["a lost default", { "A.kt": "class A {\nfun b(c: Int« = 1¦») = c\n}", ...useA("a.b()") }, "B.kt:1"],
    ["a member in `apply`", { "A.kt": "class A {\nfun b(«¦c: Int») = 1\n}", ...useA("a.apply { b() }") }, "B.kt:1"],
    ["a member in `let`", { "A.kt": "class A {\n«fun b() = 1¦»\n}", ...useA("a.let { it.b() }") }, "B.kt:1"],
    [
      "a member of a lambda's receiver",
      { "A.kt": "class A {\n«fun b() = 1¦»\n}\nfun make(c: A.() -> Unit) {}", ...useA("make { b() }") },
      "B.kt:1",
    ],
    [
      "a companion's function",
      { "A.kt": "class A {\ncompanion object {\n«fun b() = 1¦»\n}\n}", ...useA("A.b()") },
      "B.kt:1",
    ],
    ["an extension property", { "A.kt": "class A\n«val A.b get() = 1¦»", ...useA("a.b") }, "B.kt:1"],
    ["a function made private", { "A.kt": "class A\n«¦private »fun b() = 1", ...useA("b()") }, "B.kt:1"],
    ["a method made private", { "A.kt": "class A {\n«¦private »fun b() = 1\n}", ...useA("a.b()") }, "B.kt:1"],
    ["a constant of an enum", { "A.kt": "enum class A { B«, C¦» }", ...useA("a == A.C") }, "B.kt:1"],
    ["a type alias", { "A.kt": "package p\n«typealias A = Int¦»", "B.kt": "import p.A\nval b: A = 1" }, "B.kt:1"],
    [
      "another package",
      {
        "A.kt": "package org.shop.«p¦q»\nfun a() = 1",
        "B.kt": "package org.shop.web\nimport org.shop.p.a\nval b = a()",
      },
      "B.kt:2",
    ],
  ])("%s", async (_, files, place) => {
    expect(brokenIn(await reportOnEdits(files))).toContain(place);
  });
});

test.each([
  ["public int b;", "var b: Int", java("int f(A a) { return a.b; }")],
  ["public int getB() { return 1; }", "val b: Int", { "B.kt": "fun f(a: A) = a.getB()" }],
])("a port that loses `%s` is reported", async (before, after, user) => {
  const port = { "«A.java¦A.kt»": `«public class A { ${before} }¦class A(${after})»` };
  const { findings } = await reportOnEdits({ ...port, ...user });
  expect(findings).toMatchObject([{ file: Object.keys(user)[0], message: expect.stringMatching(/`A\.(?:b|getB)`/) }]);
});

describe("callers", () => {
  test.each([
    ["an extension operator", "class A\noperator fun A.plus(b: A) = «this¦b»", "fun f(a: A) = a + a"],
    ["a member operator", "class A {\noperator fun get(b: Int) = «1¦2»\n}", "fun f(a: A) = a[0]"],
    ["a component", "class A\noperator fun A.component1() = «1¦2»", "fun f(a: A) { val (b) = a }"],
    ["a delegate", "class A\noperator fun A.getValue(b: Any?, c: Any) = «1¦2»", "fun f(a: A) { val b by a }"],
    ["a comparison", "class A\noperator fun A.compareTo(b: A) = «1¦2»", "fun f(a: A) = a >= a"],
    ["`+=`", "class A\noperator fun A.plusAssign(b: Int) = c(«1¦2»)", "fun f(a: A) { a += 1 }"],
    ["`in`", "class A\noperator fun A.contains(b: Int) = b > «1¦2»", "fun f(a: A) = 1 !in a"],
    ["an index that is set", "class A\noperator fun A.set(b: Int, c: Int) = d(«1¦2»)", "fun f(a: A) { a[1] = 2 }"],
    ["a loop", "class A\noperator fun A.iterator() = b(«1¦2»)", "fun f(a: A) { for (b in a) c(b) }"],
    ["a sign", "class A\noperator fun A.unaryMinus() = «1¦2»", "fun f(a: A) = -a"],
    ["an extension that is invoked", "class A\noperator fun A.invoke() = «1¦2»", "fun f(a: A) = a()"],
    [
      "an operator in a file that names neither it nor the type",
      "package p.q\nclass A\nval a = A()\noperator fun A.times(b: Int) = «1¦2»",
      "import p.q.*\nfun f() = a * 2",
    ],
    [
      "a method in a loop's next line",
      "class A {\nfun b() = «1¦2»\n}",
      "fun f(all: List<A>) {\n  for (a in all)\n    a.b()\n}",
    ],
    ["an infix function", "class A\ninfix fun A.b(c: Int) = «1¦2»", "fun f(a: A) = a b 1"],
    [
      "a method after `copy`",
      "data class A(val b: Int) {\nfun c() = «1¦2»\n}",
      "fun f(a: A) = with(a.copy(b = 1)) { c() }",
    ],
    ["a getter", "class A {\nval b get() = «1¦2»\n}", "fun f(a: A?) = a?.run { b }"],
  ])("of %s", async (_, provider, user) => {
    const { symbols } = await reportOnEdits({ "A.kt": provider, "B.kt": user });
    expect(symbols.flatMap(({ callers }) => callers.map(({ name }) => name))).toContain("f");
  });
});

test("an operator may be what a library's value uses, but not a number", async () => {
  const { symbols } = await reportOnEdits({
    "A.kt": "package p\nimport lib.Size\noperator fun Size.times(b: Int) = «1¦2»",
    "B.kt": "package p\nimport lib.measure\nfun f() = measure() * 2\nfun g(a: Int) = a * 2",
  });
  expect(symbols).toMatchObject([{ callers: [], possibleCallers: 1 }]);
});

describe("a lost guard", () => {
  const ktor = (routes) => `import io.ktor.server.routing.*\nfun Application.app() = routing {\n${routes}\n}`;
  const spring = (onClass, onMethod) =>
    `package p\nimport org.springframework.web.bind.annotation.*\n${onClass}\n@RestController\nclass A(private val b: B) {\n${onMethod}\n@DeleteMapping("/a")\nsuspend fun drop() = b.clear()\n}`;
  const saved = [(text) => text, (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`];
  test.each([
    ["on a class", spring(`«@PreAuthorize("hasRole('A')")¦»`, "")],
    ["on a method", spring("", '«@Secured("A", "B")¦»')],
    ["in brackets", spring("", `«@[Timed PreAuthorize("hasRole('A')")]¦@Timed»`)],
    [
      "around a route that moves out",
      ktor('authenticate {\nget("/a") { a() }\n«delete("/b") { b() }\n}¦}\ndelete("/b") { b() }»'),
    ],
    [
      "around a function of routes",
      `${ktor("«authenticate { loans() }¦loans()»")}\nfun Route.loans() {\ndelete("/b") { b() }\n}`,
    ],
    ["that becomes optional", ktor('authenticate("jwt"«¦, optional = true») {\ndelete("/b") { b() }\n}')],
  ])("%s", async (_, text) => {
    for (const save of saved) {
      const { findings } = await reportOnEdits({ "A.kt": save(text) });
      expect(findings.map(({ check }) => check)).toContain("guard-removed");
    }
  });
});

describe("CRLF and a BOM", () => {
  const text = '@file:JvmName("U")\npackage p\n\nimport q.R\n\nval a = """\n  b\n"""\nfun c(d: Int) =\n  d\n    .e()\n';
  const windows = (code) => `\uFEFF${code.replaceAll("\n", "\r\n")}`;
  test("are no change", async () => {
    expect(await modifiedBy({ "A.kt": `«${text}¦${windows(text)}»` })).toBe("");
  });
  test("hide no break", async () => {
    const files = {
      "A.kt": windows(text.replace("Int", "Int«¦, f: Int»")),
      "B.kt": windows("package p\nval g = c(1)"),
      "J.java": "class J { int c = p.U.c(1); }",
    };
    expect(brokenIn(await reportOnEdits(files))).toEqual(["B.kt:2", "J.java:1"]);
  });
});
