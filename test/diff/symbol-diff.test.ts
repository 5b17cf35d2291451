import { describe, expect, test } from "vitest";
import { brokenIn, changesIn, reportOn, symbolIn } from "../support/report.js";

const CART = `export class Cart {
  items: number[] = [];

  /** Adds one price. */
  add(price: number) {
    this.items.push(price);
  }

  total() {
    return this.items.reduce((sum, price) => sum + price, 0);
  }
}
`;

const DISCOUNT = `export function discount(price: number, percent: number) {
  const bounded = Math.min(100, Math.max(0, percent));
  const saved = Math.round((price * bounded) / 100);
  return price - saved;
}
`;

const user = (name: string, from = "./price") =>
  `import { ${name} } from "${from}";\nexport function checkout() {\n  return ${name}(100, 5);\n}\n`;

describe("edits", () => {
  test("one line of a method marks that method, not its class or file", async () => {
    const report = await reportOn({ "cart.ts": CART }, { "cart.ts": CART.replace("sum + price", "sum - price") });
    expect(changesIn(report)).toEqual({ "cart.ts#Cart.total": "modified" });
    expect(report.symbols[0]).toMatchObject({ signatureChanged: false, changedLines: { start: 10, end: 10 } });
  });

  test("a new method leaves its class unmarked, and a new field marks it", async () => {
    const method = await reportOn(
      { "cart.ts": CART },
      { "cart.ts": CART.replace("  total()", "  clear() {}\n\n  total()") },
    );
    expect(changesIn(method)).toEqual({ "cart.ts#Cart.clear": "added" });
    const field = await reportOn(
      { "cart.ts": CART },
      { "cart.ts": CART.replace("  items:", "  open = true;\n  items:") },
    );
    expect(changesIn(field)).toEqual({ "cart.ts#Cart": "modified" });
  });

  test("a comment above a method is cosmetic for that method", async () => {
    const report = await reportOn({ "cart.ts": CART }, { "cart.ts": CART.replace("one price", "a price in cents") });
    expect(changesIn(report)).toEqual({ "cart.ts#Cart.add": "cosmetic" });
    expect(report.score).toBe(0);
  });

  test.each([
    ["line endings", Buffer.from(CART.replaceAll("\n", "\r\n"))],
    ["a byte-order mark", Buffer.from(`\uFEFF${CART}`)],
    ["UTF-16", Buffer.from(`\uFEFF${CART}`, "utf16le")],
  ])("saving with %s is cosmetic", async (_, bytes) => {
    const report = await reportOn({ "cart.ts": CART }, { "cart.ts": bytes });
    expect(changesIn(report)).toEqual({ "cart.ts#<module>": "cosmetic" });
    expect(report).toMatchObject({ score: 0, level: "low" });
  });

  test("a new parameter is a change of signature", async () => {
    const report = await reportOn(
      { "price.ts": DISCOUNT },
      { "price.ts": DISCOUNT.replace("number)", "number, cap = 9)") },
    );
    expect(symbolIn(report, "price.ts#discount").signatureChanged).toBe(true);
  });

  test("top-level statements are the module's", async () => {
    const report = await reportOn({ "main.ts": "console.log(1);\n" }, { "main.ts": "console.log(2);\n" });
    expect(changesIn(report)).toEqual({ "main.ts#<module>": "modified" });
  });
});

