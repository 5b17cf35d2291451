import type * as t from "@babel/types";
import { type Expr, member, moduleOf } from "../../expression.js";
import type { Facts, Span } from "../../facts.js";
import type { Project } from "../../modules.js";
import type { Framework, MiddlewareFact, RouteFact, RoutingFact } from "../../routing.js";
import { OWN_MODULE } from "../modules/specifiers.js";
import { allNodes } from "../syntax/parse.js";
import type { Applications, Location } from "./applications.js";

export const HTTP_METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"];

/** A file whose place gives it a meaning. */
export interface PlacedFile extends Location {
  path: string;
  project: Project;
  /** What the groups of its rule's pattern matched. */
  groups: readonly string[];
  /** Stands for its application. */
  router: string;
}

export interface PlaceRule {
  /** For the path from the application's folder. The first rule that matches applies. */
  pattern: RegExp;
  /** The file bears on the routes of other files. */
  wires?: boolean;
  factsOf(file: PlacedFile): RoutingFact[];
}

/** The conventions of a framework, from a table of places. */
export function placeRules(
  name: string,
  applications: Applications,
  rules: readonly PlaceRule[],
): NonNullable<Framework["conventions"]> {
  const anywhere = (some: readonly PlaceRule[]): RegExp =>
    new RegExp(some.map(({ pattern }) => `(?:^|/)${pattern.source.slice(1)}`).join("|"));
  const ruleFor = (location: Location | undefined): PlaceRule | undefined =>
    location && rules.find(({ pattern }) => pattern.test(location.inside));
  return {
    paths: anywhere(rules),
    wiringPaths: anywhere(rules.filter(({ wires }) => wires)),
    claims: (path, project) => ruleFor(applications.locate(path, project)) !== undefined,
    factsOf(path, project) {
      const location = applications.locate(path, project);
      const rule = ruleFor(location);
      if (!location || !rule) return [];
      const groups = (rule.pattern.exec(location.inside) ?? []).slice(1).map((group) => group ?? "");
      return rule.factsOf({ ...location, path, project, groups, router: `${name} ${location.root}` });
    },
  };
}

/** A route for each export that the file has. @param methods The method that each export serves. */
export function exportedRoutes(
  { path: file, project, router }: Pick<PlacedFile, "path" | "project" | "router">,
  path: string,
  methods: Readonly<Record<string, string>>,
): RouteFact[] {
  return Object.entries(methods).flatMap(([name, method]) => {
    const offset = exportSpan(project.facts(file), name)?.start;
    return offset === undefined
      ? []
      : { kind: "route", offset, router, methods: [method], path: [path], handler: exported(name) };
  });
}

/** The first of these exports that the file has, as middleware. @param shownAs For a default export. */
export function exportedMiddleware(
  { path, project }: PlacedFile,
  names: readonly string[],
  shownAs: string,
): MiddlewareFact[] {
  for (const name of names) {
    const span = exportSpan(project.facts(path), name);
    if (span) return [{ name: name === "default" ? shownAs : name, value: exported(name), ...span }];
  }
  return [];
}

/** Every node of a file, parents first. None when it does not parse, which its own facts report. */
export function nodesOf(path: string, project: Project): t.Node[] {
  return allNodes(project.text(path), path);
}

/** Folders in round brackets only group files. */
export function withoutGroups(folder: string): string {
  return folder
    .split("/")
    .filter((segment) => !/^\(.*\)$/.test(segment))
    .join("/");
}

export function withoutIndex(path: string): string {
  return path.replace(/(?:^|\/)index$/, "");
}

function exported(name: string): Expr {
  return member(moduleOf(OWN_MODULE), name);
}

function exportSpan({ definitions, bindings }: Facts, name: string): Span | undefined {
  const defined = definitions.find((it) => it.name === name && it.exported && it.parent === undefined);
  if (defined) return { start: defined.start, end: defined.end };
  const bound = bindings.find((it) => it.name === name && it.visible !== "inside");
  return bound && { start: bound.offset, end: bound.offset };
}
