import { describe, expect, test } from "vitest";
import { brokenIn, changesIn, reportOn, symbolIn } from "../../support/report.js";

const TAX = "RATE = 0.2\n\n\ndef add_tax(price):\n    return price * (1 + RATE)\n";
const CART = "from .tax import add_tax\n\n\ndef total(price):\n    return add_tax(price)\n";
const SHOP = { "shop/__init__.py": "", "shop/tax.py": TAX, "shop/cart.py": CART };

const ORDER = `class Order:
    def __init__(self, number):
        self.number = number

    def ship(self):
        return self.number
`;

const SUBCLASS = "from base import Base\n\n\nclass Sub(Base):\n    def __init__(self):\n        super().__init__()\n";

const LINE = "@dataclass\nclass Line:\n    item: str\n";
const LINES = { "line.py": LINE, "main.py": "from line import Line\nLine(item='pen')\n" };

describe("changed symbols", () => {
  test("a changed constant reaches the functions that read it, and their tests", async () => {
    const tests = { "shop/tax_test.py": "from shop.tax import add_tax\n\n\ndef test_it():\n    add_tax(1)\n" };
    const report = await reportOn({ ...SHOP, ...tests }, { "shop/tax.py": TAX.replace("0.2", "0.25") });
    const rate = symbolIn(report, "shop/tax.py#RATE");
    expect(changesIn(report)).toEqual({ [rate.id]: "modified" });
    expect(rate.callers.map(({ id }) => id)).toEqual(["shop/tax.py#add_tax", "shop/cart.py#total"]);
    expect(rate.tests).toEqual(["shop/tax_test.py"]);
  });

  test("a method added at the end marks neither its class nor the method before it", async () => {
    const report = await reportOn(
      { "order.py": ORDER },
      { "order.py": `${ORDER}\n    def pay(self):\n        return 1\n` },
    );
    expect(changesIn(report)).toEqual({ "order.py#Order.pay": "added" });
  });

  test("a complete rename is followed through quoted annotations, f-strings and __all__", async () => {
    const use = `from order import Order\n\n__all__ = ["Order"]\n\n\ndef f(o: "list[Order]"):\n    return f"{Order(1)}"\n`;
    const renamed = (text) => text.replaceAll("Order", "Purchase");
    const report = await reportOn(
      { "order.py": ORDER, "use.py": use },
      { "order.py": renamed(ORDER), "use.py": renamed(use) },
    );
    expect(changesIn(report)).toMatchObject({ "order.py#Purchase": "renamed", "use.py#f": "cosmetic" });
    expect(report.score).toBe(0);
  });

  test("a function moved to another file is one symbol", async () => {
    const user = (module: string) => ({ "pay.py": `from shop.${module} import total\n\nDUE = total(1)\n` });
    const report = await reportOn(
      { ...SHOP, ...user("cart") },
      {
        ...user("sums"),
        "shop/cart.py": "",
        "shop/sums.py": `${CART}\n\ndef zero():\n    return 0\n`,
      },
    );
    expect(changesIn(report)).toMatchObject({ "shop/sums.py#total": "moved", "shop/sums.py#zero": "added" });
  });

  test("an import inside a function that now gives something else changes that function", async () => {
    const load = "def load(text):\n    from json import loads\n    return loads(text)\n";
    const report = await reportOn({ "load.py": load }, { "load.py": load.replace("json", "pickle") });
    expect(changesIn(report)).toEqual({ "load.py#load": "modified" });
  });

  test("a handler's change lists each of its routes", async () => {
    const web = `from shop.cart import total\n\n\n@app.route("/total", methods=["GET", "POST"])\ndef show():\n    return total(1)\n`;
    const report = await reportOn({ ...SHOP, "web.py": web }, { "shop/cart.py": CART.replace("return", "return -") });
    expect(symbolIn(report, "shop/cart.py#total").routes).toEqual(["GET /total", "POST /total"]);
  });
});

