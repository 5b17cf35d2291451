import { describe, expect, it } from "vitest";
import type { Files } from "../../support/repository.js";
import { routesIn } from "../../support/routes.js";

const EXPRESS = 'import express, { Router } from "express";\n';

const CASES: Record<string, [Files, string[]]> = {
  "mounts in other files, with the middleware added before them": [
    {
      "app.ts": `${EXPRESS}import api from "./api"; import { auth, log } from "./guards";
        const app = express();
        app.use(log);
        app.get("/health", (req, res) => res.end());
        app.use("/api", auth("user"), api);
        app.use(function late(req, res) {});`,
      "api.ts": `${EXPRESS}import { users } from "./users";
        const router = Router(); router.use("/users", users); export default router;`,
      "users.ts": `${EXPRESS}import { admin } from "./guards";
        export const users: Router = Router();
        function show() {} function remove() {}
        users.get("/:id", show);
        users.use(admin);
        users.route("/:id").delete(remove);`,
      "guards.ts": "export function log() {} export function admin() {} export function auth(role) {}",
    },
    [
      'DELETE /api/users/:id [log, auth("user"), admin] -> remove',
      'GET /api/users/:id [log, auth("user")] -> show',
      "GET /health [log]",
    ],
  ],
  "CommonJS, with functions that are handed a router or return one": [
    {
      "app.js": `const app = require("express")(); const express = require("express");
        const { secure } = require("./secure");
        const server = express();
        require("./open")(server);
        secure(server);
        server.use("/v1", require("./made")());
        server.use("/v2", require("./plain"));`,
      "open.js": 'module.exports = function (app) { app.get("/open", (req, res) => {}); };',
      "secure.js": "function auth() {} exports.secure = (app) => { app.use(auth); };",
      "made.js": `const { Router } = require("express");
        module.exports = () => { const r = Router(); r.post("/made", (req) => {}); return r; };`,
      "plain.js":
        'const router = require("express").Router(); router.put("/plain", (req) => {}); module.exports = router;',
    },
    ["GET /open", "POST /v1/made [auth]", "PUT /v2/plain [auth]"],
  ],
  "a router in a field, and one behind a declared type": [
    {
      "app.ts": `${EXPRESS}import { Books, loans } from "./books";
        const app = express(); app.use("/books", new Books().router); app.use("/loans", loans());`,
      "books.ts": `${EXPRESS}export class Books {
          router: Router;
          constructor() { this.router = Router(); this.router.get("/", wrap(this.list.bind(this))); }
          list() {}
        }
        export function loans(): Router { const router: Router = Router(); router.get("/due", (req) => {}); return router; }`,
    },
    ["GET /books [wrap] -> Books.list", "GET /loans/due"],
  ],
  "constants in paths, and what stays unknown": [
    {
      "paths.ts": 'export const API = "/api"; export const V1 = API + "/v1";',
      "app.ts": `${EXPRESS}import { V1 } from "./paths";
        const app = express(); const loose = Router();
        app.get(\`\${V1}/a\`, (req) => {});
        app.get(process.env.BASE + "/b", (req) => {});
        loose.get("/c", (req) => {});`,
    },
    ["GET /<process.env.BASE>/b (part)", "GET /api/v1/a", "GET /c (part)"],
  ],
  "middleware for some paths, and a router mounted twice": [
    {
      "app.ts": `${EXPRESS}const app = express(); const router = Router();
        router.get("/x", [one, two], (req) => {});
        app.use("/admin", guard); app.use("/admin", router); app.use("/administer", router);`,
    },
    ["GET /admin/x [guard, one, two]", "GET /administer/x [one, two]"],
  ],
  "Fastify's plugins and hooks": [
    {
      "app.ts": `import fastify from "fastify"; import users from "./users";
        const app = fastify(); app.register(users, { prefix: "/users" }); app.get("/", (req) => {});`,
      "users.ts": `export default async function (instance) {
          instance.post("/", { preHandler: [admin] }, (request) => {});
          instance.addHook("onRequest", auth);
        }`,
    },
    ["GET /", "POST /users [auth, admin]"],
  ],
  "Hono's sub-applications": [
    {
      "app.ts": `import { Hono } from "hono"; import { books } from "./books";
        const app = new Hono().basePath("/api"); app.use("/books/*", auth); app.use("/books", exact); app.route("/books", books);`,
      "books.ts":
        'import { Hono } from "hono"; export const books = new Hono().get("/", (c) => {}).post("/:id", (c) => {});',
    },
    ["GET /api/books [auth, exact]", "POST /api/books/:id [auth]"],
  ],
  "Koa's routers": [
    {
      "app.ts": `import Koa from "koa"; import Router from "@koa/router"; import users from "./users";
        const app = new Koa(); const api = new Router({ prefix: "/api" });
        api.use("/v1", users.routes(), users.allowedMethods()); app.use(session()); app.use(api.routes());`,
      "users.ts": `import Router from "@koa/router"; const router = new Router(); router.prefix("/users");
        router.get("user", "/:id", (ctx) => {}); router.del("/:id", admin, (ctx) => {}); export default router;`,
    },
    ["DELETE /api/v1/users/:id [session, admin]", "GET /api/v1/users/:id [session]"],
  ],
  "NestJS's global prefix, guards and middleware": [
    {
      "main.ts": `import { NestFactory } from "@nestjs/core";
        async function start() { const app = await NestFactory.create(App); app.setGlobalPrefix("api", { exclude: ["health"] }); }
        @Module({ providers: [{ provide: APP_GUARD, useClass: SignedIn }] })
        class App { configure(consumer) { consumer.apply(Audit).forRoutes("users"); } }`,
      "keys.ts": 'export enum Key { Users = "users" }',
      "users.ts": `import { Key } from "./keys";
        @Controller(Key.Users) @UseGuards(Tenant)
        export class Users { @Delete(":id") @Roles("admin") @ApiOperation({}) remove() {} }
        @Controller() export class Health { @Get("health") check() {} }`,
    },
    [
      'DELETE /api/users/:id [SignedIn, Audit, Tenant, Roles("admin")] -> Users.remove',
      "GET /health [SignedIn] -> Health.check",
    ],
  ],
  "NestJS's versions, under a prefix from a local": [
    {
      "main.ts": `import "@nestjs/core";
        function start(app) { const prefix = "api"; app.setGlobalPrefix(prefix); app.enableVersioning({ defaultVersion: "1" }); }`,
      "cats.ts": `@Controller("cats") export class Cats {
          @Get() list() {} @Version(["2", "3"]) @Post() add() {} @Version(VERSION_NEUTRAL) @Get("map") map() {}
        }`,
    },
    [
      "GET /api/cats/map -> Cats.map",
      "GET /api/v1/cats -> Cats.list",
      "POST /api/v2/cats -> Cats.add",
      "POST /api/v3/cats -> Cats.add",
    ],
  ],
  "paths from a table, and a constant that holds itself": [
    {
      "paths.ts": 'export const PATHS = { users: { all: "/users" } } as const; export const LOOP = LOOP + "";',
      "app.ts": `${EXPRESS}import { PATHS, LOOP } from "./paths";
        const app = express(); app.get(PATHS.users.all, (req) => {}); app.put(LOOP, (req) => {});`,
    },
    ["GET /users", "PUT /<LOOP> (part)"],
  ],
  "routers mounted in a loop": [
    {
      "app.js": `${EXPRESS}const app = express(); const books = Router(); const loans = Router();
        books.get("/", (req) => {}); loans.post("/", (req) => {});
        const table = [{ path: "/books", router: books }, { path: "/loans", router: loans }];
        for (const { path, router } of table) app.use(path, router);
        table.forEach((row) => app.use("/v1" + row.path, row.router));`,
    },
    ["GET /books", "GET /v1/books", "POST /loans", "POST /v1/loans"],
  ],
  "Fastify's wrapped plugins": [
    {
      "app.ts": `import fastify from "fastify"; import fp from "fastify-plugin";
        const users = fp(async (server) => { server.get("/me", (req) => {}); });
        fastify().register(users, { prefix: "/users" });`,
    },
    ["GET /users/me"],
  ],
  "a client's requests are no routes": [
    {
      "client.ts": `${EXPRESS}const app = express(); app.get(middleware, handler); api.get("/x", options); cache.get(key, fallback);`,
    },
    [],
  ],
};

describe("joined routes in TypeScript and JavaScript", () => {
  it.each(Object.entries(CASES))("%s", async (_, [files, routes]) => {
    expect(await routesIn(files)).toEqual(routes);
  });
});
