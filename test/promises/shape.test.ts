import { expect, test } from "vitest";
import { breakingChanges, shapeOf, shapeOfSchema } from "./shape.js";

const BEFORE = { level: "low", symbols: [{ score: 1 }, { score: 2, previousId: "a" }] };

test.each([
  ["another verdict", { level: "high", symbols: [{ score: 90, previousId: "b" }] }, []],
  ["an added field", { ...BEFORE, findings: [] }, []],
  ["a removed field", { symbols: BEFORE.symbols }, ["$.level is gone"]],
  ["an optional field that no item has", { ...BEFORE, symbols: [{ score: 1 }] }, ["$.symbols[].previousId is gone"]],
  ["a null", { ...BEFORE, level: null }, ["$.level was string, and can now be null"]],
  [
    "another type in one item",
    { ...BEFORE, symbols: [...BEFORE.symbols, { score: "3" }] },
    ["$.symbols[].score was number, and can now be string"],
  ],
])("compares results with %s", (_, today, expected) => {
  expect(breakingChanges(shapeOf(BEFORE), shapeOf(today))).toEqual(expected);
});

const total = { type: "number" };
const schema = (properties, required = ["total"]) => shapeOfSchema({ type: "object", properties, required });

test.each([
  ["an added field", schema({ total, more: total }), []],
  ["a removed field", schema({}), ["$.total is gone"]],
  ["a field made optional", schema({ total }, []), ["$.total was number, and can now be undefined"]],
  ["a null", schema({ total: { anyOf: [total, { type: "null" }] } }), ["$.total was number, and can now be null"]],
])("compares schemas with %s", (_, today, expected) => {
  expect(breakingChanges(schema({ total }), today)).toEqual(expected);
});
