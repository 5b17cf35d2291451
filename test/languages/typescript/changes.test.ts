import { describe, expect, test } from "vitest";
import { typescript } from "../../../src/languages/typescript/language.js";
import { brokenIn, changesIn, reportOn, symbolIn } from "../../support/report.js";

const TAX = "export function tax(price: number) {\n  return Math.round(price * 0.2 + 0.01);\n}\n";
const CART = 'import { tax } from "./tax";\nexport const total = () => tax(1);\n';
const SHOP = { "tax.ts": TAX, "cart.ts": CART };

describe("kinds of change", () => {
  test("an edit marks its own symbol and not the class, object or file around it", async () => {
    const file = (n: number, extra: string) =>
      `export class A {\n  one() { return ${n} }\n  two() {}\n  ${extra}\n}\nexport const b = { three() { return ${n} }, four() {} }, c = 1;\n`;
    const report = await reportOn({ "a.ts": file(1, "old() { return 'x' }") }, { "a.ts": file(2, "fresh(a) {}") });
    expect(changesIn(report)).toEqual({
      "a.ts#A.one": "modified",
      "a.ts#A.old": "removed",
      "a.ts#A.fresh": "added",
      "a.ts#b.three": "modified",
    });
  });

  test("a rename that every caller follows scores nothing", async () => {
    const report = await reportOn(SHOP, {
      "tax.ts": TAX.replace("tax", "levy"),
      "cart.ts": CART.replace("{ tax }", "{ levy }").replace("tax(", "levy("),
    });
    expect(changesIn(report)).toEqual({ "tax.ts#levy": "renamed", "cart.ts#total": "cosmetic" });
    expect(report.score).toBe(0);
  });

  test("a rename that changes an object's key is a change of that object", async () => {
    const user = (name: string) => `import { ${name} } from "./tax";\nexport const api = () => ({ ${name} });\n`;
    const report = await reportOn(
      { "tax.ts": TAX, "api.ts": user("tax") },
      { "tax.ts": TAX.replace("tax", "levy"), "api.ts": user("levy") },
    );
    expect(changesIn(report)["api.ts#api"]).toBe("modified");
  });

  test("a function in another file is one moved symbol", async () => {
    const report = await reportOn(
      { ...SHOP, "money.ts": "export const CENT = 1;\n" },
      { "tax.ts": null, "money.ts": `export const CENT = 1;\n${TAX}`, "cart.ts": CART.replace("./tax", "./money") },
    );
    expect(changesIn(report)).toEqual({ "money.ts#tax": "moved", "cart.ts#<module>": "cosmetic" });
  });

  test("reformatting routes, declarations and JSDoc changes nothing", async () => {
    const report = await reportOn(
      {
        "a.js":
          "/** @param {A} a */\nfunction f(a) { g(a) }\nconst b = (1), c = 2\napp.get('/a', f)\nexports.d = () => 1\n",
      },
      {
        "a.js":
          '/** @param {B} a */\nfunction f(a) {\n  g(a);\n}\nconst b = 1,\n  c = 2;\napp.get("/a", f);\nexports.d = () => 1;\n',
      },
    );
    expect(new Set(Object.values(changesIn(report)))).toEqual(new Set(["cosmetic"]));
  });

  test("an import of another function of the same name marks its users", async () => {
    const report = await reportOn({ ...SHOP, "flat.ts": TAX }, { "cart.ts": CART.replace("./tax", "./flat") });
    expect(changesIn(report)).toEqual({ "cart.ts#total": "modified" });
  });

  test("a new route leaves the module and the other routes alone", async () => {
    const routes = "const app = express();\napp.get('/a', a);\n";
    const report = await reportOn({ "a.js": routes }, { "a.js": `${routes}app.post('/b', b);\n` });
    expect(changesIn(report)).toEqual({ "a.js#POST /b": "added" });
  });
});

