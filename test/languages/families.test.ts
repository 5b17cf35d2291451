import { expect, test, vi } from "vitest";
import { java } from "../../src/languages/java/language.js";
import { SourceCache } from "../../src/source/source-cache.js";
import { commitCodebase, describeUses, usesInWholeGraph, usesOnDemand } from "../support/codebase.js";
import { brokenIn, reportOn } from "../support/report.js";

// A toy takes the place of C in the registry. A file is `package a.b` and then lines of `class A`, `fun b` and `A.b()`.
const toy = vi.hoisted(() => ({
  name: "Toy",
  extensions: [".toy"],
  family: "JVM",
  isTest: () => false,
  isManifest: () => false,
  async load() {
    const { call, member, moduleOf, name, UNKNOWN } = await import("../../src/languages/expression.js");
    const { JVM } = await import("../../src/languages/java/platform.js");
    const packageOf = (text) => /^package (\S+)/.exec(text)?.[1] ?? "";
    const extract = (text) => {
      const namespace = packageOf(text);
      const [definitions, references] = [[], []];
      for (const { 0: line, 1: keyword, 2: declared, index: start } of text.matchAll(/^(?:(class|fun) (\w+))?.*/gm)) {
        const place = { name: declared, start, end: start + line.length };
        if (keyword === "class")
          definitions.push({ ...place, kind: "class", end: text.length, namespace, exported: true });
        const returns = / gives (\w+)/.test(line) ? { op: "generic", name: line.split(" ").at(-1) } : UNKNOWN;
        if (keyword === "fun")
          definitions.push({ ...place, kind: "method", parent: 0, signature: { parameters: [], returns } });
        if (keyword === "class" && line.endsWith("<T>")) definitions[0].typeParameters = ["T"];
        let value = name(/(\w+)\.\w+\(/.exec(line)?.[1] ?? "");
        for (const { 1: method, index } of line.matchAll(/\.(\w+)\(\)/g)) {
          const target = member(value, method);
          references.push({ kind: "call", target, offset: start + index + 1, arguments: { positional: [] } });
          value = call(target);
        }
      }
      const wildcards = [{ value: moduleOf(namespace), offset: 0, visible: "inside" }];
      const tokens = [...text.matchAll(/\w+/g)].map(({ 0: word, index }) => ({ text: word, offset: index }));
      return { definitions, references, bindings: [], wildcards, tokens };
    };
    return {
      extract,
      scanDeclarations: (text) =>
        [...text.matchAll(/^class (\w+)/gm)].map(([, type]) => ({ name: type, namespace: packageOf(text) })),
      prelude: "class List<T>\nfun single gives T\n",
      globals: new Set(),
      platform: JVM,
    };
  },
}));

vi.mock("../../src/languages/c/language.js", () => ({ c: toy }));

const TAX = "src/main/java/shop/Tax.java";
const TILL = "src/main/java/till/Till.java";
const CART = "anywhere/things.toy";

const JAVA = {
  [TAX]: `package shop;
import java.util.List;
public class Tax {
  public static int rate() { return 20; }
  public static List<Tax> all() { return null; }
  public void pay() {}
}`,
  [TILL]: "package till;\nimport shop.Cart;\nclass Till { void close(Cart cart) { cart.total(); } }\n",
};
const TOY = { [CART]: "package shop\nclass Cart\nfun total = Tax.rate()\nfun settle = Tax.all().single().pay()\n" };
const BOTH = { ...JAVA, ...TOY };

test("the languages of a family resolve each other's names, and share the types of their preludes", async () => {
  const open = await commitCodebase(BOTH);
  const edges = describeUses(usesInWholeGraph(await open()));
  expect(edges.filter((edge) => edge.includes("-call->"))).toEqual([
    `${CART}#Cart.settle -call-> ${TAX}#Tax.all @4`,
    `${CART}#Cart.settle -call-> ${TAX}#Tax.pay @4`,
    `${CART}#Cart.total -call-> ${TAX}#Tax.rate @3`,
    `${TILL}#Till.close -call-> ${CART}#Cart.total @3`,
  ]);
  expect(describeUses(usesOnDemand(await open()))).toEqual(edges);
});

test.each([
  [TAX, "rate", `${CART}:3`],
  [CART, "total", `${TILL}:3`],
])("a rename in %s breaks its caller in the other language", async (path, name, caller) => {
  expect(brokenIn(await reportOn(BOTH, { [path]: BOTH[path].replace(name, "other") }))).toEqual([caller]);
});

test("a class that is ported to the family's other language breaks no caller", async () => {
  const cart = "src/main/java/shop/Cart.java";
  const before = { ...JAVA, [cart]: "package shop;\npublic class Cart { public void total() {} }\n" };
  expect(brokenIn(await reportOn(before, { [cart]: null, ...TOY }))).toEqual([]);
});

test.each([
  ["Java without the toy", JAVA, TAX, ["Java"]],
  ["the toy without Java", TOY, CART, ["Toy"]],
  ["Java beside the toy", BOTH, TAX, ["Java", "Toy"]],
  ["another family", { ...BOTH, "tax.py": "def f():\n    return rate\n" }, "tax.py", []],
])("a change to %s loads only the frontends that it needs", async (_, files, path, expected) => {
  const loads = [java, toy].map((language) => [language.name, vi.spyOn(language, "load").mockClear()]);
  await reportOn(files, { [path]: files[path].replace("rate", "other") }, { sources: new SourceCache() });
  expect(loads.flatMap(([name, load]) => (load.mock.calls.length > 0 ? [name] : []))).toEqual(expected);
});
