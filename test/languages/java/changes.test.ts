import { describe, expect, test } from "vitest";
import { java } from "../../../src/languages/java/language.js";
import { brokenIn, changesIn, reportOn, symbolIn } from "../../support/report.js";

const TAX = "src/main/java/shop/money/Tax.java";
const CART = "src/main/java/shop/web/Cart.java";

const tax = `package shop.money;

public class Tax {
  public static final int RATE = 20;

  public static long on(long net) {
    return net * RATE / 100;
  }

  public static long on(long net, int rate) {
    return net * rate / 100;
  }

  public long round(long cents) {
    return cents - cents % 5;
  }

  @Override
  public String toString() {
    return "tax";
  }
}
`;

const cart = `package shop.web;

import shop.money.Tax;

@RestController
class Cart {
  @GetMapping("/total")
  long total(Tax tax) {
    long gross = Tax.on(100);
    log(tax.toString());
    return tax.round(gross);
  }
}
`;

const shop = { [TAX]: tax, [CART]: cart };

const withoutMethod = (start) => tax.replace(new RegExp(`  ${start}[^}]*}\\n`), "");

describe("changed symbols", () => {
  test("an edit marks one overload, and reaches its route", async () => {
    const report = await reportOn(shop, { [TAX]: tax.replace("net * RATE", "(net + 1) * RATE") });
    expect(changesIn(report)).toEqual({ [`${TAX}#Tax.on(long)`]: "modified" });
    expect(report.symbols[0].routes).toEqual(["GET /total"]);
  });

  test("a constant reaches the methods that read it", async () => {
    const report = await reportOn(shop, { [TAX]: tax.replace("= 20", "= 21") });
    expect(symbolIn(report, `${TAX}#Tax.RATE`).callers.map(({ name }) => name)).toEqual(
      expect.arrayContaining(["on", "total"]),
    );
  });

  test("an added and a removed method leave their class alone", async () => {
    const edited = withoutMethod("public static long on\\(long net, int").replace(/}\n$/, "  void log() {}\n}\n");
    const report = await reportOn(shop, { [TAX]: edited });
    expect(changesIn(report)).toEqual({ [`${TAX}#Tax.on(long,int)`]: "removed", [`${TAX}#Tax.log`]: "added" });
    expect(brokenIn(report)).toEqual([]);
  });

  test("a rename that every caller follows scores nothing", async () => {
    const rename = (text) => text.replace("round", "trim");
    const report = await reportOn(shop, { [TAX]: rename(tax), [CART]: rename(cart) });
    expect(changesIn(report)).toEqual({ [`${TAX}#Tax.trim`]: "renamed", [`${CART}#Cart.total`]: "cosmetic" });
    expect(report.score).toBe(0);
  });

  test("a class moves to another package with its imports", async () => {
    const move = (text) => text.replace("money", "billing");
    const report = await reportOn(shop, { [TAX]: null, [move(TAX)]: move(tax), [CART]: move(cart) });
    expect(symbolIn(report, `${move(TAX)}#Tax`).change).toBe("moved");
    expect(report).toMatchObject({ score: 0, level: "low" });
  });
});

