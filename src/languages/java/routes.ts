import { remember } from "../../model/collections.js";
import { addAnnotatedRoutes, routeName } from "../toolkit/annotated-routes.js";
import type { SyntaxNode } from "../toolkit/syntax-node.js";
import type { Walker } from "../toolkit/walker.js";
import { annotationName, annotationsOf, membersOf } from "./modifiers.js";
import { lastPart } from "./types.js";

const SPRING_MAPPING = /^(Get|Post|Put|Patch|Delete|Request)Mapping$/;

const JAKARTA_METHOD = /^(?:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)$/;

// These take the same annotations, to describe requests that they send.
const CLIENTS = new Set(["FeignClient", "RegisterRestClient"]);

const MAX_CONSTANT_DEPTH = 4;

const constants = new WeakMap<SyntaxNode, Map<string | undefined, SyntaxNode | undefined>>();

/** Spring's mappings and Jakarta REST's resource methods. */
export function addRoutes(method: SyntaxNode, handler: number, walker: Walker): void {
  const type = method.parent?.parent;
  for (const annotation of annotationsOf(method)) {
    const routes = type ? routesOf(annotation, method, type) : [];
    if (routes.length > 0 && !annotationsOf(type as SyntaxNode).some((other) => CLIENTS.has(annotationName(other)))) {
      addAnnotatedRoutes(walker.facts, routes, annotation, handler);
    }
  }
}

function routesOf(annotation: SyntaxNode, method: SyntaxNode, type: SyntaxNode): string[] {
  const name = annotationName(annotation);
  const verb = SPRING_MAPPING.exec(name)?.[1];
  if (verb) {
    const shared = annotated(type, "RequestMapping");
    const listed = [...valuesOf(annotation, "method"), ...valuesOf(shared, "method")].map((v) => lastPart(v).text);
    const verbs = verb !== "Request" ? [verb] : listed.length > 0 ? listed : ["ANY"];
    return combine(verbs, pathsOf(shared, type), pathsOf(annotation, type));
  }
  const [prefix, path] = [annotated(type, "Path"), annotated(method, "Path")];
  // Retrofit's `@GET("/x")` is a client's, and has the path as its own argument.
  const isResource = JAKARTA_METHOD.test(name) && annotation.type === "marker_annotation" && (prefix ?? path);
  return isResource ? combine([name], pathsOf(prefix, type), pathsOf(path, type)) : [];
}

function combine(verbs: string[], prefixes: string[], paths: string[]): string[] {
  return verbs.flatMap((verb) => prefixes.flatMap((prefix) => paths.map((path) => routeName(verb, prefix, path))));
}

function annotated(declaration: SyntaxNode, name: string): SyntaxNode | undefined {
  return annotationsOf(declaration).find((annotation) => annotationName(annotation) === name);
}

/** What an annotation gives for one of its elements, whether as one value or as an array. */
function valuesOf(annotation: SyntaxNode | undefined, element: string): SyntaxNode[] {
  return (annotation?.field("arguments")?.namedChildren ?? []).flatMap((argument) => {
    const key = argument.field("key");
    const value = key ? argument.field("value") : argument;
    if (!value || (key?.text ?? "value") !== element) return [];
    return value.type === "element_value_array_initializer" ? value.namedChildren : [value];
  });
}

function pathsOf(annotation: SyntaxNode | undefined, type: SyntaxNode): string[] {
  const values = [...valuesOf(annotation, "value"), ...valuesOf(annotation, "path")];
  return values.length > 0 ? values.map((value) => textOf(value, type, MAX_CONSTANT_DEPTH)) : [""];
}

/** A constant of another class stays as its name, in angle brackets. */
function textOf(value: SyntaxNode, type: SyntaxNode, depthLimit: number): string {
  if (value.type === "string_literal") return value.text.slice(1, -1);
  if (value.type === "binary_expression") return value.namedChildren.map((p) => textOf(p, type, depthLimit)).join("");
  const name = value.field("object")?.text === type.field("name")?.text ? lastPart(value).text : value.text;
  const constant = depthLimit > 0 ? constantsOf(type).get(name) : undefined;
  return constant ? textOf(constant, type, depthLimit - 1) : `<${name.replace(/\s/g, "")}>`;
}

function constantsOf(type: SyntaxNode): ReadonlyMap<string | undefined, SyntaxNode | undefined> {
  return remember(constants, type, () => {
    const declarators = membersOf(type).flatMap((member) => member.fields("declarator"));
    return new Map(declarators.map((declarator) => [declarator.field("name")?.text, declarator.field("value")]));
  });
}
