import { describe, expect, it } from "vitest";
import type { Entity } from "../../src/source/entity.js";
import type { SourceFile } from "../../src/source/source-file.js";
import { commitCodebase } from "../support/codebase.js";

const others = (file: (at: number) => [string, string]) =>
  Object.fromEntries(Array.from({ length: 40 }, (_, at) => file(at)));

const java = (name: string, text: string) => ({ [`shop/${name}.java`]: `package shop;\n${text}\n` });

const JAVA = {
  ...others((at) => [`shop/Other${at}.java`, `package shop;\nclass Other${at} { void add() { add(); } }\n`]),
  ...java("Sink", "interface Sink { void add(); }"),
  ...java("Cart", "class Cart implements Sink { public void add() {} }"),
  ...java("Big", "class Big extends Cart {}"),
  ...java("Store", "class Store { static Cart open() { return null; } }"),
  ...java("Visitor", "interface Visitor { void see(Cart cart); }"),
  ...java("Tour", "class Tour { static void start(Visitor visitor) {} }"),
  ...java("ByResult", "class ByResult { void run() { Store.open().add(); } }"),
  ...java("ByHeir", "class ByHeir extends Big { void run() { add(); } }"),
  ...java("ByInterface", "class ByInterface { void run(Sink sink) { sink.add(); } }"),
  ...java("ByLambda", "class ByLambda { void run() { Tour.start(it -> it.add()); } }"),
};

const RUST = {
  ...others((at) => [`src/other${at}.rs`, `struct Other${at};\nimpl Other${at} { fn new() { Self::new(); } }\n`]),
  "Cargo.toml": '[package]\nname = "shop"\n',
  "src/lib.rs":
    "mod cart;\nmod by_alias;\nmod by_import;\npub use cart::Cart as Trolley;\npub type Basket = cart::Cart;\n",
  "src/cart.rs": "pub struct Cart;\nimpl Cart { pub fn new() {} }\n",
  "src/by_alias.rs": "fn run() { crate::Basket::new(); }\n",
  "src/by_import.rs": "fn run() { crate::Trolley::new(); }\n",
};

const RUST_VARIANT = {
  ...others((at) => [`src/other${at}.rs`, `struct Other${at};\nimpl Other${at} { fn add(&self) { self.add(); } }\n`]),
  "Cargo.toml": RUST["Cargo.toml"],
  "src/lib.rs": "mod cart;\nmod by_variant;\npub enum Visit { Open { trolley: cart::Cart } }\n",
  "src/cart.rs": "pub struct Cart;\nimpl Cart { pub fn add(&self) {} }\n",
  "src/by_variant.rs":
    "use crate::Visit;\nfn run(it: Visit) { match it { Visit::Open { trolley } => trolley.add() } }\n",
};

const kotlin = (name: string, text: string) => ({ [`shop/${name}.kt`]: `package shop\n${text}\n` });

const KOTLIN = {
  ...others((at) => [`shop/Other${at}.kt`, `package shop\nclass Other${at} {\n  fun add() = add()\n  class Line\n}\n`]),
  ...kotlin("Cart", "open class Cart {\n  open class Line {\n    fun add() {}\n  }\n  fun first() = Line()\n}"),
  ...kotlin("Hidden", "private val kept = Cart()\nval shown = kept.first()\nfun made() = object : Cart.Line() {}"),
  ...kotlin("Imported", "import shop.Cart.Line as Row\nfun row() = Row()"),
  ...kotlin("Starred", "import shop.Cart.*\nfun line() = Line()"),
  ...kotlin("Shelf", "class Shelf {\n  operator fun get(at: Int) = Cart.Line()\n}"),
  ...kotlin("Crate", "class Crate\noperator fun Crate.get(at: Int) = Cart.Line()"),
  ...kotlin("ByCrate", "fun h(crate: Crate) = crate[0].add()"),
  ...kotlin("Maker", "class Maker {\n  companion object : Cart()\n}"),
  ...java("Till", "class Till { static Cart.Line getLast() { return null; } }"),
  ...kotlin("ByPrivate", "fun a() = shown.add()"),
  ...kotlin("ByObject", "fun b() = made().add()"),
  ...kotlin("ByAlias", "fun c() = row().add()"),
  ...kotlin("ByStar", "fun d() = line().add()"),
  ...kotlin("ByOperator", "fun e(shelf: Shelf) = shelf[0].add()"),
  ...kotlin("ByCompanion", "fun f() = Maker.first().add()"),
  ...kotlin("ByGetter", "fun g() = Till.last.add()"),
};

const KOTLIN_CALLERS = [
  "ByAlias",
  "ByCompanion",
  "ByCrate",
  "ByGetter",
  "ByObject",
  "ByOperator",
  "ByPrivate",
  "ByStar",
];

describe("the search for a method with a common name", () => {
  it.each([
    ["shop/Cart.java", "add", JAVA, ["ByHeir", "ByInterface", "ByLambda", "ByResult"], "shop/Other0.java"],
    ["shop/Cart.kt", "add", KOTLIN, KOTLIN_CALLERS, "shop/Other0.kt"],
    ["src/cart.rs", "add", RUST_VARIANT, ["by_variant"], "src/other0.rs"],
    ["src/cart.rs", "new", RUST, ["by_alias", "by_import"], "src/other0.rs"],
  ])(
    "finds callers that never name the type of %s, and parses no stranger",
    async (path, name, files, callers, stranger) => {
      const codebase = await (await commitCodebase(files))();
      const file = codebase.file(path) as SourceFile;
      const search = codebase.searchFor(file);
      const { uses } = search.usesOf(file.entitiesNamed(name)[0] as Entity, "production");
      expect(uses.map((use) => /(\w+)\.\w+$/.exec(use.file.path)?.[1]).sort()).toEqual(callers);
      const [parsed, unparsed] = [file, codebase.file(stranger) as SourceFile].map(({ source }) =>
        Reflect.get(source, "parsed"),
      );
      expect([Boolean(parsed), Boolean(unparsed)]).toEqual([true, false]);
    },
  );
});
