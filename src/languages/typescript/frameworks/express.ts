import type { Framework } from "../../routing.js";

// Express, Fastify, Hono and Koa register routes in nearly the same way, so `routes/router-calls.ts` reads them all.

export const VERBS = new Set(["get", "post", "put", "patch", "delete", "del", "head", "options", "all"]);

/** Calls that make an application, and those that make a router. Their names are also those of the types. */
export const APPLICATION = /^(?:[eE]xpress|[fF]astify|FastifyInstance|(?:OpenAPI)?Hono|Koa)$/;
export const ROUTER = /^(?:Koa|Promise)?Router$/;

/** What a variable that holds one is usually called. */
export const ROUTER_NAME = /^(?:app|server|fastify|router|routes)$|(?:App|Router|Routes)$/;

/** Fastify's hooks that run before the handler, in their order. */
export const HOOKS = ["onRequest", "preParsing", "preValidation", "preHandler"];

const VERB = "(?:get|post|put|patch|del|delete|head|options|all|on)";

const DECLARES = new RegExp(
  String.raw`\.route\s*[(<]|\.${VERB}\b[^;]{0,200}?["'\x60][/*]|(?:app|App|server|fastify|[rR]outer|[rR]outes)\s*\.${VERB}\(`,
);

const WIRES = /\.(?:use|route|basePath|register|addHook|prefix)\s*[(<]/;

/** Matches every function body in which `routes/router-calls.ts` may find something. */
export const ROUTER_CODE = new RegExp(
  String.raw`${DECLARES.source}|${WIRES.source}|(?:[eE]xpress|[fF]astify|Hono|Koa|\b(?:Koa|Promise)?Router)\s*[(<]`,
);

export const express: Framework = {
  name: "express",
  packages: ["express", "fastify", "hono", "koa"],
  declares: DECLARES,
  wires: WIRES,
};
