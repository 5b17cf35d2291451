import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { request } from "node:http";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { Ajv } from "ajv";
import { Ajv2020 } from "ajv/dist/2020.js";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { bundleFolder } from "../support/bundle.js";
import { price, shopRepository } from "../support/shop.js";

const repository = shopRepository();
const serve = () => [join(bundleFolder(), "cli.js"), "mcp", "--repo", repository.dir];
let httpServer: ChildProcess;
let address: string;

beforeAll(async () => {
  repository.write({ "src/price.ts": price(1000) });
  httpServer = spawn(process.execPath, [...serve(), "--http", "0"]);
  const [banner] = await once(httpServer.stderr, "data");
  [address] = /http:\/\/127\.0\.0\.1:\d+/.exec(String(banner)) ?? [];
});

afterAll(() => void httpServer.kill());

const DIALECTS = [new Ajv({ allowUnionTypes: true }), new Ajv2020({ allowUnionTypes: true })];

const CALLS = {
  analyze_impact: [
    { function_name: "toCents", project: "ignored" },
    {
      blast_radius: { total_affected: 3, direct_callers: 2, indirect_callers: 1 },
      decision_constraints: [{ path: "docs/adr/0001-cents.md", tags: ["money"], link: "confirmed" }],
      historical_issues: [{ type: "fix", solution: "fix: a euro has a hundred cents" }],
      risk_assessment: { risk_score: 35, risk_level: "medium" },
      tests: ["test/price.test.ts"],
    },
  ],
  analyze_file_impact: [
    { file_path: "src/cart.ts" },
    { total: 4, blast_radius: { total_affected: 1 }, risk_assessment: { risk_score: 10 } },
  ],
  find_decisions: [
    { target: "reconciliation of fractions" },
    { decision_constraints: [{ title: "Keep money in cents" }] },
  ],
  assess_risk: [
    { function_name: "src/price.ts#toCents" },
    { risk_score: 35, factors: ["3 callers, 2 direct (+10).", "1 governing decision (+15).", "1 past issue (+10)."] },
  ],
  impact_stats: [
    { limit: 1 },
    {
      function_count: 7,
      edge_count: 5,
      decisions_by_status: { accepted: 1 },
      high_impact_functions: [{ name: "toCents" }],
    },
  ],
  detect_changes: [
    {},
    {
      changed_files: ["src/price.ts"],
      changed_count: 1,
      impacted_symbols: [{ qualified_name: "src/price.ts#toCents", label: "Function", change: "modified" }],
    },
  ],
  trace_path: [
    { function_name: "Cart.total", risk_labels: true },
    {
      results: [
        { name: "total", hop: 0, risk: "CRITICAL" },
        { name: "checkout", hop: 1, direction: "inbound" },
        { name: "toCents", hop: 1, direction: "outbound" },
        { name: "round", hop: 2, direction: "outbound", risk: "HIGH" },
      ],
    },
  ],
  review_changes: [{ base_branch: "main" }, { level: "medium", score: 35, symbols: [{ name: "toCents" }] }],
};

