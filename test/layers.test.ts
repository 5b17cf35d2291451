import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { LAYER_RECORD, LAYERS, layerRecord, layerRules } from "../scripts/layers.js";

test("the linter's layer rules are those of the table; `npm run format` writes them", () => {
  expect(readFileSync("biome.layers.json", "utf8")).toBe(layerRules());
});

test("the record's constraints are those of the table; `npm run format` writes them", () => {
  const record = readFileSync(LAYER_RECORD, "utf8");
  expect(record).toBe(layerRecord());
  expect(record.match(/neverUses:/g)).toHaveLength(LAYERS.flat().length);
});

test("every folder of src/ has a layer", () => {
  const folders = readdirSync("src", { withFileTypes: true }).filter((entry) => entry.isDirectory());
  expect(LAYERS.flat().map(({ folder }) => folder)).toEqual(expect.arrayContaining(folders.map(({ name }) => name)));
});
