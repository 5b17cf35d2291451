import { describe, expect, test } from "vitest";
import { csharp } from "../../../src/languages/csharp/language.js";
import { brokenIn, changesIn, reportOn, symbolIn } from "../../support/report.js";

const PRICE = "Core/Price.cs";
const CHECKOUT = "Web/CheckoutController.cs";

const price = `namespace Shop.Money;

public class Price : IDisposable
{
    public const int Step = 5;
    public long Cents { get; init; }
    public long Round(bool up) => Cents - Cents % Step;
    public long Round() => Round(false);
    public override string ToString() => "price";
}
`;

const checkout = `using Shop.Money;

namespace Shop.Web;

[Route("[controller]")]
public class CheckoutController : ControllerBase
{
    [HttpPost("pay")]
    public long Pay(Price price)
    {
        Log(price.Cents, price.ToString());
        return price.Round(up: true);
    }
}
`;

const shop = { [PRICE]: price, [CHECKOUT]: checkout };

const editPrice = (from, to = "") => ({ [PRICE]: price.replace(from, to) });

describe("changed symbols", () => {
  test("a constant reaches the route behind the method that reads it", async () => {
    const report = await reportOn(shop, editPrice("= 5", "= 10"));
    expect(changesIn(report)).toEqual({ [`${PRICE}#Price.Step`]: "modified" });
    expect(report.symbols[0].routes).toEqual(["POST /Checkout/pay"]);
  });

  test("a property is a symbol of its own", async () => {
    const report = await reportOn(shop, editPrice(/public long Round\(\).*/, "public string Currency { get; }"));
    expect(changesIn(report)).toEqual({ [`${PRICE}#Price.Round()`]: "removed", [`${PRICE}#Price.Currency`]: "added" });
    expect(brokenIn(report)).toEqual([]);
  });

  test("a rename that every caller follows scores nothing", async () => {
    const report = await reportOn(shop, {
      ...editPrice(/Step/g, "Unit"),
    });
    expect(symbolIn(report, `${PRICE}#Price.Unit`).change).toBe("renamed");
    expect(report.score).toBe(0);
  });

  test("a method moves to another part of its class", async () => {
    const method = /.*bool up.*\n/.exec(price)[0];
    const report = await reportOn(
      { ...shop, ...editPrice("class", "partial class") },
      {
        [PRICE]: price.replace("class", "partial class").replace(method, ""),
        "Core/Rounding.cs": `namespace Shop.Money;\n\npublic partial class Price\n{\n${method}}\n`,
      },
    );
    expect(symbolIn(report, "Core/Rounding.cs#Price.Round").change).toBe("moved");
    expect(brokenIn(report)).toEqual([]);
  });
});

describe("broken callers", () => {
  const inCheckout = (...lines) => lines.map((line) => `${CHECKOUT}:${line}`).sort();

  test.each([
    ["a removed property", editPrice(/.*long Cents.*/), [`${PRICE}:7`, ...inCheckout(11)]],
    ["a removed overload", editPrice(/.*bool up.*/), [`${PRICE}:8`, ...inCheckout(12)]],
    ["a renamed parameter", editPrice("bool up", "bool upward"), inCheckout(12)],
    ["a property made private", editPrice("public long Cents", "long Cents"), inCheckout(11)],
    ["a class in a new namespace", editPrice("Shop.Money", "Shop.Billing"), inCheckout(9)],
  ])("%s breaks its callers", async (_, edits, places) => {
    expect(brokenIn(await reportOn(shop, edits))).toEqual(places);
  });

  test.each([
    ["a dropped override of object's", editPrice(/.*ToString.*/)],
    ["a new optional parameter", editPrice("bool up", "bool up, int step = 5")],
    ["a using made global", { [CHECKOUT]: checkout.replace(/.*/, ""), "Usings.cs": "global using Shop.Money;\n" }],
    [
      "a property left to a source generator",
      {
        [PRICE]: price
          .replace("class", "partial class")
          .replace(/public long Cents.*/, "[ObservableProperty] long cents;"),
      },
    ],
  ])("%s breaks nothing", async (_, edits) => {
    expect(brokenIn(await reportOn(shop, edits))).toEqual([]);
  });
});

describe("formatting", () => {
  const kindsOf = async (before, after) => {
    const report = await reportOn({ "A.cs": before }, { "A.cs": after });
    return [...new Set(Object.values(changesIn(report)))];
  };
  const inMethod = (code) => `class A { void F() {\n${code}\n} }`;

  test.each([
    [
      "using B; using A; namespace N { class A { } }",
      "using A;\nusing B;\nnamespace N;\n/// <summary/>\nclass A\n{\n}",
    ],
    ["class A { [B][C] static public int X; }", "class A {\n#region r\n[B, C]\npublic static int X;\n#endregion\n}"],
    [inMethod("if (a) G((b * c) + d);"), inMethod("if (a)\n{\n  G(b * c + d);\n}")],
    [inMethod("G(new B { X = 1 });"), inMethod("G(new B\n{\n  X = 1,\n});")],
  ])("%j to %j is cosmetic", async (before, after) => {
    expect(await kindsOf(before, after)).toEqual(["cosmetic"]);
  });

  test.each([
    [inMethod("#if DEBUG\nG();\n#endif"), inMethod("#if TRACE\nG();\n#endif")],
    [inMethod("#if A\nif (a) {\n#else\nif (b) {\n#endif\n}"), inMethod("#if A\nif (a) {\n#else\nif (c) {\n#endif\n}")],
    [inMethod('G($"{a:F1}");'), inMethod('G($"{a:F2}");')],
    [inMethod('G($"{a} b");'), inMethod('G($"{a}  b");')],
    [inMethod("int[,] a;"), inMethod("int[] a;")],
  ])("%j to %j is a change", async (before, after) => {
    expect(await kindsOf(before, after)).toEqual(["modified"]);
  });
});

test("only a packed project's public type is an export to withdraw", async () => {
  const levelWith = async (setting) => {
    const project = { "Core/Core.csproj": `<Project>${setting}</Project>`, "Core/Kept.cs": "class Kept { }" };
    return (await reportOn({ ...project, [PRICE]: price }, { [PRICE]: null })).level;
  };
  expect(await levelWith("<PackageId>Shop.Core</PackageId>")).toBe("medium");
  expect(await levelWith("<IsPackable>false</IsPackable>")).toBe("low");
});

test("tests are told by their project", () => {
  const tests = ["Shop.Tests/Setup.cs", "src/Shop.UnitTests/A.cs", "Shop.Tests.Integration/A.cs", "Shop/PriceTests.cs"];
  const sources = ["Shop.Contests/Entry.cs", "Shop/AbTest.cs", "Shop.Testimonials/A.cs"];
  expect([...tests, ...sources].filter(csharp.isTest)).toEqual(tests);
});