describe("broken callers", () => {
  const COMMON = {
    "a.js": "exports.f = () => 1;\nexports.g = () => 2;\n",
    "b.js": "const a = require('./a');\na.f();\n",
  };
  const METHOD = { "a.ts": "export class A { f() {} }", "b.ts": "import { A } from './a';\nnew A().f();" };
  const COMPONENT = "<template><p /></template>\n<script setup>\nimport { tax } from './tax'\ntax(1)\n</script>\n";

  test.each([
    ["a removed function", SHOP, { "tax.ts": "export {};" }, ["cart.ts:1", "cart.ts:2"]],
    ["a lost export", SHOP, { "tax.ts": `${TAX.replace("export ", "")}export {};` }, ["cart.ts:1", "cart.ts:2"]],
    ["a new required parameter", SHOP, { "tax.ts": TAX.replace("number", "number, rate: number") }, ["cart.ts:2"]],
    ["a removed method", METHOD, { "a.ts": "export class A {}" }, ["b.ts:2"]],
    ["a removed CommonJS export", COMMON, { "a.js": "exports.g = () => 2;\n" }, ["b.js:2"]],
    [
      "a deleted file imported for effect",
      { "a.ts": "run();", "b.ts": "\nimport './a';" },
      { "a.ts": null },
      ["b.ts:2"],
    ],
    ["a component's script", { "tax.ts": TAX, "A.vue": COMPONENT }, { "tax.ts": null }, ["A.vue:3", "A.vue:4"]],
  ])("%s is named by file and line", async (_, before, edits, places) => {
    expect(brokenIn(await reportOn(before, edits))).toEqual(places);
  });

  test.each([
    ["an optional parameter", SHOP, { "tax.ts": TAX.replace("number", "number, rate = 1, to?: string, done: void") }],
    [
      "an overload that still fits",
      SHOP,
      { "tax.ts": `export function tax(a: 1, b: 2);\nexport function tax(a: 1);\n${TAX}` },
    ],
    ["a caller in JavaScript", { "tax.ts": TAX, "cart.js": CART }, { "tax.ts": TAX.replace("number", "number, b: 1") }],
    ["a re-export from a package", SHOP, { "tax.ts": 'export * from "taxes";' }],
    ["a file that became a folder", SHOP, { "tax.ts": null, "tax/index.ts": TAX }],
    [
      "a module that became data",
      { "a.js": "module.exports = 1;", "b.js": "f(require('./a'));" },
      { "a.js": null, "a.json": "1" },
    ],
    ["a generated file", { "api.gen.ts": TAX, "b.ts": CART.replace("./tax", "./api.gen") }, { "api.gen.ts": null }],
    ["exports made by a factory", COMMON, { "a.js": "module.exports = make();\n" }],
    ["exports made in a loop", COMMON, { "a.js": "for (const name of names) exports[name] = make(name);\n" }],
    ["a method of an outside base", METHOD, { "a.ts": "import { B } from 'b';\nexport class A extends B {}" }],
  ])("nobody is broken by %s", async (_, before, edits) => {
    expect(brokenIn(await reportOn(before, edits))).toEqual([]);
  });
});

describe("reach", () => {
  test("a constant reaches the routes whose handlers read it", async () => {
    const report = await reportOn(
      {
        "rate.ts": "export const RATE = 1;",
        "web.ts": "import { RATE } from './rate';\nconst show = () => RATE;\nnew Hono().get('/rate', show);",
        "nest.ts": "import { RATE } from './rate';\n@Controller('a') class A { @Post() make() { return RATE } }",
      },
      { "rate.ts": "export const RATE = 2;" },
    );
    expect(symbolIn(report, "rate.ts#RATE").routes.toSorted()).toEqual(["GET /rate", "POST /a"]);
  });

  test("a caller that cannot be parsed is reported", async () => {
    const report = await reportOn(
      { ...SHOP, "cart.ts": `${CART}<<<<<<< ours\n` },
      { "tax.ts": TAX.replace("0.2", "0.3") },
    );
    expect(report.notices).toContainEqual(expect.objectContaining({ code: "caller-not-parsed", file: "cart.ts" }));
  });

  test.each([
    [{ name: "taxes", main: "dist/index.js" }, "medium"],
    [{ name: "taxes", exports: { "./*": "./dist/*.js" } }, "medium"],
    [{ name: "taxes", main: "dist/index.js", private: true }, "low"],
  ])("dropping an export of %j is %s", async (manifest, level) => {
    const before = {
      "package.json": JSON.stringify(manifest),
      "src/index.ts": 'export * from "./tax";',
      "src/tax.ts": TAX,
    };
    expect((await reportOn(before, { "src/tax.ts": "export {};" })).level).toBe(level);
  });
});

test("tests are known by their names", () => {
  const paths = ["a.test.ts", "a.spec.jsx", "a.e2e-spec.ts", "a.test-d.ts", "a.cy.js", "A.stories.tsx"];
  expect([...paths, "latest.ts", "spec.ts", "test-runner.ts"].filter(typescript.isTest)).toEqual(paths);
});

test.each([
  ["", []],
  ["export default class B {}", []],
  ["export {};", ["use.ts:1"]],
  ["export default Model;", ["use.ts:1"]],
])("a declaration file exports all that it declares, unless it lists its exports: %s", async (rest, broken) => {
  const models = `import { Model } from "lib";\ninterface Key extends Model {}\n${rest}\n`;
  const use = 'import { Key } from "./models";\nexport const keys: Key[] = [];\n';
  expect(brokenIn(await reportOn({ "models.d.ts": models }, { "use.ts": use }))).toEqual(broken);
});
