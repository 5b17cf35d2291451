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
  "spec/cart_spec.rb": 'RSpec.describe Cart do\n  it "adds" do\n    expect(total).to eq(1)\n  end\nend\n',
  "test/cart_test.rb":
    'class CartTest < ActiveSupport::TestCase\n  test "adds" do\n    assert_equal 1, total\n  end\nend\n',
  "tests/CartTest.php":
    "<?php\nclass CartTest extends TestCase {\n  /** @test */\n  public function adds() { $this->assertSame(1, total()); }\n  #[Test]\n  public function taxes() { $this->assertNull(tax()); }\n}\n",
  "tests/PestTest.php": "<?php\nit('adds', function () {\n  expect(total())->toBe(1);\n});\n",
  "src/test/kotlin/CartTest.kt":
    "class CartTest {\n  @Test\n  fun `adds up`() {\n    assertEquals(1, total())\n  }\n}\n",
  "src/test/kotlin/CartSpec.kt":
    'import io.kotest.core.spec.style.*\nclass A : StringSpec({\n  "adds" { total() shouldBe 1 }\n})\nclass B : FunSpec({\n  test("taxes") { tax() shouldBe 2 }\n})\n',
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
  ["cart.test.ts", TAXES, 'it("is due", () => { assert.ok(tax() > 0); });\n', "replaced"],
  ["cart.test.ts", TAXES, 'it("is one", () => { assert.ok(total() > 0); });\n', "deleted"],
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
  ["spec/cart_spec.rb", '"adds"', '"adds", :skip', "skipped"],
  ["spec/cart_spec.rb", '"adds"', '"adds", focus: true', "focused"],
  ["spec/cart_spec.rb", "expect(total).to eq(1)", "total", "no-assertions"],
  ["test/cart_test.rb", "    assert", '    skip "flaky"\n    assert', "skipped"],
  ["test/cart_test.rb", "assert_equal 1, total", "total", "no-assertions"],
  ["tests/CartTest.php", "/** @test */", "", "deleted"],
  ["tests/CartTest.php", "#[Test]", "", "deleted"],
  ["tests/CartTest.php", "$this->assertNull", "self::markTestIncomplete(); $this->assertNull", "skipped"],
  ["tests/CartTest.php", "$this->assertSame(1, total())", "total()", "no-assertions"],
  ["tests/PestTest.php", "});", "})->skip('flaky');", "skipped"],
  ["tests/PestTest.php", "});", "})->only();", "focused"],
  ["tests/PestTest.php", "expect(total())->toBe(1)", "total()", "no-assertions"],
  ["src/test/kotlin/CartTest.kt", "@Test", "@Test @Disabled", "skipped"],
  ["src/test/kotlin/CartTest.kt", "assertEquals(1, total())", "total()", "no-assertions"],
  ["src/test/kotlin/CartSpec.kt", '"adds"', '"!adds"', "skipped"],
  ["src/test/kotlin/CartSpec.kt", '  "adds" { total() shouldBe 1 }\n', "", "deleted"],
  ["src/test/kotlin/CartSpec.kt", '("taxes")', '("taxes").config(enabled = false)', "skipped"],
  ["src/test/kotlin/CartSpec.kt", '"taxes"', '"f:taxes"', "focused"],
  ["src/lib.rs", "#[test]", "#[test]\n  #[ignore]", "skipped"],
])("%s: %j to %j is %s", async (path, from, to, rule) => {
  expect(await rulesFor(path, from, to)).toEqual([rule]);
});

test.each([
  ["a new title", "cart.test.ts", "taxes", "charges tax", {}],
  ["a move", "cart.test.ts", TAXES, "", { "tax.test.ts": TAXES }],
  ["its code goes too", "cart.test.ts", TAXES, "", { "cart.ts": "export const total = () => 1;\n" }],
  ["a helper asserts", "cart.test.ts", "expect(tax()).toEqual(2)", "isTaxed(tax())", {}],
  [
    "a split",
    "cart.test.ts",
    TAXES,
    'it("has a tax", () => { assert(tax()); });\nit("is two", () => { expect(rate).toEqual(rate); });\n',
    {},
  ],
  ["a comment", "cart.test.ts", TAXES, `  // it.only("taxes")\n${TAXES}`, {}],
  ["a skip on one platform", "test_cart.py", "    def", '    @pytest.mark.skipif(WIN, reason="x")\n    def', {}],
  ["a skip under a condition", "cart_test.go", "\tif", '\tif short {\n\t\tt.Skip("slow")\n\t}\n\tif', {}],
  ["a skip in Pest under a condition", "tests/PestTest.php", "});", "})->skip($isSlow, 'slow');", {}],
  ["paging in Eloquent", "tests/PestTest.php", "total()", "items()->skip(1)->only('a')", {}],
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

test("a query that throws asserts when it stands alone", async () => {
  const before = { "a.test.ts": 'it("shows", () => {\n  expect(screen.getByText("a")).toBeTruthy();\n});\n' };
  const levelWith = async (line) =>
    (await reportOn(before, { "a.test.ts": `it("shows", () => {\n  ${line};\n});\n` })).level;
  expect([await levelWith('screen.getByText("a")'), await levelWith("screen")]).toEqual(["low", "medium"]);
});

test("assertions may move into a helper with a short name", async () => {
  expect(await rulesFor("cart.test.ts", "expect(tax()).toEqual(2)", "owes(tax(), 2)")).toEqual([]);
});

const longTest = (title) =>
  `    it("${title}", () => {\n      const cart = aCartWithEnoughInItToBeWorthLeavingOut(1, 2, 3, 4, 5);\n      expect(cart.${title}).toBe(1);\n    });\n\n`;
const suite = (title, tests) => `  describe("${title}", () => {\n${tests.map(longTest).join("")}  });\n\n`;
const LONG_FILE = `describe("cart", () => {\n${suite("empty", [..."abcdefgh"])}${suite("full", [..."aijklmno"])}});\n`;

test.each([
  ["      expect(cart.k).toBe(1);\n", "", ["no-assertions"]],
  ['it("k"', 'it.skip("k"', ["skipped"]],
  ['describe("full"', 'describe.skip("full"', ["skipped"]],
  [longTest("a"), "", ["deleted"]],
  ["expect(cart.k).toBe(1)", "expect(cart.k).toBe(2)", []],
])("in a long file, of which only the edited tests are parsed, %j to %j gives %j", async (from, to, rules) => {
  const { findings } = await reportOn({ "cart.test.ts": LONG_FILE }, { "cart.test.ts": LONG_FILE.replace(from, to) });
  expect(findings.map(({ rule }) => rule)).toEqual(rules);
});

test("a hunk may have more lines than a call takes arguments", async () => {
  const edited = `${LONG_FILE.replace('it("k"', 'it.skip("k"')}${"\n".repeat(200_000)}`;
  const { findings } = await reportOn({ "cart.test.ts": LONG_FILE }, { "cart.test.ts": edited });
  expect(findings.map(({ rule }) => rule)).toEqual(["skipped"]);
});
