import { TestRepository } from "./repository.js";

export const price = (rate: number) =>
  `import { round } from "./round";\n\nexport function toCents(amount: number) {\n  return round(amount * ${rate});\n}\n`;

/** A service in which `toCents` has three callers, one decision and one past fix, on a branch called `topic`. */
export function shopRepository() {
  const repository = new TestRepository({
    "src/round.ts": "export const round = (value: number) => Math.round(value);\n",
    "src/price.ts": price(10),
    "src/cart.ts": `import { toCents } from "./price";
export class Cart {
  total() {
    return toCents(1);
  }
  save() {}
}
export const tax = () => toCents(2);
`,
    "src/order.ts": `import type { Cart } from "./cart";
export const checkout = (cart: Cart) => cart.total();
export function save() {}
`,
    "test/price.test.ts": 'import { toCents } from "../src/price";\ntoCents(1);\n',
    "docs/adr/0001-cents.md": `---
status: accepted
paths: [src/price.ts]
tags: [money]
---
# Keep money in cents

## Decision

Amounts are whole numbers, because fractions broke reconciliation.
`,
  });
  repository.commit("fix: a euro has a hundred cents", { "src/price.ts": price(100) });
  repository.branch("topic");
  return repository;
}
