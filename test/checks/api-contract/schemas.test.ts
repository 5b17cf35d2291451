import { describe, expect, test } from "vitest";
import { reportOn } from "../../support/report.js";
import { alarms, alarmsFor, contractFindings } from "./findings.js";

describe("protobuf", () => {
  const HEADER = 'syntax = "proto3";\npackage shop;\n';
  const ITEM = "message Item { string sku = 1; }\n";
  const PROTO = `${HEADER}message Order {
  string id = 1;
  int64 cents = 2;
  repeated Item items = 3;
  string note = 4 [deprecated = true];
  reserved 9;
}
enum State { NEW = 0; PAID = 1; }
service Orders {
  rpc Get(Order) returns (Order);
}
${ITEM}`;

  test.each([
    ["cents = 2", "cents = 5", ["schema-break a.proto:5"]],
    ["int64 cents", "string cents", ["schema-break a.proto:5"]],
    ["int64 cents = 2;", "", ["schema-break a.proto:5"]],
    ["int64 cents = 2;", "reserved 2;", ["retired a.proto:5"]],
    ["string note = 4 [deprecated = true];", "", ["retired a.proto:7"]],
    ["int64 cents", "int64 amount", ["schema-may-break a.proto:5"]],
    [
      "string id = 1;\n  int64 cents = 2;",
      "\n  int64 cents = 1;",
      ["schema-break a.proto:4", "schema-break a.proto:5"],
    ],
    ["repeated Item", "Item", ["schema-break a.proto:6"]],
    ["reserved 9;", "bool gift = 9;", ["schema-break a.proto:8"]],
    [" PAID = 1;", "", ["schema-break a.proto:10"]],
    ["returns (Order)", "returns (stream Order)", ["schema-break a.proto:12"]],
    ["rpc Get(Order) returns (Order);", "", ["schema-break a.proto:12"]],
    ["int64 cents = 2;", "int64 cents 2;", ["unreadable a.proto:5"]],
    ["repeated Item", "repeated .shop.Item", []],
    ["int64 cents", "optional int64 cents", []],
    ["int64 cents = 2;", "oneof price { int64 cents = 2; string free = 5; }", []],
    ["string id = 1;", "string id = 1; // was: string key = 7;", []],
  ])("%s becomes %j", async (from, to, expected) => {
    expect(await alarmsFor({ "a.proto": PROTO }, "a.proto", from, to)).toEqual(expected);
  });

  test("a message that moves to another file is no change", async () => {
    const edits = { "a.proto": PROTO.replace(ITEM, ""), "b.proto": HEADER + ITEM };
    expect(await contractFindings({ "a.proto": PROTO }, edits)).toEqual([]);
  });

  test("a new field only informs", async () => {
    const report = await reportOn(
      { "a.proto": PROTO },
      { "a.proto": PROTO.replace("reserved 9;", "bool gift = 5; reserved 9;") },
    );
    expect(report.findings.map(({ level, message }) => [level, message])).toEqual([
      ["low", "Adds `Order.gift` to the API."],
    ]);
  });
});

