import { expect, test } from "vitest";
import { alarms, alarmsFor, contractFindings } from "./findings.js";

const ROUTE = 'router.get("/:id", show);\n';
const SERVER = {
  "app.ts":
    'import express from "express";\nimport { router } from "./orders";\nconst app = express();\napp.use("/api/orders", router);\n',
  "orders.ts": `import { Router } from "express";\nexport const router = Router();\nconst show = (req, res) => res.end();\n${ROUTE}`,
};
const hole = (name: string) => `\${${name}}`;
const ID = hole("id");

test.each([
  ["web/a.ts", `export const load = (id) => fetch(\`/api/orders/${ID}?full=1\`);`, "route-still-used"],
  [
    "web/a.ts",
    'const API = "/api";\nexport const load = (id) => axios.get(API + "/orders/" + id);',
    "route-still-used",
  ],
  ["web/a.ts", `export const load = (id) => http.get(\`/orders/${ID}\`);`, "route-still-used"],
  ["web/a.ts", `const urls = { one: (id) => \`/api/orders/${ID}\` };\nhttp.get(urls.one(1));`, "route-still-used"],
  ["web/a.py", 'def load(base_url, id):\n    return requests.get(f"{base_url}/api/orders/{id}")\n', "route-still-used"],
  [
    "web/a.go",
    'package a\nfunc f() { http.NewRequest(http.MethodGet, fmt.Sprintf("%s/api/orders/%d", host, 1), nil) }',
    "route-still-used",
  ],
  ["web/a.ts", 'http.get(first ? "/orders/1" : "/drafts");', "route-still-used"],
  ["web/a.html", '<button hx-get="/api/orders/{{ order.id }}">Show</button>', "route-still-used"],
  ["web/a.ts", `// fetch("/api/orders/1")\nexport const note = "/api/orders/1";`, "route-removed"],
  ["web/a.ts", 'fetch("/api/orders/1", { method: "DELETE" });', "route-removed"],
  ["web/a.ts", 'fetch("https://shop.example.com/api/orders/1");', "route-removed"],
  [
    "web/a.ts",
    'const shop = axios.create({ baseURL: "https://shop.example.com" });\nshop.get("/orders/1");',
    "route-removed",
  ],
  ["web/a.ts", `fetch(\`${hole("process.env.STRIPE_URL")}/orders/1\`);`, "route-removed"],
  ["web/a.ts", 'fetch("/api/orders/1/items");', "route-removed"],
  ["web/a.test.ts", 'test("a", () => fetch("/api/orders/1"));', "route-removed"],
])("a route goes, and %s has %s", async (path, text, rule) => {
  expect(await alarmsFor({ ...SERVER, [path]: text }, "orders.ts", ROUTE, "")).toEqual([`${rule} orders.ts:4`]);
});

const WITH_CLIENT = { ...SERVER, "web/a.ts": 'fetch("/api/orders/7");\n' };

test.each([
  ["orders.ts", "router.get", "router.post", ["route-still-used orders.ts:4"]],
  ["app.ts", "/api/orders", "/api/sales", ["route-still-used orders.ts:4"]],
  ["app.ts", 'app.use("/api/orders", router);', "", ["route-still-used orders.ts:4"]],
  ["orders.ts", ":id", ":orderId", []],
  ["orders.ts", "router.get", "router.all", []],
  ["orders.ts", ROUTE, 'for (const [path, handler] of [["/:id", show]]) router.get(path, handler);', []],
])("in %s, %s becomes %s", async (path, from, to, expected) => {
  expect(await alarmsFor(WITH_CLIENT, path, from, to)).toEqual(expected);
});

test("a prefix that moves from the mount to the route is no change", async () => {
  const edits = {
    "app.ts": SERVER["app.ts"].replace("/api/orders", "/api"),
    "orders.ts": SERVER["orders.ts"].replace("/:id", "/orders/:id"),
  };
  expect(await alarms(WITH_CLIENT, edits)).toEqual([]);
});

test("the finding names the client, and a new route only informs", async () => {
  const edits = { "orders.ts": SERVER["orders.ts"].replace(ROUTE, 'router.post("/", (req, res) => res.json({}));') };
  expect((await contractFindings(WITH_CLIENT, edits)).map(({ level, message }) => `${level}: ${message}`)).toEqual([
    "high: `GET /api/orders/:id` is removed, and `web/a.ts:1` still asks for it.",
    "low: Adds `POST /api/orders` to the API.",
  ]);
});

test("routes that go together, and that no client asks for, are one finding", async () => {
  const before = { ...SERVER, "orders.ts": `${SERVER["orders.ts"]}router.put("/:id", show);\n` };
  expect(await alarmsFor(before, "app.ts", "/api/orders", "/api/sales")).toEqual(["route-removed orders.ts:4"]);
});

const page = (name: string) =>
  `import { View } from "views";\n\nexport default function Page() {\n  const title = "A page that only shows a view";\n  return <View title={title} of="${name}" />;\n}\n`;
const PAGES = { "package.json": '{ "dependencies": { "next": "15" } }', "app/reports/page.tsx": page("a") };

test.each([
  ["app/admin/reports/page.tsx", "`GET /reports` becomes `GET /admin/reports`."],
  ["app/teams/page.tsx", "`GET /reports` is removed."],
])("a page goes, and one like it appears in %s", async (path, words) => {
  const [finding] = await contractFindings(PAGES, { "app/reports/page.tsx": null, [path]: page("b") });
  expect(finding.message).toContain(words);
});

test.each([
  ["/reports/:rest*", "route-removed"],
  ["/teams/:rest*", "route-still-used"],
])("a page goes, and Next.js rewrites %s", async (source, rule) => {
  const before = {
    ...PAGES,
    "app/reports/all/page.tsx": page("b"),
    "app/menu.tsx": 'export const Menu = () => <a href="/reports/all">All</a>;\n',
    "next.config.js": `export default { rewrites: () => [{ source: "${source}", destination: "/reports" }] };\n`,
  };
  expect(await contractFindings(before, { "app/reports/all/page.tsx": null })).toMatchObject([{ rule }]);
});

test("a part of a URL that may name a sibling route is no certain client", async () => {
  const before = {
    ...SERVER,
    "orders.ts": `${SERVER["orders.ts"]}router.get("/open", (req, res) => res.json([]));\n`,
    "web/a.ts": `export const load = (view) => fetch(\`/api/orders/${hole("view")}\`);`,
  };
  expect(await alarmsFor(before, "orders.ts", ROUTE, "")).toEqual(["route-removed orders.ts:4"]);
});
