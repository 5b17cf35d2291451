import { describe, expect, it } from "vitest";
import { TextIndex } from "../../../src/languages/rust/modules/text-index.js";

describe("the guess at which files give members to a type", () => {
  it.each([
    ["impl Cart {}", true],
    ["/// Sums for the struct Cart.\nimpl Cart {}", true],
    ["impl Cart {}\nmod tests {\n    struct Cart;\n}", true],
    ["struct Cart;\nmod real {\n    use crate::Cart;\n    impl Cart {}\n}", true],
    ["struct Cart;\nimpl crate::Cart {}", true],
    ["totals! {\n    // What can be summed.\n    Cart\n}", true],
    ["totals! {\n    #[inline]\n    pub Cart => total\n}", true],
    ["forward!(impl Sum, total for Cart, u32);", true],
    ["cfg_shop!(impl Cart {});", true],
    ["cfg_shop! {\n    pub fn pay() {}\n    totals!(Cart);\n}", true],
    ["pub struct Cart;\nimpl Cart {}", false],
    ["cfg_shop! {\n    /// Pays.\n    pub fn pay(cart: Cart) {}\n}", false],
    ["cfg_shop! {\n    use crate::Cart;\n}", false],
  ])("%j: %s", (text, extendsIt) => {
    const index = new TextIndex({ mentions: () => true, text: () => text });
    expect(index.mayExtend("sums.rs", "Cart")).toBe(extendsIt);
  });
});