describe("renames and moves", () => {
  test("a function moved to another file is one moved symbol", async () => {
    const keep = "export const VAT = 20;\n";
    const report = await reportOn(
      { "price.ts": keep + DISCOUNT, "offers.ts": "export const OFFERS = [];\n", "shop.ts": user("discount") },
      {
        "price.ts": keep,
        "offers.ts": `export const OFFERS = [];\n${DISCOUNT}`,
        "shop.ts": user("discount", "./offers"),
      },
    );
    expect(report.symbols.filter(({ change }) => change !== "cosmetic")).toMatchObject([
      { id: "offers.ts#discount", previousId: "price.ts#discount", change: "moved", score: 0 },
    ]);
    expect(report.level).toBe("low");
  });

  test("moved and edited at once is modified, with its previous id", async () => {
    const report = await reportOn(
      { "price.ts": `export const VAT = 20;\n${DISCOUNT}`, "offers.ts": "export const OFFERS = [];\n" },
      {
        "price.ts": "export const VAT = 20;\n",
        "offers.ts": `export const OFFERS = [];\n${DISCOUNT.replace("round", "floor")}`,
      },
    );
    expect(report.symbols).toMatchObject([
      { id: "offers.ts#discount", previousId: "price.ts#discount", change: "modified" },
    ]);
  });

  test("a complete rename across forty files is low risk", async () => {
    const project = (name: string) => ({
      "price.ts": DISCOUNT.replace("discount", name),
      ...Object.fromEntries(Array.from({ length: 40 }, (_, n) => [`shop${n}.ts`, user(name)])),
    });
    const report = await reportOn(project("discount"), project("rebate"));
    expect(report).toMatchObject({ score: 0, level: "low", escalations: [] });
    expect(report.symbols.filter(({ change }) => change !== "cosmetic")).toMatchObject([
      { id: "price.ts#rebate", previousId: "price.ts#discount", change: "renamed" },
    ]);
  });

  test("a rename that one file did not follow names that file's lines", async () => {
    const report = await reportOn(
      { "price.ts": DISCOUNT, "a.ts": user("discount"), "b.ts": user("discount") },
      { "price.ts": DISCOUNT.replace("discount", "rebate"), "a.ts": user("rebate") },
    );
    expect(brokenIn(report)).toEqual(["b.ts:1", "b.ts:3"]);
    expect(report.level).toBe("high");
    expect(symbolIn(report, "price.ts#rebate").points.blastRadius).toBe(10);
  });

  test("a renamed class is one symbol, without its methods", async () => {
    const cart = `${CART}export const cart = new Cart();\n`;
    const report = await reportOn({ "cart.ts": cart }, { "cart.ts": cart.replaceAll("Cart", "Basket") });
    expect(changesIn(report)).toEqual({ "cart.ts#Basket": "renamed", "cart.ts#cart": "cosmetic" });
  });

  test("references through a module's name follow a move", async () => {
    const caller = (module: string) => `import ${module}\n\ndef run():\n    return ${module}.clean(" a ")\n`;
    const clean = "def clean(text):\n    return text.strip().lower()\n";
    const report = await reportOn(
      { "tools.py": `LIMIT = 1\n${clean}`, "text.py": "WIDTH = 2\n", "job.py": caller("tools") },
      { "tools.py": "LIMIT = 1\n", "text.py": `WIDTH = 2\n${clean}`, "job.py": caller("text") },
    );
    expect(changesIn(report)).toEqual({ "text.py#clean": "moved", "job.py#run": "cosmetic" });
  });
});

describe("imports", () => {
  const two = `import { discount } from "./price";\nexport const a = () => discount(1, 2);\nexport const b = () => 2;\n`;

  test("an import edit marks only the symbols whose names now mean something else", async () => {
    const other = "export const discount = (a: number, b: number) => a - b;\n";
    const report = await reportOn(
      { "price.ts": DISCOUNT, "other.ts": other, "shop.ts": two },
      { "shop.ts": two.replace("./price", "./other") },
    );
    expect(changesIn(report)).toEqual({ "shop.ts#a": "modified" });
  });

  test("reaching the same function through a barrel changes nothing", async () => {
    const report = await reportOn(
      { "price.ts": DISCOUNT, "index.ts": 'export * from "./price";\n', "shop.ts": two },
      { "shop.ts": two.replace("./price", "./index") },
    );
    expect(changesIn(report)).toEqual({ "shop.ts#<module>": "cosmetic" });
  });

  test("another package behind the same name is a change", async () => {
    const source = 'import { parse } from "yaml";\nexport const read = (text: string) => parse(text);\n';
    const report = await reportOn({ "read.ts": source }, { "read.ts": source.replace("yaml", "json5") });
    expect(changesIn(report)).toEqual({ "read.ts#read": "modified" });
  });

  test("a barrel that now leads elsewhere is scored on the callers of that name", async () => {
    const barrel = 'export { discount } from "./price";\n';
    const report = await reportOn(
      { "price.ts": DISCOUNT, "new.ts": DISCOUNT, "index.ts": barrel, "shop.ts": user("discount", "./index") },
      { "index.ts": barrel.replace("./price", "./new") },
    );
    expect(report.symbols).toMatchObject([
      { id: "index.ts#<module>", change: "modified", callers: [{ id: "shop.ts#checkout" }] },
    ]);
  });
});

