import { segmentsOf } from "../../../../graph/routes/paths.js";
import type { Part } from "../sides.js";
import type { Node } from "./documents.js";

const METHODS = new Set(["get", "put", "post", "delete", "options", "head", "patch", "trace", "query"]);

/** Its id leaves out the names of the path's parameters, and its `file` is the description that lists it. */
export interface Operation extends Part {
  /** `POST /orders`, as written. */
  name: string;
  /** The path of the first server. */
  base: string;
  node: Node;
  /** By where each is sent and its name. One in the path goes by its position. */
  parameters: Map<string, Node>;
  security: Node | undefined;
}

/** A path item whose `$ref` cannot be followed may hold any operation. */
export function unresolvedPaths(root: Node): Map<string, Node> {
  const items = (root.get("paths")?.resolved.entries ?? []).map(([path, item]) => [path, item.resolved] as const);
  return new Map(items.filter(([, item]) => item.get("$ref")));
}

export function operationsOf(root: Node): Operation[] {
  const server = root.text("basePath") ?? root.get("servers")?.items[0]?.text("url") ?? "";
  const base = segmentsOf(server.replace(/^(?:[\w{}]+:)?\/\/[^/]*|^\{\w+\}/, ""))
    .map((segment) => `/${segment}`)
    .join("");
  return (root.get("paths")?.resolved.entries ?? []).flatMap(([path, { resolved: item }]) =>
    item.entries
      .filter(([method]) => METHODS.has(method))
      .map(([method, { resolved: node }]) => ({
        id: `${method} ${base}${path.replace(/\{[^}]*\}/g, "{}")}`,
        name: `${method.toUpperCase()} ${path}`,
        base,
        file: root.file,
        line: node.line,
        node,
        parameters: parametersOf([item, node], path),
        security: node.get("security") ?? root.get("security"),
      })),
  );
}

function parametersOf(owners: readonly Node[], path: string): Map<string, Node> {
  const inPath: readonly string[] = path.match(/\{[^}]*\}/g) ?? [];
  const keyOf = (parameter: Node): string => {
    const [place, name = ""] = [parameter.text("in"), parameter.text("name")];
    if (place === "path") return `path ${inPath.indexOf(`{${name}}`)}`;
    if (place === "body") return place;
    return parameter.text("$ref") ?? `${place} ${place === "header" ? name.toLowerCase() : name}`;
  };
  const parameters = owners.flatMap((owner) => owner.get("parameters")?.items ?? []).map(({ resolved }) => resolved);
  return new Map(parameters.map((parameter) => [keyOf(parameter), parameter]));
}

/** The schemas of a request body or response, by media type. Swagger 2 has one for all types. */
export function contentOf(body: Node | undefined): Map<string, Node> {
  const entries = body?.get("content")?.entries ?? (body?.get("schema") ? [["*/*", body] as const] : []);
  return new Map(entries.map(([type, media]) => [type.replace(/\s*;.*/, "").toLowerCase(), media]));
}

export function bodyOf({ node, parameters }: Operation): Node | undefined {
  return node.get("requestBody")?.resolved ?? parameters.get("body");
}

export function needsCredentials({ security }: Operation): boolean {
  const choices = security?.items ?? [];
  return choices.length > 0 && choices.every(({ entries }) => entries.length > 0);
}
