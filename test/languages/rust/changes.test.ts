import { describe, expect, test } from "vitest";
import { loadRust } from "../../../src/languages/rust/frontend.js";
import { rust } from "../../../src/languages/rust/language.js";
import { brokenIn, changesIn, reportOn, symbolIn } from "../../support/report.js";

const MANIFEST = '[package]\nname = "shop"\nedition = "2021"\npublish = false\n';

function crate(files, root = "mod cart;\nmod tax;\n") {
  const sources = Object.entries(files).map(([name, text]) => [`src/${name}.rs`, text]);
  return { "Cargo.toml": MANIFEST, "src/lib.rs": root, ...Object.fromEntries(sources) };
}

const CART = "use crate::tax::add_tax;\n\npub fn total() -> u32 {\n    add_tax(1)\n}\n";
const TAX = "pub fn add_tax(price: u32) -> u32 {\n    price * 120 / 100\n}\n";

test("tells all six kinds of change apart", async () => {
  const moved = "pub fn travels(a: u32) -> u32 { a * 7 + a / 3 }\n";
  const report = await reportOn(
    crate({
      cart: `pub struct Cart;\nimpl Cart {\n  fn edited(&self) -> u32 { 1 }\n  fn kept(&self) { travels(1); }\n}\n${moved}`,
      tax: 'fn old_name(b: u8) -> u8 { b << 2 | 1 }\nfn dropped() { panic!("gone") }\nfn tidied(a: u8) { old_name((a)); }\n',
    }),
    {
      "src/cart.rs":
        "use crate::tax::travels;\npub struct Cart;\nimpl Cart {\n  fn edited(&self) -> u32 { 2 }\n  fn kept(&self) { travels(1); }\n}\n",
      "src/tax.rs": `fn new_name(b: u8) -> u8 { b << 2 | 1 }\nconst FRESH: bool = true;\nfn tidied(a: u8) {\n  new_name(a);\n}\n${moved}`,
    },
  );
  expect(changesIn(report)).toEqual({
    "src/cart.rs#Cart.edited": "modified",
    "src/tax.rs#FRESH": "added",
    "src/tax.rs#dropped": "removed",
    "src/tax.rs#new_name": "renamed",
    "src/tax.rs#tidied": "cosmetic",
    "src/tax.rs#travels": "moved",
  });
});

describe("broken callers", () => {
  test.each([
    ["a removed function", "", ["src/cart.rs:1", "src/cart.rs:4"]],
    ["a function that is no longer public", TAX.replace("pub ", ""), ["src/cart.rs:1", "src/cart.rs:4"]],
    ["a new parameter", TAX.replace("u32)", "u32, rate: u32)"), ["src/cart.rs:4"]],
    ["a deleted module", null, ["src/cart.rs:1", "src/cart.rs:4", "src/lib.rs:2"]],
    ["none for a re-export in its place", "pub use taxes::add_tax;\n", []],
    ["none when a macro may make it", "make_tax!(20);\n", []],
  ])("%s", async (_, tax, broken) => {
    const files = crate({ cart: CART, tax: TAX });
    files["Cargo.toml"] += '[dependencies]\ntaxes = "1"\n';
    expect(brokenIn(await reportOn(files, { "src/tax.rs": tax }))).toEqual(broken);
  });

  test.each([
    ["a removed method", "#[derive(Debug, Clone)]\npub struct Rate;\n", ["src/cart.rs:2"]],
    ["none for one that is now derived", "#[derive(Default)]\npub struct Rate;\n", []],
    ["none under an unknown derive", "#[derive(Builder)]\npub struct Rate;\n", []],
    ["none for a macro in the impl", "pub struct Rate;\nimpl Rate { constructors!(); }\n", []],
    ["none for a macro that is handed the type", "pub struct Rate;\nconstructors!(Rate);\n", []],
  ])("%s", async (_, tax, broken) => {
    const before = crate({
      cart: "fn total() {\n    crate::tax::Rate::default();\n}\n",
      tax: "pub struct Rate;\nimpl Default for Rate { fn default() -> Rate { Rate } }\n",
    });
    expect(brokenIn(await reportOn(before, { "src/tax.rs": tax }))).toEqual(broken);
  });
});

