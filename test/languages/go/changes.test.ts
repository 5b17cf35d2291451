import { describe, expect, test } from "vitest";
import { brokenIn, changesIn, reportOn, symbolIn } from "../../support/report.js";

const TAX = "package tax\n\nfunc Add(price int) int { return price + rate() }\n";
const RATE = "package tax\n\nfunc rate() int { return 20 }\n";
const CART = `package cart

import "example.com/shop/tax"

type Cart struct{ price int }

func (c *Cart) Total() int { return tax.Add(c.price) }
`;
const SHOP = {
  "go.mod": "module example.com/shop\n",
  "cmd/shop/main.go": "package main\n\nfunc main() {}\n",
  "tax/tax.go": TAX,
  "tax/rate.go": RATE,
  "cart/cart.go": CART,
};

describe("changed symbols", () => {
  test("an edit reaches callers through an interface, with their routes and tests", async () => {
    const web = `package web

type Priced interface{ Total() int }

func Show(item Priced) { item.Total() }

func Register(mux Mux) { mux.HandleFunc("GET /total", Show) }
`;
    const before = { ...SHOP, "web/web.go": web, "tax/tax_test.go": "package tax\n\nfunc TestAdd() { Add(1) }\n" };
    const report = await reportOn(before, { "tax/rate.go": RATE.replace("20", "25") });
    const rate = symbolIn(report, "tax/rate.go#rate");
    expect(changesIn(report)).toEqual({ [rate.id]: "modified" });
    expect(rate.callers.map(({ name }) => name)).toEqual(["Add", "Total", "Show", "GET /total"]);
    expect(rate).toMatchObject({ routes: ["GET /total"], tests: ["tax/tax_test.go"] });
  });

  test("a constant put among iota constants changes those after it", async () => {
    const states = "package tax\n\nconst (\n\tOpen = iota\n\tPaid\n\tSent\n)\n";
    const report = await reportOn({ "state.go": states }, { "state.go": states.replace("\tSent", "\tPacked\n\tSent") });
    expect(changesIn(report)).toEqual({ "state.go#Packed": "added", "state.go#Sent": "modified" });
  });

  test("a directive belongs to the declaration below it, and a build constraint to the file", async () => {
    const page = "//go:build linux\n\npackage web\n\n//go:embed a.html\nvar page string\n";
    const report = await reportOn(
      { "web.go": page },
      { "web.go": page.replace("a.html", "b.html").replace("linux", "unix") },
    );
    expect(changesIn(report)).toEqual({ "web.go#page": "modified", "web.go#<module>": "modified" });
  });

  test("a complete rename, and a move within the package, score nothing", async () => {
    const renamed = (text) => text.replaceAll("Add", "Apply");
    const edits = {
      "tax/tax.go": `${renamed(TAX)}\nfunc rate() int { return 20 }\n`,
      "tax/rate.go": "package tax\n",
      "cart/cart.go": renamed(CART),
    };
    const report = await reportOn(SHOP, edits);
    expect(changesIn(report)).toMatchObject({
      "tax/tax.go#Apply": "renamed",
      "tax/tax.go#rate": "moved",
      "cart/cart.go#Cart.Total": "cosmetic",
    });
    expect(report.score).toBe(0);
  });
});

describe("broken callers", () => {
  test.each([
    ["a removed function of the same package", { "tax/rate.go": null }, ["tax/tax.go:3"]],
    ["a function no longer exported", { "tax/tax.go": TAX.replace("Add", "add") }, ["cart/cart.go:7"]],
    ["a deleted package", { "tax/tax.go": null, "tax/rate.go": null }, ["cart/cart.go:3", "cart/cart.go:7"]],
    ["a new parameter", { "tax/tax.go": TAX.replace("price int", "price, zone int") }, ["cart/cart.go:7"]],
    ["a function moved into a test file", { "tax/rate.go": null, "tax/rate_test.go": RATE }, ["tax/tax.go:3"]],
  ])("%s is reported by line", async (_, edits, broken) => {
    expect(brokenIn(await reportOn(SHOP, edits))).toEqual(broken);
  });

  test.each([
    ["a variadic parameter", { "tax/tax.go": TAX.replace("price int", "price int, zones ...int") }],
    ["a function split by platform", { "tax/rate.go": null, "tax/rate_linux.go": RATE, "tax/rate_windows.go": RATE }],
    ["a function that became a variable", { "tax/rate.go": "package tax\n\nvar (\n\tzone, rate = 1, lookUp\n)\n" }],
  ])("%s breaks nothing", async (_, edits) => {
    expect(brokenIn(await reportOn(SHOP, edits))).toEqual([]);
  });

  test.each(["int", "[]string", "func()"])("a method removed from a named %s is reported", async (underlying) => {
    const kept = `package p\n\ntype T ${underlying}\n\nfunc use(t T) { t.Run() }\n`;
    const report = await reportOn({ "t.go": kept, "run.go": "package p\n\nfunc (T) Run() {}\n" }, { "run.go": null });
    expect(brokenIn(report)).toEqual(["t.go:5"]);
  });

  test("a removed export is escalated in a library, but not in its internal packages or in a program", async () => {
    const library = { ...SHOP, "doc.go": "package shop\n", "internal/rate.go": TAX };
    const withoutCart = { "cart/cart.go": "package cart\n" };
    expect((await reportOn(library, withoutCart)).level).toBe("medium");
    expect((await reportOn(library, { "internal/rate.go": "package tax\n" })).level).toBe("low");
    expect((await reportOn(SHOP, withoutCart)).level).toBe("low");
  });
});