describe("GraphQL", () => {
  const SCHEMA = `type Query {
  orders(first: Int, state: State!): [Order!]!
}
type Order {
  id: ID!
  note: String
  code: String @deprecated
}
enum State { NEW PAID }
input Draft { note: String }
`;

  test.each([
    ["  note: String\n", "", ["schema-break s.graphql:6"]],
    ["code: String @deprecated", "", ["retired s.graphql:7"]],
    ["id: ID!", "id: ID", ["schema-break s.graphql:5"]],
    ["first: Int", "first: Int!", ["schema-break s.graphql:2"]],
    ["{ note: String }", "{ note: String, sku: ID! }", ["schema-break s.graphql:10"]],
    [" PAID", "", ["schema-break s.graphql:9"]],
    ["id: ID!", "id ID!", ["unreadable s.graphql:5"]],
    ["  note: String\n", "  note: String!\n", []],
    ["State!", "State", []],
    ["first: Int", "first: Int, last: Int! = 5", []],
  ])("%j becomes %j", async (from, to, expected) => {
    expect(await alarmsFor({ "s.graphql": SCHEMA }, "s.graphql", from, to)).toEqual(expected);
  });

  test("a field may move to an extension in another file", async () => {
    const edits = {
      "s.graphql": SCHEMA.replace("  note: String\n", ""),
      "t.graphql": "extend type Order { note: String }",
    };
    expect(await alarms({ "s.graphql": SCHEMA }, edits)).toEqual([]);
  });

  test("a schema in a tagged template is read", async () => {
    const files = { "s.ts": `import gql from "graphql-tag";\nexport const typeDefs = gql\`\n${SCHEMA}\`;\n` };
    expect(await alarmsFor(files, "s.ts", "id: ID!", "id: Int!")).toEqual(["schema-break s.ts:7"]);
  });
});

describe("OpenAPI", () => {
  const FILES = {
    "api.yaml": `openapi: 3.0.3
paths:
  /orders/{id}:
    put:
      parameters:
        - { name: dry, in: query, schema: { type: boolean } }
      requestBody:
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Draft" }
      responses:
        "200":
          content:
            application/json:
              schema: { $ref: "./parts/order.yaml" }
components:
  schemas:
    Draft:
      required: [sku]
      properties:
        sku: { type: string, maxLength: 20 }
        size: { type: string, enum: [S, M] }
`,
    "parts/order.yaml": `type: object
required: [id]
properties:
  id: { type: integer }
  code: { type: string, deprecated: true }
  parent: { $ref: "./order.yaml" }
`,
  };
  const DRAFT = '{ $ref: "#/components/schemas/Draft" }';

  test.each([
    ["api.yaml", "    put:", "    post:", ["schema-break api.yaml:4"]],
    ["api.yaml", "in: query,", "in: query, required: true,", ["schema-break api.yaml:6"]],
    ["api.yaml", "[sku]", "[sku, size]", ["schema-break api.yaml:19"]],
    ["api.yaml", "maxLength: 20", "maxLength: 10", ["schema-break api.yaml:21"]],
    ["api.yaml", "[S, M]", "[S]", ["schema-break api.yaml:22"]],
    ["api.yaml", '"200"', '"201"', ["schema-break api.yaml:12"]],
    ["api.yaml", "./parts/order.yaml", "../order.yaml", ["unreadable api.yaml:15"]],
    ["api.yaml", "./parts/order.yaml", "https://schemas.invalid/order.yaml", ["unreadable api.yaml:15"]],
    ["api.yaml", "[S, M] }", "[S, M] }\n  a: &a [*a]", ["unreadable api.yaml:23"]],
    ["parts/order.yaml", "[id]", "[]", ["schema-break parts/order.yaml:4"]],
    ["parts/order.yaml", "integer", "string", ["schema-break parts/order.yaml:4"]],
    ["parts/order.yaml", "integer", "integer, nullable: true", ["schema-break parts/order.yaml:4"]],
    ["parts/order.yaml", "  code: { type: string, deprecated: true }\n", "", ["retired parts/order.yaml:5"]],
    ["parts/order.yaml", "[id]", "[id, code]", []],
    ["api.yaml", "type: boolean", "type: string", []],
    ["api.yaml", "{id}", "{orderId}", []],
    ["api.yaml", "[sku]", "[]", []],
    ["api.yaml", "[S, M]", "[S, M, L]", []],
    ["api.yaml", DRAFT, `{ allOf: [${DRAFT}] }`, []],
    ["api.yaml", DRAFT, `{ oneOf: [${DRAFT}, { type: array }] }`, []],
  ])("in %s, %j becomes %j", async (path, from, to, expected) => {
    expect(await alarmsFor(FILES, path, from, to)).toEqual(expected);
  });
});
