import { describe, expect, it } from "vitest";
import { symbolLabel } from "../../../src/render/content/wording.js";
import { reportOn, symbolIn } from "../../support/report.js";
import type { Files } from "../../support/repository.js";
import { callersIn, routesIn } from "../../support/routes.js";

const dependingOn = (name: string) => JSON.stringify({ dependencies: { [name]: "*" } });

const GET = "export function GET() {}";
const PAGE = "export default function Page() {}";

const CASES: Record<string, [Files, string[]]> = {
  "Next.js: the app router": [
    {
      "package.json": dependingOn("next"),
      "src/app/api/books/[id]/route.ts": `${GET} export const DELETE = withRole(async () => {}, "admin");`,
      "src/app/api/auth/route.ts": "const handler = auth(); export { handler as GET, handler as POST };",
      "src/app/(shop)/@main/cart/page.tsx": PAGE,
      "src/app/(shop)/layout.tsx": "export default function Shop() {}",
      "src/app/page.tsx": PAGE,
      "src/app/_drafts/page.tsx": PAGE,
      "src/app/@modal/(.)cart/page.tsx": PAGE,
      "src/lib/app/route.ts": GET,
    },
    [
      'DELETE /api/books/[id] [withRole("admin")] -> DELETE',
      "GET / -> Page",
      "GET /api/auth -> handler",
      "GET /api/books/[id] -> GET",
      "GET /cart [layout] -> Page",
      "POST /api/auth -> handler",
    ],
  ],
  "Next.js: the pages router, a base path, and one application of two": [
    {
      "web/package.json": dependingOn("next"),
      "web/next.config.js": 'module.exports = { basePath: "/shop" };',
      "web/pages/index.tsx": PAGE,
      "web/pages/_app.tsx": PAGE,
      "web/pages/api/send.ts": "export default function send() {}",
      "admin/package.json": dependingOn("react"),
      "admin/pages/users.tsx": PAGE,
    },
    ["ANY /shop/api/send -> send", "GET /shop -> Page"],
  ],
  SvelteKit: [
    {
      "package.json": dependingOn("@sveltejs/kit"),
      "src/hooks.server.ts": "function session() {} export const handle = sequence(session);",
      "src/routes/api/[id]/+server.ts": GET,
      "src/routes/(app)/+layout.server.ts": "export function load() {}",
      "src/routes/(app)/cart/+page.svelte": "<p>Cart</p>",
      "src/routes/(app)/cart/+page.server.ts": "export const actions = { default() {} };",
    },
    [
      "GET /api/[id] [handle, session] -> GET",
      "GET /cart [handle, session, load] -> default",
      "POST /cart [handle, session] -> actions",
    ],
  ],
  Nuxt: [
    {
      "package.json": dependingOn("nuxt"),
      "server/api/books/index.post.ts": "export default defineEventHandler(() => {});",
      "server/routes/feed.xml.ts": "export default defineEventHandler(() => {});",
      "server/middleware/log.ts": "export default defineEventHandler(() => {});",
      "app/middleware/auth.global.ts": "export default defineNuxtRouteMiddleware(() => {});",
      "app/pages/books/[id].vue": "<template><p /></template>",
    },
    ["ANY /feed.xml [log] -> default", "GET /books/[id] [auth, log] -> default", "POST /api/books [log] -> default"],
  ],
  "Remix: routes by their names": [
    {
      "package.json": dependingOn("@remix-run/react"),
      "app/routes/_index.tsx": PAGE,
      "app/routes/_auth.users.$id_.edit/route.tsx": "export function action() {}",
      "app/routes/_auth.users.$id_.edit/form.tsx": PAGE,
      "app/routes/_auth.tsx": PAGE,
      "app/routes/files+/$.ts": "export function loader() {}",
      "app/routes/sitemap[.]xml.ts": "export function loader() {}",
    },
    ["GET / -> Page", "GET /files/* -> loader", "GET /sitemap.xml -> loader", "POST /users/:id/edit -> action"],
  ],
  "React Router: routes in nested folders": [
    {
      "package.json": dependingOn("@react-router/dev"),
      "app/routes.ts": "export default autoRoutes();",
      "app/routes/_shop/books/$id.tsx": PAGE,
      "app/routes/_shop/books/+cover.tsx": PAGE,
      "app/routes/_shop/index.tsx": PAGE,
    },
    ["GET / -> Page", "GET /books/:id -> Page"],
  ],
  "React Router: routes.ts": [
    {
      "package.json": dependingOn("@react-router/dev"),
      "app/routes.ts": `export default [index("./home.tsx"),
        layout("./shell.tsx", [...prefix("books", [route(":id", "books/one.tsx")])])] satisfies RouteConfig;`,
      "app/home.tsx": PAGE,
      "app/shell.tsx": PAGE,
      "app/books/one.tsx": "export function action() {}",
      "app/routes/unlisted.tsx": PAGE,
    },
    ["GET / -> Page", "POST /books/:id -> action"],
  ],
  "React Router: elements and objects": [
    {
      "app.tsx": `import { Route, createBrowserRouter } from "react-router-dom";
        function Users() {} function User() {} function Help() {} function save() {}
        const tree = <Route path="users" element={<Shell />}>
          <Route index element={<Users />} />
          <Route path=":id" element={<SignedIn><User /></SignedIn>} />
        </Route>;
        createBrowserRouter([{ path: "/help", Component: Help, action: save }]);`,
    },
    [
      "GET /help -> Help",
      "GET /users [Shell] -> Users",
      "GET /users/:id [Shell, SignedIn] -> User",
      "POST /help -> save",
    ],
  ],
  tRPC: [
    {
      "trpc.ts": `import { initTRPC } from "@trpc/server"; const t = initTRPC.create();
        export const router = t.router; export const adminProcedure = t.procedure.use(isAdmin);`,
      "root.ts": `import { router } from "./trpc"; import { books } from "./books"; import { ban, warn } from "./ban";
        export const appRouter = router({ books, admin: { ban }, users: router({ warn }) });`,
      "books.ts": `import { router, adminProcedure } from "./trpc";
        export const books = router({ remove: adminProcedure.use(limit).input(id).mutation(() => {}), shelf: { list: publicProcedure.query(() => {}) } });`,
      "ban.ts": `import { adminProcedure } from "./trpc";
        export const ban = adminProcedure.mutation(() => {}); export const warn = adminProcedure.mutation(() => {});`,
    },
    [
      "MUTATION admin.ban [adminProcedure] -> ban",
      "MUTATION books.remove [adminProcedure, limit]",
      "MUTATION users.warn [adminProcedure] -> warn",
      "QUERY books.shelf.list [publicProcedure]",
    ],
  ],
  "a project without the framework": [
    { "package.json": dependingOn("react"), "app/api/route.ts": GET, "pages/a.tsx": PAGE },
    [],
  ],
};

