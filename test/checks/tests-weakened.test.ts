import { expect, test } from "vitest";
import { reportOn } from "../support/report.js";

const CODE = {
  "cart.ts": "export const total = () => 1;\nexport const tax = () => 2;\n",
  "cart.py": "def total():\n    return 1\n",
};
const TESTS = {
  "cart.test.ts": `import { total, tax } from "./cart";
describe("cart", () => {
  it("adds up", () => { expect(total()).toBe(1); });
  it("taxes", () => { expect(tax()).toEqual(2); });
});
`,
  "test_cart.py": "from cart import total\n\nclass TestCart:\n    def test_total(self):\n        assert total() == 1\n",
  "cart_test.go": 'package cart\n\nfunc TestTotal(t *testing.T) {\n\tif Total() != 1 {\n\t\tt.Fatal("no")\n\t}\n}\n',
  "src/test/java/CartTest.java": "class CartTest {\n  @Test void adds() { assertEquals(1, total()); }\n}\n",
  "Cart.Tests/CartTests.cs": "class CartTests {\n  [Fact]\n  public void Adds() { Assert.Equal(1, Total()); }\n}\n",
  "src/lib.rs":
    "pub fn total() -> u8 { 1 }\n#[cfg(test)]\nmod tests {\n  #[test]\n  fn adds() { assert_eq!(super::total(), 1); }\n}\n",
};
const TAXES = '  it("taxes", () => { expect(tax()).toEqual(2); });\n';

async function rulesFor(path, from, to, more = {}) {
  expect(TESTS[path]).toContain(from);
  const { findings } = await reportOn(
    { ...CODE, [path]: TESTS[path] },
    { [path]: TESTS[path].replace(from, to), ...more },
  );
  return findings.filter(({ check }) => check === "tests-weakened").map(({ rule }) => rule);
}

test.each([
  ["cart.test.ts", TAXES, "", "deleted"],
  ["cart.test.ts", TAXES, `//${TAXES}`, "deleted"],
  ["cart.test.ts", 'it("taxes"', 'it.skip("taxes"', "skipped"],
  ["cart.test.ts", 'it("taxes"', 'xit("taxes"', "skipped"],
  ["cart.test.ts", "describe(", "describe.skip(", "skipped"],
  ["cart.test.ts", 'it("taxes"', 'it.only("taxes"', "focused"],
  ["cart.test.ts", "expect(tax()).toEqual(2)", "tax()", "no-assertions"],
  ["test_cart.py", "    def", '    @pytest.mark.skip(reason="x")\n    def', "skipped"],
  ["test_cart.py", "class", '@unittest.skip("x")\nclass', "skipped"],
  ["test_cart.py", "assert total() == 1", "total()", "no-assertions"],
  ["test_cart.py", "def test_total", "def _test_total", "deleted"],
  ["cart_test.go", "\tif", '\tt.Skip("flaky")\n\tif', "skipped"],
  ["src/test/java/CartTest.java", "@Test", "@Test @Disabled", "skipped"],
  ["src/test/java/CartTest.java", "@Test", "", "deleted"],
  ["Cart.Tests/CartTests.cs", "[Fact]", '[Fact(Skip = "flaky")]', "skipped"],
  ["src/lib.rs", "#[test]", "#[test]\n  #[ignore]", "skipped"],
])("%s: %j to %j is %s", async (path, from, to, rule) => {
  expect(await rulesFor(path, from, to)).toEqual([rule]);
});

test.each([
  ["a new title", "cart.test.ts", "taxes", "charges tax", {}],
  ["a move", "cart.test.ts", TAXES, "", { "tax.test.ts": TAXES }],
  ["its code goes too", "cart.test.ts", TAXES, "", { "cart.ts": "export const total = () => 1;\n" }],
  ["a helper asserts", "cart.test.ts", "expect(tax()).toEqual(2)", "isTaxed(tax())", {}],
  ["a comment", "cart.test.ts", TAXES, `  // it.only("taxes")\n${TAXES}`, {}],
  ["a skip on one platform", "test_cart.py", "    def", '    @pytest.mark.skipif(WIN, reason="x")\n    def', {}],
  ["a skip under a condition", "cart_test.go", "\tif", '\tif short {\n\t\tt.Skip("slow")\n\t}\n\tif', {}],
  ["paging", "Cart.Tests/CartTests.cs", "Total()", "Items().Skip(1)", {}],
])("says nothing of %s", async (_, path, from, to, more) => {
  expect(await rulesFor(path, from, to, more)).toEqual([]);
});

test("a deleted file's tests are one finding at the merge base, unless their code goes too", async () => {
  const before = { ...CODE, "cart.test.ts": TESTS["cart.test.ts"] };
  expect((await reportOn(before, { "cart.test.ts": null })).findings).toMatchObject([
    { message: "Deletes 2 tests of code that stays: `adds up` and `taxes`.", line: 3, at: "mergeBase" },
  ]);
  expect((await reportOn(before, { "cart.test.ts": null, "cart.ts": null })).findings).toEqual([]);
});

test("a mark skips a whole module, unless it has a condition", async () => {
  const marked = (mark) => rulesFor("test_cart.py", "class", `pytestmark = pytest.mark.${mark}\nclass`);
  expect([await marked("skip"), await marked("skipif(WINDOWS)")]).toEqual([["skipped"], []]);
});

test("assertions may move into a helper with a short name", async () => {
  expect(await rulesFor("cart.test.ts", "expect(tax()).toEqual(2)", "owes(tax(), 2)")).toEqual([]);
});