describe.each([
  ["stdio", () => new StdioClientTransport({ command: process.execPath, args: serve() })],
  ["HTTP", () => new StreamableHTTPClientTransport(new URL(`${address}/mcp`))],
])("the SDK's client over %s", (_, transport) => {
  const client = new Client({ name: "test", version: "1" });
  beforeAll(() => client.connect(transport()));
  afterAll(() => client.close());

  // Listing first makes the client check every later result against its tool's output schema.
  test("lists the eight tools as read-only", async () => {
    const { tools } = await client.listTools();
    expect(tools.map(({ name }) => name)).toEqual(Object.keys(CALLS));
    for (const tool of tools)
      expect(tool).toMatchObject({ annotations: { readOnlyHint: true }, outputSchema: { type: "object" } });
  });

  test("gets schemas that are valid in both dialects, with no dialect mark and no untyped argument", async () => {
    const { tools } = await client.listTools();
    for (const schema of tools.flatMap(({ inputSchema, outputSchema }) => [inputSchema, outputSchema])) {
      expect(schema).not.toHaveProperty("$schema");
      for (const dialect of DIALECTS) dialect.compile(schema);
    }
    const properties = tools.flatMap(({ inputSchema }) => Object.entries(inputSchema.properties));
    expect(properties.filter(([, { type }]) => typeof type !== "string")).toEqual([]);
  });

  test.each([7, null, { name: "shop" }])("may give the project as %o", async (project) => {
    const { structuredContent } = await client.callTool({ name: "impact_stats", arguments: { project } });
    expect(structuredContent).toHaveProperty("function_count");
  });

  test("gets a protocol error for an unknown tool, and a tool error for a bad argument", async () => {
    await expect(client.callTool({ name: "asses_risk" })).rejects.toMatchObject({
      code: -32602,
      message: expect.stringContaining('Did you mean "assess_risk"?'),
    });
    expect(await client.callTool({ name: "assess_risk", arguments: { function_name: 5 } })).toMatchObject({
      isError: true,
      content: [{ text: expect.stringMatching(/function_name.*expected string/) }],
    });
  });

  test.each(Object.entries(CALLS))("calls %s", async (name, [args, expected]) => {
    const { structuredContent, content } = await client.callTool({ name, arguments: args });
    expect(structuredContent).toMatchObject(expected);
    expect(JSON.parse(content[0].text)).toEqual(structuredContent);
  });
});

test("on stdio, bad lines get errors, the next request is served, and stdout holds nothing else", () => {
  const call = {
    jsonrpc: "2.0",
    id: 2,
    method: "tools/call",
    params: { name: "assess_risk", arguments: { function_name: "tax" } },
  };
  const lines = ["{oops", '{"id": 1}', JSON.stringify({ ...call, padding: "x".repeat(2 ** 21) }), JSON.stringify(call)];
  const { stdout, status } = spawnSync(process.execPath, serve(), { input: `${lines.join("\n")}\n`, encoding: "utf8" });
  expect(status).toBe(0);
  expect(
    stdout
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    { id: null, error: { code: -32700 } },
    { id: 1, error: { code: -32600 } },
    { id: null, error: { code: -32600, message: expect.stringContaining("at most") } },
    { id: 2, result: { structuredContent: { risk_score: 0 } } },
  ]);
});

describe("plain JSON-RPC", () => {
  const rpc = (method: string, params: unknown, id: unknown = 1) => ({ jsonrpc: "2.0", id, method, params });
  const good = rpc("trace_call_path", { function_name: "tax", direction: "inbound" });

  async function post(body: unknown, headers = {}, path = "/rpc") {
    const sent = request(address + path, { method: "POST", headers }).end(
      typeof body === "string" ? body : JSON.stringify(body),
    );
    const [response] = await once(sent, "response");
    const text = Buffer.concat(await response.toArray()).toString();
    return { status: response.statusCode, body: text && JSON.parse(text) };
  }

  test("answers a batch, and not a notification", async () => {
    const { body } = await post([good, { ...good, id: undefined }, rpc("nothing", {}, "b")]);
    expect(body).toMatchObject([
      { id: 1, result: { total: 1 } },
      { id: "b", error: { code: -32601 } },
    ]);
    expect(await post({ ...good, id: undefined })).toEqual({ status: 204, body: "" });
  });

  test.each([
    ["a bad argument", [rpc("assess_risk", { function_name: "nope" })], 200, -32602],
    ["no method", [{ jsonrpc: "2.0", id: 1 }], 200, -32600],
    ["malformed JSON", ["{oops"], 400, -32700],
    ["malformed JSON for MCP", ["{oops", {}, "/mcp"], 400, -32700],
    ["an oversized body", [" ".repeat(2 ** 21)], 413, -32600],
    ["a foreign Host", [good, { host: "example.com" }], 403, -32600],
    ["a foreign Origin", [good, { origin: "https://localhost.example.com" }, "/mcp"], 403, -32600],
    ["another path", [good, {}, "/"], 404, -32600],
  ])("refuses %s and goes on serving", async (_, args, status, code) => {
    expect(await post(...args)).toMatchObject({ status, body: { error: { code } } });
    expect(await post(good, { origin: "http://localhost:3000" })).toMatchObject({
      status: 200,
      body: { result: { total: 1 } },
    });
  });
});
