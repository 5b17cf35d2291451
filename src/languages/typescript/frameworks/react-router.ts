import type * as t from "@babel/types";
import { name } from "../../expression.js";
import type { Framework, MiddlewareFact, RouteFact } from "../../routing.js";
import { itemsOf } from "../routes/arguments.js";
import { nodesOf } from "../routes/file-routes.js";
import { dottedName, propertyValue, spanOf, startOf, stringOf, uncast } from "../syntax/nodes.js";

// React Router as a library: routes are `<Route>` elements or objects, and their components are the handlers.

const DECLARES = /<Route\b|\b(?:create(?:Browser|Hash|Memory)Router|useRoutes|RouteObject)\b/;

const HANDLERS = { loader: "GET", action: "POST" };

/** A route in either form. */
interface Entry {
  option(key: string): t.Node | undefined;
  children: readonly t.Node[];
}

/** What a route takes from those around it. */
interface Context {
  path: RouteFact["path"];
  middleware: MiddlewareFact[];
}

export const reactRouter: Framework = {
  name: "react-router",
  packages: ["react-router"],
  conventions: {
    paths: /\.[jt]sx?$/,
    claims: (path, project) => project.mentions(path, "react-router") && DECLARES.test(project.text(path)),
    factsOf(path, project) {
      const contexts = new Map<t.Node, Context>();
      return nodesOf(path, project).flatMap((node) => {
        const entry = entryOf(node);
        return entry ? routesOf(entry, node, contexts) : [];
      });
    },
  },
};

function routesOf({ option, children }: Entry, node: t.Node, contexts: Map<t.Node, Context>): RouteFact[] {
  const outer = contexts.get(node) ?? { path: [], middleware: [] };
  const written = option("path");
  const own = written && (stringOf(written) ?? { written: dottedName(written) ?? "path" });
  const path =
    own === undefined ? outer.path : typeof own === "string" && own.startsWith("/") ? [own] : [...outer.path, "/", own];
  const components = componentsIn(option("element") ?? option("Component") ?? option("component"));
  for (const child of children) contexts.set(child, { path, middleware: [...outer.middleware, ...components] });
  if (own === undefined && !option("index")) return [];
  const route = { kind: "route", offset: startOf(node), path } as const;
  const hasIndex = children.some((child) => entryOf(child)?.option("index"));
  const pages = hasIndex ? [] : components.slice(-1).map(({ value }) => ({ methods: ["GET"], handler: value }));
  const data = Object.entries(HANDLERS).flatMap(([key, method]) =>
    componentsIn(option(key)).map(({ value }) => ({ methods: [method], handler: value })),
  );
  const middleware = [...outer.middleware, ...components.slice(0, -1)];
  return [...pages.map((page) => ({ ...route, ...page, middleware })), ...data.map((one) => ({ ...route, ...one }))];
}

function entryOf(node: t.Node): Entry | undefined {
  if (node.type === "ObjectExpression") {
    const option = (key: string): t.Node | undefined => propertyValue(node, key);
    const isRoute = ["element", "Component", "loader", "children"].some(option);
    return isRoute ? { option, children: itemsOf(option("children")) } : undefined;
  }
  if (node.type !== "JSXElement" || tagOf(node) !== "Route") return undefined;
  const option = (key: string): t.Node | undefined => {
    const found = node.openingElement.attributes.find((it) => it.type === "JSXAttribute" && it.name.name === key);
    const value = found?.type === "JSXAttribute" ? (found.value ?? found) : undefined;
    return value?.type === "JSXExpressionContainer" ? uncast(value.expression) : value;
  };
  return { option, children: node.children };
}

/** `<RequireAuth><Page /></RequireAuth>`, outermost first. */
function componentsIn(node: t.Node | undefined): MiddlewareFact[] {
  const tag = node?.type === "JSXElement" ? tagOf(node) : node?.type === "Identifier" ? node.name : undefined;
  if (!node || tag === undefined) return [];
  const inner = node.type === "JSXElement" ? node.children.find(({ type }) => type === "JSXElement") : undefined;
  return [{ name: tag, value: name(tag), ...spanOf(node) }, ...componentsIn(inner)];
}

function tagOf({ openingElement }: t.JSXElement): string | undefined {
  return openingElement.name.type === "JSXIdentifier" ? openingElement.name.name : undefined;
}