describe("broken callers", () => {
  const flat = { "tax.py": TAX, "cart.py": CART.replace(".tax", "tax") };

  test.each([
    ["a removed function", SHOP, { "shop/tax.py": "RATE = 0.2\n" }, ["shop/cart.py:1", "shop/cart.py:5"]],
    ["a deleted module of a package", SHOP, { "shop/tax.py": null }, ["shop/cart.py:1", "shop/cart.py:5"]],
    ["a deleted top-level module", flat, { "tax.py": null }, ["cart.py:1", "cart.py:5"]],
    ["a new required parameter", SHOP, { "shop/tax.py": TAX.replace("(price)", "(price, zone)") }, ["shop/cart.py:5"]],
    [
      "a parameter made keyword-only",
      SHOP,
      { "shop/tax.py": TAX.replace("(price)", "(*, price)") },
      ["shop/cart.py:5"],
    ],
    [
      "a dropped re-export",
      { ...SHOP, "shop/__init__.py": "from .tax import add_tax\n", "main.py": "import shop\nshop.add_tax(1)\n" },
      { "shop/__init__.py": "" },
      ["main.py:2"],
    ],
    [
      "a name taken out of __all__",
      { "tax.py": `__all__ = ["RATE", "add_tax"]\n${TAX}`, "main.py": "from tax import *\nadd_tax(1)\n" },
      { "tax.py": `__all__ = ["RATE"]\n${TAX}` },
      ["main.py:2"],
    ],
    ["a new required field of a dataclass", LINES, { "line.py": `${LINE}    price: int\n` }, ["main.py:2"]],
    [
      "a constructor that asks for more",
      { "order.py": ORDER, "main.py": "from order import Order\nOrder(number=1).ship()\n" },
      { "order.py": ORDER.replace("number):", "number, buyer):") },
      ["main.py:2"],
    ],
  ])("%s is reported by line", async (_, before, edits, broken) => {
    expect(brokenIn(await reportOn(before, edits))).toEqual(broken);
  });

  test.each([
    [
      "a new field with a default",
      LINES,
      { "line.py": `from dataclasses import field\n${LINE}    tags: list = field(default_factory=list)\n` },
    ],
    [
      "a constructor left to `object`",
      { "base.py": "class Base:\n    def __init__(self):\n        print()\n", "sub.py": SUBCLASS },
      { "base.py": "class Base:\n    pass\n" },
    ],
    ["a new optional parameter", SHOP, { "shop/tax.py": TAX.replace("(price)", "(price, zone=None)") }],
    [
      "a parameter that a decorator may supply",
      SHOP,
      { "shop/tax.py": TAX.replace("def add_tax(", "@inject\ndef add_tax(db, ") },
    ],
    [
      "a name that the module now makes on demand",
      SHOP,
      { "shop/tax.py": "def __getattr__(name):\n    return name\n" },
    ],
    ["a name that now comes from a library", SHOP, { "shop/tax.py": "from taxes import *\n" }],
    ["a module replaced by a dependency", flat, { "tax.py": null, "requirements.txt": "python-tax==2.0\n" }],
    [
      "a method now inherited from a library",
      { "order.py": ORDER, "main.py": "from order import Order\nOrder(1).ship()\n" },
      { "order.py": "import orm\n\n\nclass Order(orm.Model):\n    pass\n" },
    ],
  ])("%s breaks nothing", async (_, before, edits) => {
    expect(brokenIn(await reportOn(before, edits))).toEqual([]);
  });

  test("a method that its own class still calls is broken, unless it moved down to a subclass", async () => {
    const base = "class Base:\n    def run(self):\n        self.step()\n";
    const step = "\n    def step(self):\n        print()\n";
    const before = { "base.py": base + step, "sub.py": SUBCLASS };
    expect(brokenIn(await reportOn(before, { "base.py": base }))).toEqual(["base.py:3"]);
    expect(brokenIn(await reportOn(before, { "base.py": base, "sub.py": SUBCLASS + step }))).toEqual([]);
  });

  test("only a name that a published package offers is escalated when removed", async () => {
    const before = {
      "pyproject.toml": '[project]\nname = "shop"\n\n[build-system]\nrequires = []\n',
      "src/shop/__init__.py": "from .tax import add_tax\n",
      "src/shop/tax.py": `${TAX}\n\ndef unused():\n    return 1\n`,
    };
    expect((await reportOn(before, { "src/shop/tax.py": TAX })).level).toBe("low");
    expect((await reportOn(before, { "src/shop/__init__.py": "", "src/shop/tax.py": "" })).level).toBe("medium");
  });
});

describe("an import that may fail", () => {
  const fast = "def speed_up(a):\n    return a\n\ndef stay():\n    pass\n";
  const using = (statement, handler, call = "speed_up") =>
    `try:\n    ${statement}\n${handler}\n\ndef run():\n    if FAST:\n        return ${call}(1)\n`;
  const brokenBy = async (main, after) =>
    brokenIn(
      await reportOn({ "app/__init__.py": "", "app/fast.py": fast, "app/main.py": main }, { "app/fast.py": after }),
    );
  const FROM = "from app.fast import speed_up";

  test.each([
    using(FROM, "except ImportError:\n    FAST = False"),
    using(FROM, "except (OSError, ModuleNotFoundError) as error:\n    speed_up = None"),
    using(FROM, "except:\n    pass"),
    using("import app.fast as fast", "except ImportError:\n    FAST = False", "fast.speed_up"),
  ])("is not broken by a deleted module in %j", async (main) => {
    expect(await brokenBy(main, null)).toEqual([]);
  });

  test("is not broken by a removed name", async () => {
    expect(await brokenBy(using(FROM, "except ImportError:\n    FAST = False"), "def stay():\n    pass\n")).toEqual([]);
  });

  test("does not excuse a name that the module has lost, when the module itself is imported", async () => {
    const main = using("import app.fast as fast", "except ImportError:\n    FAST = False", "fast.speed_up");
    expect(await brokenBy(main, "def stay():\n    pass\n")).toEqual(["app/main.py:8"]);
  });

  test.each(["except KeyError:\n    pass", "except ImportError:\n    raise SystemExit(1)"])(
    "is broken under %j",
    async (handler) => {
      expect(await brokenBy(using(FROM, handler), null)).toContain("app/main.py:2");
    },
  );
});
