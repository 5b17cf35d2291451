import { pluralize, singularize } from "inflection";
import type { MiddlewareFact, RouterRef } from "../../routing.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { type Call, literalOf, namesIn } from "../syntax.js";

/** What the blocks around a line of routes say about it. */
export interface RouteScope {
  router: RouterRef;
  /** The modules in which its controllers are looked for first. */
  nesting: readonly string[];
  path: string;
  /** The path without the resources in it, for `shallow` ones. */
  shallowPath: string;
  shallow?: boolean;
  /** As a path: `admin/reports`. */
  module: string;
  controller?: string | undefined;
  /** Directly in the block of a resource: its paths. `path` is then the one that nested routes get. */
  resource?: { collection: string; member: string; new: string } | undefined;
  /** In its `member`, `collection` or `new`. */
  isInResource?: boolean;
  middleware: readonly MiddlewareFact[];
}

/** One route, before it has a symbol. */
export interface Endpoint {
  method: string;
  path: string;
  controller: string | undefined;
  action: string | undefined;
}

const ACTIONS = [
  ["index", "GET", "collection", ""],
  ["create", "POST", "collection", ""],
  ["new", "GET", "new", ""],
  ["edit", "GET", "member", "/edit"],
  ["show", "GET", "member", ""],
  ["update", "PATCH", "member", ""],
  ["update", "PUT", "member", ""],
  ["destroy", "DELETE", "member", ""],
] as const;

/** A part that is no literal stands in angle brackets. */
export function pathOf(node: SyntaxNode | undefined): string | undefined {
  if (!node || node.type === "nil") return node && "";
  if (node.type !== "string") return literalOf(node) ?? `<${node.text.replace(/\s/g, "")}>`;
  return node.namedChildren
    .map(({ type, text }) => (type === "interpolation" ? `<${text.slice(2, -1)}>` : text))
    .join("");
}

/** A name that starts with a slash leaves the modules around it. */
function inModule(module: string, name: string | undefined): string {
  return name?.startsWith("/") ? name.slice(1) : [module, name].filter(Boolean).join("/");
}

/** Inside `scope` or `namespace`. The latter's name is both a path and a module. */
export function narrowed(scope: RouteScope, { name, positional, options }: Call): RouteScope {
  const written = positional.map(pathOf).join("/");
  const path = pathOf(options.get("path")) ?? written;
  return {
    ...scope,
    path: `${scope.path}/${path}`,
    shallowPath: `${scope.shallowPath}/${pathOf(options.get("shallow_path")) ?? path}`,
    shallow: scope.shallow || options.get("shallow")?.type === "true",
    module: inModule(scope.module, literalOf(options.get("module")) ?? (name === "namespace" ? written : undefined)),
    controller: literalOf(options.get("controller")) ?? scope.controller,
    resource: path === "" ? scope.resource : undefined,
  };
}

/** The routes of `resources :name` or `resource :name`, and the scope of its block. */
export function resourceOf(name: string, site: Call, scope: RouteScope): { endpoints: Endpoint[]; inner: RouteScope } {
  const { options } = site;
  const isMany = site.name === "resources";
  const segment = pathOf(options.get("path")) ?? name;
  const parameter = literalOf(options.get("param")) ?? "id";
  const shallow = options.has("shallow") ? options.get("shallow")?.type === "true" : Boolean(scope.shallow);
  const collection = `${scope.path}/${segment}`;
  const ofOne = shallow && isMany ? `${scope.shallowPath}/${segment}` : collection;
  const resource = { collection, member: isMany ? `${ofOne}/:${parameter}` : ofOne, new: `${collection}/new` };
  const key = singularize(literalOf(options.get("as")) ?? name);
  const module = inModule(scope.module, literalOf(options.get("module")));
  const controller = literalOf(options.get("controller")) ?? (isMany ? name : pluralize(name));
  const lists = (option: string, action: string): boolean =>
    namesIn(options.get(option)).some((it) => it.name === action);
  const isWanted = (action: string): boolean =>
    (isMany || action !== "index") && (!options.has("only") || lists("only", action)) && !lists("except", action);
  return {
    endpoints: ACTIONS.filter(([action]) => isWanted(action)).map(([action, method, on, suffix]) => ({
      method,
      path: resource[on] + suffix,
      controller: inModule(module, controller),
      action,
    })),
    inner: { ...scope, path: isMany ? `${ofOne}/:${key}_${parameter}` : ofOne, module, controller, resource, shallow },
  };
}

/** The routes of `get`, `post`, `match`, `root` and the like. */
export function endpointsOf({ name: verb, node, positional, options }: Call, scope: RouteScope): Endpoint[] {
  const arrow = node
    .field("arguments")
    ?.namedChildren.find((it) => it.child("=>") && it.field("key")?.type === "string");
  const written = verb === "root" ? "" : pathOf(positional[0] ?? arrow?.field("key"));
  if (written === undefined) return [];
  const target = options.get("to") ?? (verb === "root" ? positional[0] : arrow?.field("value"));
  const [action, controller] = literalOf(target)?.split("#").reverse() ?? [];
  // `get "photos/search"` alone names its controller and its action.
  const plain = written.replace(/^\/|\(\.:format\)$/g, "").replaceAll("-", "_");
  const [, folder, last] = (!target && /^(?:([\w/]+)\/)?(\w+)$/.exec(plain)) || [];
  const named = action ?? literalOf(options.get("action")) ?? last;
  const owner =
    controller ??
    literalOf(options.get("controller")) ??
    (options.has("action") ? undefined : folder) ??
    scope.controller;
  const bases: Record<string, string | undefined> = { ...scope.resource };
  const base = bases[literalOf(options.get("on")) ?? ""] ?? scope.path;
  // On a member or a collection, the symbol of a standard action adds nothing to the path.
  const isStandard = /^:(?:index|create|new|show|update|destroy)$/.test(positional[0]?.text ?? "");
  const isCanonical = isStandard && (options.has("on") || scope.isInResource);
  const path = `${base}/${pathOf(options.get("path")) || (isCanonical ? "" : written)}`;
  const verbs =
    verb === "match" ? namesIn(options.get("via")).map(({ name }) => name) : [verb === "root" ? "get" : verb];
  return (verbs.length > 0 ? verbs : ["all"]).map((method) => ({
    method: method === "all" ? "ANY" : method.toUpperCase(),
    path,
    controller: named && owner && inModule(scope.module, owner),
    action: named,
  }));
}