describe("broken callers", () => {
  test.each([
    ["a removed method", { [TAX]: withoutMethod("public long round") }, [11]],
    ["a removed overload", { [TAX]: withoutMethod("public static long on\\(long net\\)") }, [9]],
    ["a new parameter", { [TAX]: tax.replace("long cents)", "long cents, int step)") }, [11]],
    ["a method made private", { [TAX]: tax.replace("public long round", "private long round") }, [11]],
    ["a class that is no longer public", { [TAX]: tax.replace("public class", "class") }, [3, 8, 9]],
    ["a deleted package", { [TAX]: null }, [3, 8, 9]],
    ["a dropped import", { [CART]: cart.replace("import shop.money.Tax;", "") }, [8, 9]],
  ])("%s breaks its callers", async (_, edits, lines) => {
    expect(brokenIn(await reportOn(shop, edits))).toEqual(lines.map((line) => `${CART}:${line}`).sort());
  });

  test.each([
    ["a dropped override of Object's", { [TAX]: withoutMethod("@Override") }],
    ["new variable arguments", { [TAX]: tax.replace("long cents)", "long cents, int... steps)") }],
    [
      "a method left to a library's base",
      { [TAX]: withoutMethod("public long round").replace("Tax {", "Tax extends Lib {") },
    ],
    ["a class ported to Scala", { [TAX]: null, "src/main/scala/shop/money/Tax.scala": "package shop.money\n" }],
  ])("%s breaks nothing", async (_, edits) => {
    expect(brokenIn(await reportOn(shop, edits))).toEqual([]);
  });

  test("members that Lombok now generates break nothing", async () => {
    const members = "User(String name) {} User() {} String getName() { return name; }";
    const report = await reportOn(
      {
        "Row.java": "class Row { Row() {} }",
        "User.java": `class User extends Row { String name; ${members} }`,
        "Page.java": 'class Page { String title() { return new User("a").getName(); } }',
      },
      { "User.java": "import lombok.*; @Getter @AllArgsConstructor class User extends Row { String name; }" },
    );
    expect(brokenIn(report)).toEqual([]);
  });

  test("a record's new component breaks the calls of its constructor", async () => {
    const report = await reportOn(
      { "Point.java": "record Point(int x) {}", "Plot.java": "class Plot { Point origin() { return new Point(0); } }" },
      { "Point.java": "record Point(int x, int y) {}" },
    );
    expect(brokenIn(report)).toEqual(["Plot.java:1"]);
  });
});

describe("formatting", () => {
  const changeOf = async (before, after) => {
    const report = await reportOn({ "A.java": `class A { ${before} }` }, { "A.java": `class A { ${after} }` });
    return [...new Set(report.symbols.map(({ change }) => change))];
  };

  test.each([
    ["void f() { g(); }", "/** Doc. */\nvoid f() {\n  g(); // why\n}"],
    ['void f() { g("a b", x + "c" + " d"); }', 'void f() { g("a" + " b", x + "c " + "d"); }'],
    ["static public void f() {}", "public static void f() {}"],
    ["int f() { return (a * b) + c; }", "int f() { return a * b + c; }"],
    ["void f() { if (a) g((x) -> x); }", "void f() { if (a) { g(x -> x); } }"],
    ["int[] f() { return new int[] {1, 2}; }", "int[] f() { return new int[] {1, 2,}; }"],
    ['String f() { return """\n a\n """; }', 'String f() { return """\n     a\n     """; }'],
  ])("%j to %j is cosmetic", async (before, after) => {
    expect(await changeOf(before, after)).toEqual(["cosmetic"]);
  });

  test.each([
    ["int f() { return a * (b + c); }", "int f() { return a * b + c; }"],
    ['String f() { return "a" + b + c; }', 'String f() { return "a" + (b + c); }'],
    ["void f() { if (a) g(); h(); }", "void f() { if (a) { g(); h(); } }"],
    ["void f() { for (g(); ; ) {} }", "void f() { for (; ; g()) {} }"],
    ['String f() { return "a b"; }', 'String f() { return "a  b"; }'],
    ['String f() { return """\n a\n """; }', 'String f() { return """\n   a\n """; }'],
  ])("%j to %j is a change", async (before, after) => {
    expect(await changeOf(before, after)).toEqual(["modified"]);
  });
});

test("only a published module's public class is an export to withdraw", async () => {
  const levelWith = async (pom) => (await reportOn({ "pom.xml": pom, [TAX]: tax }, { [TAX]: null })).level;
  expect(await levelWith("<project><artifactId>money</artifactId><distributionManagement></project>")).toBe("medium");
  expect(await levelWith("<project><artifactId>money</artifactId></project>")).toBe("low");
});

test("tests are told by their source set, and elsewhere by their name", () => {
  const tests = [
    "app/src/integrationTest/java/a/Setup.java",
    "src/it/java/Boot.java",
    "lib/TaxTest.java",
    "TaxIT.java",
  ];
  const sources = ["src/main/java/a/LoadTest.java", "lib/Contest.java", "lib/Testimony.java", "lib/AUDIT.java"];
  expect([...tests, ...sources].filter(java.isTest)).toEqual(tests);
});
