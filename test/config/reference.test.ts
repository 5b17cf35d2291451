import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { CHECKS } from "../../src/checks/registry.js";
import { parseSettings } from "../../src/config/parse-settings.js";
import { settingsSchema } from "../../src/config/schema.js";

const reference = readFileSync(new URL("../../docs/configuration.md", import.meta.url), "utf8");

function innermost(schema) {
  const inner = schema.def.out ?? schema.def.innerType;
  return inner ? innermost(inner) : schema;
}

function defaultOf(schema) {
  const { success, data } = schema.safeParse(undefined);
  if (!success) return "required";
  return data === undefined ? "none" : `\`${typeof data === "string" ? data : JSON.stringify(data)}\``;
}

function rowsOf(schema, key) {
  const { shape, element } = innermost(schema).def;
  if (shape) return Object.entries(shape).flatMap(([name, inner]) => rowsOf(inner, key ? `${key}.${name}` : name));
  const own = [key, defaultOf(schema)];
  return element && innermost(element).def.shape ? [own, ...rowsOf(element, `${key}[]`)] : [own];
}

test("the reference lists the schema's keys and defaults", () => {
  const documented = [...reference.matchAll(/^\| `(\S+)` \| (\S+) \|/gm)].map((row) => row.slice(1));
  expect(documented).toEqual(rowsOf(settingsSchema(CHECKS), ""));
});

test("the reference's example is valid", () => {
  expect(parseSettings(/```yaml\n(.*?)```/s.exec(reference)[1], CHECKS)).toHaveProperty(
    "settings.rules.0.level",
    "high",
  );
});
