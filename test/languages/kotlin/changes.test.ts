import { describe, expect, test, vi } from "vitest";
import { kotlin } from "../../../src/languages/kotlin/language.js";
import { modifiedBy, reportOnEdits, swap } from "../../support/edits.js";
import { brokenIn, changesIn, reportOn } from "../../support/report.js";

const TAX = "src/main/kotlin/shop/money/Tax.kt";
const CART = "src/main/kotlin/shop/web/Cart.kt";
const TILL = "src/main/java/shop/web/Till.java";

const tax = `package shop.money

class Tax(val rate: Int) {
  fun round(cents: Long, step: Int = 5): Long = cents - cents % step

  override fun toString() = "tax"
}

fun Tax.on(net: Long): Long = net * rate / 100
`;

const cart = `package shop.web

import shop.money.Tax
import shop.money.on

@RestController
class Cart {
  @GetMapping("/total")
  fun total(tax: Tax): Long {
    val gross = tax.on(100)
    log(tax.toString())
    return tax.round(gross, step = 2)
  }
}
`;

const till = `package shop.web;
import shop.money.*;
class Till {
  long ring(Tax tax) {
    tax.getRate();
    return TaxKt.on(tax, 1);
  }
}
`;

const shop = { [TAX]: tax, [CART]: cart, [TILL]: till };
const without = (start) => tax.replace(new RegExp(`${start}.*\\n`), "");
const checksIn = ({ findings }) => findings.map(({ check }) => check);

describe("changed symbols", () => {
  test("an edit reaches callers in both languages, and their route", async () => {
    const report = await reportOn(shop, { [TAX]: tax.replace("/ 100", "/ 101") });
    expect(changesIn(report)).toEqual({ [`${TAX}#Tax.on`]: "modified" });
    expect(report.symbols[0].callers.map(({ name }) => name)).toEqual(expect.arrayContaining(["ring", "total"]));
    expect(report.symbols[0].routes).toEqual(["GET /total"]);
  });

  test("an added and a removed method leave their class alone", async () => {
    const report = await reportOn(shop, { [TAX]: tax.replace(/override fun.*/, "fun log(text: String) {}") });
    expect(changesIn(report)).toEqual({ [`${TAX}#Tax.toString`]: "removed", [`${TAX}#Tax.log`]: "added" });
    expect(brokenIn(report)).toEqual([]);
  });

  test("a rename that every caller follows scores nothing", async () => {
    const rename = (text) => text.replace("round", "trim");
    const report = await reportOn(shop, { [TAX]: rename(tax), [CART]: rename(cart) });
    expect(changesIn(report)).toEqual({ [`${TAX}#Tax.trim`]: "renamed", [`${CART}#Cart.total`]: "cosmetic" });
    expect(report.score).toBe(0);
  });

  test("a file moves to another package with its imports", async () => {
    const move = (text) => text.replaceAll("money", "billing");
    const edits = { [TAX]: null, [move(TAX)]: move(tax), [CART]: move(cart), [TILL]: move(till) };
    const report = await reportOn(shop, edits);
    expect(changesIn(report)[`${move(TAX)}#Tax`]).toBe("moved");
    expect(Object.values(changesIn(report))).not.toContain("modified");
    expect(report).toMatchObject({ score: 0, level: "low" });
  });

  test("calling a value runs its `invoke`", async () => {
    const { symbols } = await reportOnEdits({
      "Load.kt": "class Load {\n  operator fun invoke() = «1¦2»\n}",
      "Screen.kt": "fun show(load: Load) = load()",
    });
    expect(symbols[0].callers.map(({ name }) => name)).toContain("show");
  });

  test.each([
    ["an extension from another library", "import «a¦b».slug\nfun f(s: String) = s.slug()", "f"],
    ["an operator from another library", "import «a¦b».plus\nfun f(s: S) = s + s", "A.kt f"],
    ["initialisers that change places", swap("val a = start()", "val b = stop()"), "a b"],
    ["functions that change places", swap("fun a() = 1", "fun b() = 2"), ""],
  ])("%s", async (_, text, modified) => {
    expect(await modifiedBy({ "A.kt": text })).toBe(modified);
  });
});

