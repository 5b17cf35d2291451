import { openDatabase } from "../../src/store/database.js";
import { TestRepository } from "../support/repository.js";
import { released } from "./release.js";

const price = (rate: number, fee: number) => `import { round } from "./round";
export function toCents(amount: number) {
  return round(amount * ${rate});
}
export function addFee(cents: number) {
  return cents + ${fee};
}
`;

const label = (name: string) => `export function ${name}(cents: number) {
  const euros = (cents / 100).toFixed(2);
  return euros.padStart(10) + " EUR";
}
`;

const record = (frontMatter: string, title: string, decision: string) =>
  `---\n${frontMatter}\n---\n# ${title}\n\n## Decision\n\n${decision}\n`;

const CENTS = 'status: accepted\npaths: [src/price.ts]\ntags: [money]\nowners: ["@architect"]';

const PROJECT = {
  "package.json": '{ "name": "shop", "dependencies": { "express": "5" } }\n',
  "src/round.ts": "export const round = (value: number) => Math.round(value);\n",
  "src/price.ts": price(1, 1),
  "src/label.ts": label("label"),
  "src/rates.ts": "export const rates = () => [7, 19];\n",
  "src/discount.ts": "export function discount() {\n  return 5;\n}\n",
  "src/cart.ts": `import { discount } from "./discount";
import { toCents } from "./price";
export class Cart {
  total() {
    return toCents(1) - discount();
  }
}
`,
  "src/server.ts": `import express from "express";
import { Cart } from "./cart";
const app = express();
export const checkout = (cart: Cart) => cart.total();
app.post("/checkout", () => checkout(new Cart()));
`,
  "test/price.test.ts": 'import { toCents } from "../src/price";\ntoCents(1);\n',
  "docs/adr/0001-floats.md": record("status: superseded by ADR-0002\npaths: [src/price.ts]", "Use floats", "Use them."),
  "docs/adr/0002-cents.md": record(CENTS, "Keep money in cents", "`toCents` gives whole numbers for reconciliation."),
  "docs/adr/0003-small-carts.md": record("status: accepted", "Keep carts small", "A cart holds ten items."),
  "docs/adr/0004-rounding.md": record("status: accepted", "Round once", "Only `src/round.ts` rounds."),
  "docs/adr/0005-queue.md": record("status: accepted\npaths: [src/queue/**]", "Queue mail", "Mail is queued."),
};

async function knowledgeDatabase() {
  const database = await openDatabase();
  database.run(`
    CREATE TABLE decisions (id, decision, decision_type, rationale, confidence, tags);
    INSERT INTO decisions VALUES (1, 'toCents never returns a fraction', 'data', 'For reconciliation', 0.9, 'money');
    CREATE TABLE error_solutions (solution, error_type, error_context);
    INSERT INTO error_solutions VALUES ('Guard the amount', 'TypeError', 'at toCents (src/price.ts:3)');`);
  const bytes = database.export();
  database.close();
  return bytes;
}

/**
 * A repository with the release's configuration, on a branch whose change fills every list and optional field.
 * Each is filled by a plain fact, such as a rename or a declared scope, so that it stays when a verdict moves.
 */
export async function sampleRepository() {
  const settings = { ".github/faultline.yml": released("faultline.yml"), "knowledge.db": await knowledgeDatabase() };
  const repository = new TestRepository({ ...PROJECT, ...settings });
  repository.commit("Scale the amount", { "src/price.ts": price(10, 1) }, "2026-01-05");
  repository.commit("Raise the fee", { "src/price.ts": price(10, 2) }, "2026-01-06");
  repository.commit("fix: a euro has a hundred cents (#12)", { "src/price.ts": price(100, 2) }, "2026-02-01");
  repository.commit("fix: the fee was too low", { "src/price.ts": price(100, 3) }, "2026-02-02");
  repository.commit("Add a rate", { "src/rates.ts": "export const rates = () => [0, 7, 19];\n" }, "2026-06-01");
  repository.branch("topic");
  repository.commit("Price in tenths of a cent", {
    "src/price.ts": price(1000, 3),
    "src/label.ts": label("priceLabel"),
    "src/rates.ts": null,
    "src/tax-rates.ts": "export const rates = () => [0, 7, 19];\n",
    "src/discount.ts": "export const none = 0;\n",
    "src/unfinished.ts": "export function (((\n",
    "docs/adr/0002-cents.md": record(CENTS, "Keep money in cents", "`toCents` gives tenths for reconciliation."),
  });
  return repository;
}