describe("a file that cannot be parsed", () => {
  const pair = "export function a() {\n  return 1;\n}\nexport function b() {\n  return 2;\n}\n";
  const conflicted = pair.replace("  return 2;", "<<<<<<< ours\n  return 3;\n=======\n  return 4;\n>>>>>>> theirs");
  const caller = 'import { b } from "./pair";\nexport const c = () => b();\n';

  test("marks the base symbols that the edit touches, and is never low", async () => {
    const report = await reportOn({ "pair.ts": pair, "use.ts": caller }, { "pair.ts": conflicted });
    expect(changesIn(report)).toEqual({ "pair.ts#b": "modified" });
    expect(report.symbols[0]).toMatchObject({
      unknown: ["blastRadius"],
      callers: [{ id: "use.ts#c" }],
      brokenCallers: [],
    });
    expect(report).toMatchObject({
      level: "medium",
      notices: expect.arrayContaining([expect.objectContaining({ code: "not-parsed" })]),
    });
  });

  test("is not taken for new code once it is repaired", async () => {
    const report = await reportOn({ "pair.ts": conflicted, "use.ts": caller }, { "pair.ts": pair });
    expect(changesIn(report)).toEqual({ "pair.ts#b": "modified" });
  });

  test.each([
    ["binary data", Buffer.from([0x47, 0, 0, 0, 0, 0, 1, 2, 255, 0])],
    ["ten thousand nested brackets", `export const x = ${"[".repeat(10_000)}${"]".repeat(10_000)};\n`],
    ["a minified bundle", `${"var a=1;".repeat(10_000)}\n`],
    ["six megabytes", "// padding\n".repeat(600_000)],
  ])("%s is one file symbol whose callers are unknown", async (_, contents) => {
    const report = await reportOn({ "pair.ts": pair }, { "odd.ts": contents });
    expect(report.symbols).toMatchObject([{ kind: "file", file: "odd.ts", change: "added", unknown: ["blastRadius"] }]);
    expect(report.level).toBe("medium");
    expect(report.notices).toContainEqual(expect.objectContaining({ code: "not-parsed", file: "odd.ts" }));
  });

  test("invalid UTF-8 in a comment hides nothing", async () => {
    const edited = Buffer.concat([Buffer.from("// caf\xe9\n", "latin1"), Buffer.from(pair.replace("2", "3"))]);
    expect(changesIn(await reportOn({ "pair.ts": pair }, { "pair.ts": edited }))).toMatchObject({
      "pair.ts#b": "modified",
    });
  });
});

describe("what only looks harmless", () => {
  test("a rename does not excuse the same swap of words elsewhere", async () => {
    const files = (name: string) => ({
      "a.ts": `export function ${name}(a: number) {\n  return a;\n}\n`,
      "b.ts": `export const clamp = (a: number) => Math.${name}(a, 1);\n`,
      "c.py": `import requests\n\ndef ${name}(a):\n    return a\n\ndef get():\n    return requests.get("u", ${name}=False)\n`,
    });
    expect(changesIn(await reportOn(files("min"), files("max")))).toEqual({
      "a.ts#max": "modified",
      "b.ts#clamp": "modified",
      "c.py#max": "modified",
      "c.py#get": "modified",
    });
  });

  const classes = (base: string, call: string, override: string) => ({
    "a.py": `class Base:\n    def ${base}(self):\n        return True\n\n    def run(self):\n        return self.${call}()\n\nclass Strict(Base):\n    def ${override}(self):\n        return False\n`,
    "b.py": `def go(item):\n    return item.${call}()\n`,
  });

  test.each([
    ["the override alone", classes("check", "check", "verify"), 10],
    ["all but the override", classes("verify", "verify", "check"), 10],
    ["all but a call on an unknown receiver", { "a.py": classes("verify", "verify", "verify")["a.py"] }, 10],
    ["every use", classes("verify", "verify", "verify"), 0],
  ])("renaming a method in %s scores as it should", async (_, edits, score) => {
    const report = await reportOn(classes("check", "check", "check"), edits);
    expect(report.score).toBe(score);
    expect(Object.values(changesIn(report))).not.toContain("modified");
  });

  test("a method that the language calls by name is modified by a rename", async () => {
    const file = (name: string) => ({
      "a.py": `class Money:\n    def ${name}(self, other):\n        return self.a < other.a\n`,
    });
    expect(changesIn(await reportOn(file("__lt__"), file("__gt__")))).toEqual({ "a.py#Money.__gt__": "modified" });
  });

  test("a route that moves above its middleware is modified", async () => {
    const [guard, route] = ["app.use(auth);\n", 'app.get("/admin", (req, res) => res.end());\n'];
    expect(changesIn(await reportOn({ "app.js": guard + route }, { "app.js": route + guard }))).toEqual({
      "app.js#GET /admin": "modified",
    });
  });
});
