import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import Ajv from "ajv";
import { afterAll, describe, expect, test } from "vitest";
import { bundleFolder, faultline } from "../support/bundle.js";
import { releasedJson } from "./release.js";
import { sampleRepository } from "./sample.js";
import { breakingChanges, shapeOf, shapeOfSchema } from "./shape.js";

const CALLS = {
  analyze_impact: { function_name: "toCents" },
  analyze_file_impact: { file_path: "src/price.ts" },
  find_decisions: { target: "toCents" },
  assess_risk: { function_name: "toCents" },
  impact_stats: {},
  detect_changes: { base_branch: "main" },
  trace_path: { function_name: "Cart.total", risk_labels: true },
  trace_call_path: { function_name: "toCents" },
};

const repository = await sampleRepository();
const server = spawn(process.execPath, [join(bundleFolder(), "cli.js"), "mcp", "--http", "0"], { cwd: repository.dir });
afterAll(() => void server.kill());
const [banner] = await once(server.stderr, "data");
const [address] = /http:\/\/127\.0\.0\.1:\d+/.exec(String(banner)) ?? [];

async function post(route: string, method: string, params = {}) {
  const response = await fetch(address + route, {
    method: "POST",
    headers: { "content-type": "application/json", accept: "application/json, text/event-stream" },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }),
  });
  const { result, error } = await response.json();
  expect({ status: response.status, error }).toEqual({ status: 200 });
  return result;
}

test("every tool's result keeps each field with its type, at /rpc, at /mcp and from the shell", async () => {
  const today = {};
  for (const [name, args] of Object.entries(CALLS)) {
    today[name] = await post("/rpc", name, args);
    expect((await post("/mcp", "tools/call", { name, arguments: args })).structuredContent).toEqual(today[name]);
  }
  expect(breakingChanges(shapeOf(releasedJson("tool-results.json", today)), shapeOf(today))).toEqual([]);
  const { stdout } = faultline(repository.dir, ["tool", "assess_risk", JSON.stringify(CALLS.assess_risk)]);
  expect(JSON.parse(stdout)).toEqual(today.assess_risk);
});

/** The values at the edges of what a property's schema accepts. */
function valuesOf({ type, enum: choices, minimum, maximum }) {
  if (choices) return choices;
  if (type === "boolean") return [true, false];
  if (type === "integer" || type === "number") return [minimum ?? 0, maximum ?? 1_000_000];
  return ["text"];
}

/** The required arguments alone, and then with each value of each argument. */
function callsAcceptedBy({ properties, required = [] }) {
  const fewest = Object.fromEntries(required.map((name) => [name, valuesOf(properties[name])[0]]));
  const names = Object.keys(properties);
  return [
    fewest,
    ...names.flatMap((name) => valuesOf(properties[name]).map((value) => ({ ...fewest, [name]: value }))),
  ];
}

const ajv = new Ajv({ strict: false, validateSchema: false });

describe("the schemas at /mcp", async () => {
  const { tools } = await post("/mcp", "tools/list");

  describe.each(releasedJson("tools.json", tools))("of $name", ({ name, inputSchema, outputSchema }) => {
    const today = tools.find((tool) => tool.name === name);

    test("accept every call that the release accepted, with the same defaults", () => {
      const accepts = ajv.compile(today.inputSchema);
      expect(callsAcceptedBy(inputSchema).filter((args) => !accepts(args))).toEqual([]);
      // A page's size may change, since `next_offset` leads to the rest.
      const { limit, ...others } = inputSchema.properties;
      for (const [argument, before] of Object.entries(others)) {
        expect(today.inputSchema.properties[argument].default, argument).toEqual(before.default);
      }
    });

    test("promise every field that the release promised", () => {
      expect(breakingChanges(shapeOfSchema(outputSchema), shapeOfSchema(today.outputSchema))).toEqual([]);
    });
  });
});