describe("broken callers", () => {
  test.each([
    ["a removed method", { [TAX]: without("fun round") }, [`${CART}:12`]],
    ["a renamed parameter", { [TAX]: tax.replaceAll("step", "unit") }, [`${CART}:12`]],
    ["a removed extension", { [TAX]: without("fun Tax.on") }, [`${TILL}:6`, `${CART}:4`]],
    ["a new parameter", { [TAX]: tax.replace("net: Long", "net: Long, b: Int") }, [`${TILL}:6`, `${CART}:10`]],
    ["a property made private", { [TAX]: tax.replace("val rate", "rate").replace("* rate", "") }, [`${TILL}:5`]],
    ["a renamed file", { [TAX]: null, [TAX.replace("Tax", "Rates")]: tax }, [`${TILL}:6`]],
  ])("%s breaks its callers", async (_, edits, lines) => {
    expect(brokenIn(await reportOn(shop, edits))).toEqual(lines);
  });

  test.each([
    ["a new parameter with a default", tax.replace("= 5", "= 5, up: Boolean = true")],
    ["a method left to a delegate", without("fun round").replace("Int) {", "Int) : Rounds by Bank() {")],
    ["a method that the grammar loses", tax.replace("  fun round", "  }\n  ?? fun round")],
  ])("%s breaks nothing", async (_, edited) => {
    expect(brokenIn(await reportOn(shop, { [TAX]: edited }))).toEqual([]);
  });

  test.each([
    ["a method that becomes an extension", "class A {\n«fun b() = 1\n}¦}\nfun A.b() = 1»", "fun f(a: A) = a.b()"],
    [
      "a method left to the standard library",
      "class A {\n«fun let(f: (A) -> Int) = 1¦»\n}",
      "fun f(a: A) = a.let { 1 }",
    ],
    ["a name that a library's lambda may have", "«fun b() = 1¦»", "fun f() = library { b() }"],
    [
      "a default that an override inherits",
      "interface I {\nfun b(«¦c: Int = 1»)\n}\nclass A : I {\noverride fun b(«¦c: Int») {}\n}",
      "fun f(a: A) = a.b()",
    ],
    ["a default before a trailing lambda", "fun b(«¦c: Int = 1, »d: () -> Unit) {}", "fun f() = b { }"],
    ["a constructor that gives way to a function", "class A«(b: Int)¦\nfun A(b: Int) = A()»", "fun f() = A(1)"],
    ["variable arguments passed by name", "fun b(vararg c: Int) {}", "fun f() = b(«¦c = intArrayOf(1)»)"],
    ["a library's namesake of a method", "", "import lib.*\nclass A {\nfun delay() {}\nfun f() = «1¦delay(1)»\n}"],
    ["an import that hides the package's class", "class Proxy", "import java.net.Proxy\nfun f() = «1¦Proxy.of()»"],
    [
      "a library in the project's own namespace",
      "package org.shop.app",
      "import org.shop.lib.log\nfun f() = «later { log() }¦log()»",
    ],
    ["a demand on a sealed class", "interface I {\n«¦fun b()»\n}", "sealed class S : I"],
  ])("%s breaks nothing", async (_, provider, user) => {
    expect(brokenIn(await reportOnEdits({ "A.kt": provider, "B.kt": user }))).toEqual([]);
  });

  test("a class ported from Java breaks nothing", async () => {
    const before = {
      "User.java":
        'public class User { public String getName() { return ""; } public static User of() { return null; } }',
      "Page.java": "class Page { String title() { return User.of().getName(); } }",
      "View.kt": "fun title() = User.of().name",
    };
    const ported = 'class User(val name: String) {\n  companion object {\n    @JvmStatic fun of() = User("")\n  }\n}';
    expect(brokenIn(await reportOn(before, { "User.java": null, "User.kt": ported }))).toEqual([]);
  });

  test("Java may skip a default under @JvmOverloads", async () => {
    const report = await reportOnEdits({
      "Pen.kt": "class Pen @JvmOverloads constructor(«¦size: Int = 1, »ink: String)",
      "Desk.java": 'class Desk { Pen pen = new Pen("red"); }',
    });
    expect(brokenIn(report)).toEqual([]);
  });

  test("a Java getter that goes breaks the property's readers", async () => {
    const report = await reportOnEdits({
      "User.java": "public class User { private String name; «public String getName() { return name; }¦» }",
      "View.kt": "fun title(user: User) = user.name",
    });
    expect(brokenIn(report)).toEqual(["View.kt:1"]);
  });

  test("a new abstract member breaks the classes that lack it", async () => {
    const report = await reportOnEdits({
      "I.kt": "interface I {\n  «¦val b: Int»\n}",
      "A.kt": "class A : I\nclass B(«¦override val b: Int») : I",
    });
    expect(brokenIn(report)).toEqual(["A.kt:1"]);
  });
});

