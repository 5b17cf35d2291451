import type { Framework } from "../../routing.js";

// Flask and FastAPI register routes in nearly the same way, so `routes/` reads both.

export const VERBS = new Set(["get", "post", "put", "patch", "delete", "head", "options", "websocket"]);

export const DECORATORS_WITH_METHODS = new Set(["route", "api_route"]);

/** Calls that take a path and then a handler. */
export const REGISTRATIONS = new Set(["add_url_rule", "add_api_route", "add_route"]);

export const APPLICATION = /(?:Flask|FastAPI|Quart|Starlette)$/;
export const ROUTER = /(?:Blueprint|Router|^Api)$/;

/** What a variable that holds one is usually called. */
export const ROUTER_NAME = /(?:^|[._])(?:app|application|api|router|routes|bp|blueprint|ns)(?:$|_)/i;

/** Matches all code that makes one, or sets up a subclass of one. */
export const MAKES_ROUTER =
  /(?:Flask|FastAPI|Quart|Starlette|Blueprint|Router|\bApi|\.__init__)\(|(?:\b|_)(?:app|application|api|router|routes|bp|blueprint|ns)(?:_\w{0,80})? = (?:\w+\.)*[A-Z]/;

/** The calls that mount a router, and whether their prefix takes the place of its own. */
export const MOUNTS = new Map([
  ["include_router", false],
  ["register_blueprint", true],
  ["add_namespace", true],
]);

/** Decorators and calls that make a function run around each request. */
export const HOOKS = /^(?:(?:before|after)(?:_app)?_request|middleware)$/;

export const DEPENDS = new Set(["Depends", "Security"]);

export const flaskAndFastApi: Framework = {
  name: "flask",
  packages: ["flask", "Flask", "fastapi", "quart", "starlette"],
  declares:
    /@[\w.]+\.(?:get|post|put|patch|delete|head|options|websocket|route|api_route)\s*\(|\.(?:get|post|put|patch|delete|route)\(["']\/.{0,300}\)\(|\.add_(?:url_rule|api_route|route|resource)\s*\(/,
  wires:
    /\.(?:include_router|register_blueprint|add_namespace|add_middleware|mount|middleware)\s*\(|\.(?:before|after)(?:_app)?_request\b/,
  middlewareMethods: ["__call__", "dispatch"],
};