describe("routes by convention", () => {
  it.each(Object.entries(CASES))("%s", async (_, [files, routes]) => {
    expect(await routesIn(files)).toEqual(routes);
  });
});

describe("Next.js's middleware", () => {
  const pages = ["admin/users", "administer", "api/send", "login"];
  it.each([
    ["", pages],
    ['"/admin/:path*"', ["admin/users"]],
    ['["/login", { source: "/(api|trpc)(.*)" }]', ["api/send", "login"]],
    [String.raw`"/((?!api/|login|_next/static|.*\\.png$).*)"`, ["admin/users", "administer"]],
  ])("is called by the routes that fit the matcher %s", async (matcher, wrapped) => {
    const files = {
      ...Object.fromEntries(pages.map((page) => [`app/${page}/route.ts`, GET])),
      "package.json": dependingOn("next"),
      "middleware.ts": `export function middleware() {} export const config = { ${matcher && `matcher: ${matcher}`} };`,
    };
    const callers = wrapped.map((page) => `app/${page}/route.ts#GET`);
    expect(await callersIn(files, "middleware.ts#middleware")).toEqual({ onDemand: callers, inWholeGraph: callers });
  });
});

it("a report names a removed handler by its path, and reaches a page that another file passes on", async () => {
  const report = await reportOn(
    {
      "package.json": dependingOn("next"),
      "app/api/send/route.ts": "export function POST() {}",
      "app/cart/page.tsx": 'export { default } from "../../views/cart";',
      "views/cart.tsx": "export default function Cart() { return 1; }",
    },
    { "app/api/send/route.ts": null, "views/cart.tsx": "export default function Cart() { return 2; }" },
  );
  expect(symbolLabel(symbolIn(report, "app/api/send/route.ts#POST"))).toBe("POST /api/send");
  expect(symbolIn(report, "views/cart.tsx#Cart").routes).toEqual(["GET /cart"]);
});