describe("checks", () => {
  const controller = (guard, body = "") => ({
    "Loans.kt": `@RestController\nclass Loans {\n  ${guard}\n  @DeleteMapping("/loans")\n  fun drop(user: User) {\n${body}\n    loans.clear()\n  }\n}`,
  });
  const ktor = (routes) => ({
    "App.kt": `import io.ktor.server.routing.*\nfun Application.app() = routing {\n${routes}\n}`,
  });
  const dto = (fields) => ({
    "Api.kt": `data class Loan(${fields})\n@RestController\nclass Api {\n  @GetMapping("/loan")\n  fun loan(): Loan = load()\n}`,
  });

  test.each([
    ["guard-removed", controller(`«@PreAuthorize("hasRole('ADMIN')")¦»`)],
    ["guard-removed", controller("", "«if (!user.isAdmin) throw ResponseStatusException(HttpStatus.FORBIDDEN)¦»")],
    ["guard-removed", controller("", "«val me = session.user ?: throw UnauthorizedException()¦»")],
    ["guard-removed", ktor('«authenticate("jwt") {¦»\ndelete("/loans") { loans.clear() }\n«}¦»')],
    ["api-contract", ktor('get("/a") { a() }\n«get("/loans") { loans.all() }¦»')],
    ["api-contract", dto("val id: Long«, val title: String¦»")],
    [
      "tests-weakened",
      { "src/test/kotlin/A.kt": "class A {\n«¦@Disabled»\n@Test\nfun `adds up`() = assertEquals(2, sum())\n}" },
    ],
    [
      "migration",
      {
        "src/main/kotlin/db/migration/V«1¦2»__Tidy.kt":
          'fun migrate(db: Db) { db.execute("«SELECT 1¦DROP TABLE loans»") }',
      },
    ],
    [
      "export-withdrawn",
      { "build.gradle.kts": "plugins { `maven-publish` }", [TAX]: "package shop.money\n«¦internal »fun a() = 1" },
    ],
  ])("%s sees Kotlin (%#)", async (check, files) => {
    expect(checksIn(await reportOnEdits(files))).toContain(check);
  });
});

test.each([
  ["app/src/androidTest/java/Robot.kt", true],
  ["core/src/commonTest/kotlin/Fakes.kt", true],
  ["core/src/testFixtures/kotlin/Fakes.kt", true],
  ["CartTest.kt", true],
  ["core/src/commonMain/kotlin/LoadTest.kt", false],
  ["src/main/kotlin/OrderSpec.kt", false],
])("%s is a test: %s", (path, isTest) => {
  expect(kotlin.isTest(path)).toBe(isTest);
});

test("a Java project with a Kotlin build script does not load Kotlin", async () => {
  const load = vi.spyOn(kotlin, "load");
  const report = await reportOnEdits({
    "build.gradle.kts": 'dependencies {\n  implementation("org.shop:core:«1¦2».0")\n}',
    "A.java": "class A { int b() { return «1¦2»; } }",
  });
  expect(load).not.toHaveBeenCalled();
  expect(checksIn(report)).toContain("dependency");
  load.mockRestore();
});
