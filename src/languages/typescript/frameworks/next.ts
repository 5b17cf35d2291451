import type * as t from "@babel/types";
import type { Framework, PathText, RoutingFact, UseFact } from "../../routing.js";
import { folderOf } from "../../toolkit/folders.js";
import { Applications } from "../routes/applications.js";
import { itemsOf } from "../routes/arguments.js";
import {
  exportedMiddleware,
  exportedRoutes,
  HTTP_METHODS,
  nodesOf,
  type PlacedFile,
  placeRules,
  withoutGroups,
  withoutIndex,
} from "../routes/file-routes.js";
import { propertyValue, stringOf } from "../syntax/nodes.js";

const BY_METHOD = Object.fromEntries(HTTP_METHODS.map((method) => [method, method]));

// A folder such as `_lib` is private, and one such as `(.)photo` shows another route in place.
const NOT_ROUTED = /(?:^|\/)(?:_|\(\.+\))/;

export const next: Framework = {
  name: "next",
  packages: ["next"],
  conventions: placeRules("next", new Applications(["next"], "next.config"), [
    { pattern: /^(?:src\/)?app\/(.*\/)?route\.[jt]sx?$/, factsOf: (file) => appRoutes(file, BY_METHOD) },
    { pattern: /^(?:src\/)?app\/(.*\/)?page\.[jt]sx?$/, factsOf: (file) => appRoutes(file, { default: "GET" }) },
    { pattern: /^(?:src\/)?app\/(?:.*\/)?layout\.[jt]sx?$/, wires: true, factsOf: layout },
    { pattern: /^(?:src\/)?pages\/(api\/.*)\.[jt]sx?$/, factsOf: (file) => pageRoute(file, "ANY") },
    {
      pattern: /^(?:src\/)?pages\/(?!_(?:app|document|error)\.)(.*)\.[jt]sx?$/,
      factsOf: (file) => pageRoute(file, "GET"),
    },
    { pattern: /^(?:src\/)?(middleware|proxy)\.[jt]s$/, wires: true, factsOf: middleware },
    { pattern: /^next\.config\.[cm]?[jt]s$/, wires: true, factsOf: basePath },
  ]),
};

function appRoutes(file: PlacedFile, methods: Record<string, string>): RoutingFact[] {
  const [folder = ""] = file.groups;
  if (NOT_ROUTED.test(folder)) return [];
  const withoutSlots = withoutGroups(folder).replace(/(?<=^|\/)@[^/]*/g, "");
  return exportedRoutes(file, withoutSlots.replace(/%5F/gi, "_"), methods);
}

function pageRoute(file: PlacedFile, method: string): RoutingFact[] {
  return exportedRoutes(file, withoutIndex(file.groups[0] ?? ""), { default: method });
}

/** A layout runs for the pages below it, and for no route handler. */
function layout(file: PlacedFile): RoutingFact[] {
  const declaredIn = { folder: folderOf(file.path), name: /^page\./ };
  return [
    {
      kind: "use",
      router: file.router,
      offset: 0,
      middleware: exportedMiddleware(file, ["default"], "layout"),
      declaredIn,
    },
  ];
}

function middleware(file: PlacedFile): RoutingFact[] {
  const [name = ""] = file.groups;
  const use = {
    kind: "use",
    router: file.router,
    offset: 0,
    middleware: exportedMiddleware(file, [name, "default"], name),
  } as const;
  const matchers = itemsOf(settingIn(file, "matcher")).map((item) => stringOf(propertyValue(item, "source") ?? item));
  return matchers.length > 0 ? matchers.map((matcher) => ({ ...use, ...patternsOf(matcher ?? "/(.*)") })) : [use];
}

/** A matcher is a regular expression from the repository, so it is taken apart and never run. */
function patternsOf(matcher: string): Pick<UseFact, "only" | "except"> {
  const [, start = "", excluded] = /^([^(]*)\(+\?!(.*)\)(?:\.[*+]|\[)/.exec(matcher) ?? [];
  if (excluded !== undefined) {
    const plain = excluded
      .replaceAll("\\", "")
      .split("|")
      .filter((option) => /^[\w./-]+\$?$/.test(option));
    const except = plain.map((option) => [
      start + option.replace(/[/$]?$/, (end) => ({ "/": "/*/**", $: "" })[end] ?? "*/**"),
    ]);
    return { only: [[start, "/**"]], except };
  }
  const [, before = matcher, options = "", after = ""] = /^([^(]*)\(([\w/-]+(?:\|[\w/-]+)*)\)(.*)$/.exec(matcher) ?? [];
  const patternOf = (option: string): PathText => [
    `${before}${option}${after}`.replace(/\/?(?::\w+[*+?]|(?::\w+)?\(.*)$/, "/**"),
  ];
  return { only: options.split("|").map(patternOf) };
}

function basePath(file: PlacedFile): RoutingFact[] {
  const prefix = stringOf(settingIn(file, "basePath"));
  return prefix ? [{ kind: "prefix", router: file.router, offset: 0, prefix: [prefix] }] : [];
}

function settingIn({ path, project }: PlacedFile, key: string): t.Node | undefined {
  if (!project.mentions(path, key)) return undefined;
  return nodesOf(path, project).flatMap((node) => propertyValue(node, key) ?? [])[0];
}
