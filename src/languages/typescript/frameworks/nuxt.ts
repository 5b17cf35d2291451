import type { Framework, RoutingFact } from "../../routing.js";
import { Applications } from "../routes/applications.js";
import {
  exportedMiddleware,
  exportedRoutes,
  type PlacedFile,
  placeRules,
  withoutGroups,
  withoutIndex,
} from "../routes/file-routes.js";

const METHOD_SUFFIX = /\.(get|post|put|patch|delete|head|options)$/;

export const nuxt: Framework = {
  name: "nuxt",
  packages: ["nuxt"],
  conventions: placeRules("nuxt", new Applications(["nuxt"], "nuxt.config"), [
    { pattern: /^(?:src\/)?server\/(?:routes\/|(?=api\/))(.*)\.m?[jt]s$/, factsOf: endpoint },
    { pattern: /^(?:src\/|app\/)?pages\/(.*?)(?:\.client|\.server)?\.vue$/, factsOf: page },
    { pattern: /^(?:src\/)?server\/middleware\/(.*)\.m?[jt]s$/, wires: true, factsOf: middleware },
    { pattern: /^(?:src\/|app\/)?middleware\/([^/]*)\.global\.[jt]s$/, wires: true, factsOf: pageMiddleware },
  ]),
};

function endpoint(file: PlacedFile): RoutingFact[] {
  const [name = ""] = file.groups;
  const method = METHOD_SUFFIX.exec(name)?.[1]?.toUpperCase() ?? "ANY";
  return exportedRoutes(file, withoutIndex(withoutGroups(name.replace(METHOD_SUFFIX, ""))), { default: method });
}

function page(file: PlacedFile): RoutingFact[] {
  return exportedRoutes(file, withoutIndex(withoutGroups(file.groups[0] ?? "")), { default: "GET" });
}

function middleware(file: PlacedFile): RoutingFact[] {
  return [
    {
      kind: "use",
      router: file.router,
      offset: 0,
      middleware: exportedMiddleware(file, ["default"], file.groups[0] ?? ""),
    },
  ];
}

function pageMiddleware(file: PlacedFile): RoutingFact[] {
  return middleware(file).map((fact) => ({ ...fact, declaredIn: { folder: file.root, name: /\.vue$/ } }));
}