test("an inline test module is neither a caller nor a change, and is the nearest test", async () => {
  const tests =
    "#[cfg(test)]\nmod tests {\n    use super::*;\n    #[test]\n    fn adds() { add_tax(1); }\n    case!(zero, add_tax(0));\n}\n";
  const report = await reportOn(crate({ cart: CART, tax: TAX }), { "src/tax.rs": TAX.replace("120", "121") + tests });
  expect(changesIn(report)).toEqual({ "src/tax.rs#add_tax": "modified" });
  const { callers, tests: nearest } = symbolIn(report, "src/tax.rs#add_tax");
  expect(callers.map(({ id }) => id)).toEqual(["src/cart.rs#total"]);
  expect(nearest).toEqual(["src/tax.rs"]);
});

test.each([
  ["pub mod tax;\n", "", "medium"],
  ["mod tax;\npub use tax::*;\n", "", "medium"],
  ["mod tax;\n", "", "low"],
  ["pub mod tax;\n", "publish = false\n", "low"],
])("removing a public function under %j and %j is %s", async (root, setting, level) => {
  const before = { ...crate({ tax: TAX }, root), "Cargo.toml": `[package]\nname = "shop"\n${setting}` };
  expect((await reportOn(before, { "src/tax.rs": "" })).level).toBe(level);
});

test("knows test files by their names", () => {
  const paths = ["src/cart/tests.rs", "src/cart_test.rs", "benches/sum.rs", "src/contests.rs", "examples/basic.rs"];
  expect(paths.filter(rust.isTest)).toEqual(paths.slice(0, 3));
});

describe("tokens", async () => {
  const frontend = await loadRust();
  const tokens = (code) => frontend.extract(code, "a.rs", { tokens: true }).tokens.map(({ text }) => text);
  const inBody = (code) => tokens(`fn f() { ${code}\n}`);

  test.each([
    ["g(a, b,);", "g(a, b); // why"],
    ["g(|x| x + 1);", "g(|x| { x + 1 });"],
    ["match a { | A => return, B => b }", "match a { A => { return; } B => { b } }"],
    ["assert!(g(|x| x), a,);", "assert!(g(|x| { x }), a);"],
    ["route! { a => b, }", "route! {\n a => b\n}"],
    ["#[derive(A)] #[derive(B)] struct S;", "/** Doc. */ #[derive(A, B)] struct S;"],
    ["use a::{b, c};", "use a::{c, b};"],
  ])("%s is the same as %s", (before, after) => expect(inBody(after)).toEqual(inBody(before)));

  test.each([
    ["vec![a; b];", "vec![a, b];"],
    ["let t = (a,);", "let t = (a);"],
    ["g(|| { h(); });", "g(|| h());"],
    ["(a + b) * c;", "a + b * c;"],
    ['g("a b");', 'g("a  b");'],
    ["#[cfg(unix)] g();", "#[cfg(windows)] g();"],
    ["route! { a => b; c }", "route! { a => b, c }"],
  ])("%s differs from %s", (before, after) => expect(inBody(after)).not.toEqual(inBody(before)));
});

test("a borrowed variable named raw is no syntax error", async () => {
  const source = (body: string) => `pub fn read(raw: String) -> u8 {\n    ${body}\n}\n`;
  const edit = source("match from_str::<Wrapper>(&raw) {\n        _ => 1,\n    }");
  const report = await reportOn({ "lib.rs": source("0") }, { "lib.rs": edit });
  expect(report.symbols).toMatchObject([{ id: "lib.rs#read", change: "modified", unknown: [] }]);
});
