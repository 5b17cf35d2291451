import { expect, test } from "vitest";
import { reportOn } from "../../support/report.js";

const BASE = { "src/main/java/org/acme/shop/cart/Cart.java": "package org.acme.shop.cart;\npublic class Cart {}\n" };

test.each([
  ["a package that the repository lacks may be a library's", "org.acme.shop.api.Money", []],
  ["a package of the repository must hold the class", "org.acme.shop.cart.Money", ["would-break"]],
])("%s", async (_, imported, rules) => {
  const text = `package org.acme.shop.web;\nimport ${imported};\nclass Page { Money total; }\n`;
  const { findings } = await reportOn(BASE, { "src/main/java/org/acme/shop/web/Page.java": text });
  expect(findings.map(({ rule }) => rule)).toEqual(rules);
});
