import type { PathText } from "../../routing.js";
import type { FileReading } from "../../toolkit/routes/file-reading.js";
import { addDecorators, addHandlerRoutes, routeName } from "../../toolkit/routes/routing-facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { annotationName, annotationsOf, hasModifier, membersOf } from "../extract/modifiers.js";
import { lastPart } from "../extract/types.js";
import { annotated, fieldsOf, isJoined, literalIn, middlewareOn, pathOf, valuesOf } from "./annotations.js";

export const SPRING = "spring";
export const JAKARTA = "jakarta-rest";

const SPRING_MAPPING = /^(Get|Post|Put|Patch|Delete|Request)Mapping$/;

const JAKARTA_METHOD = /^(?:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)$/;

// These take the same annotations, to describe requests that they send.
const CLIENTS = new Set(["FeignClient", "RegisterRestClient"]);

const BASE_NAME = /Controller|Resource|^Base/;

const MAX_CONSTANT_DEPTH = 4;

/** What one annotation on a method maps. */
interface Mapping {
  application: string;
  annotation: SyntaxNode;
  verbs: string[];
  paths: SyntaxNode[];
}

/** Spring's controllers and Jakarta REST's resources, with the classes that they may inherit from or pass on to. */
export function readController(type: SyntaxNode, index: number, reading: FileReading): void {
  if (annotationsOf(type).some((annotation) => CLIENTS.has(annotationName(annotation)))) return;
  const methods = membersOf(type).filter((member) => member.type === "method_declaration");
  const mapped = methods.flatMap((method) => readHandler(method, type, reading));
  const isController = mapped.length > 0 || isMarked(type);
  const isAbstract = type.type === "interface_declaration" || hasModifier(type, "abstract");
  const inherits = type.field("superclass") ?? type.field("interfaces");
  if (isController || isAbstract || inherits || BASE_NAME.test(type.field("name")?.text ?? ""))
    addDecorators(reading.facts, index, middlewareOn(type, reading));
  if (!isController) return;
  const prefixes = prefixesOf(type).map((value) => pathOf(value, reading));
  // Spring serves a base's mappings only through the subclasses that are beans.
  const abstract = isAbstract || annotationsOf(type).length === 0;
  reading.describe(index, { controller: { prefixes, abstract } });
}

function isMarked(type: SyntaxNode): boolean {
  return ["RestController", "Controller", "RequestMapping", "Path"].some((name) => annotated(type, name));
}

function prefixesOf(type: SyntaxNode): SyntaxNode[] {
  return valuesOf(annotated(type, "RequestMapping") ?? annotated(type, "Path"), "value", "path");
}

function readHandler(method: SyntaxNode, type: SyntaxNode, reading: FileReading): Mapping[] {
  const mappings = annotationsOf(method).flatMap((annotation) => mappingOf(annotation, method, type) ?? []);
  // An override may serve the mapping of its base.
  const overrides = annotated(method, "Override") || hasModifier(method, "override");
  const mayServe = mappings.length > 0 || overrides || isMarked(type);
  const handler = mayServe ? reading.declaredBy(method.field("name")) : undefined;
  if (handler === undefined) return [];
  addDecorators(reading.facts, handler, middlewareOn(method, reading));
  for (const { application, annotation, verbs, paths } of mappings) {
    const routes = verbs.flatMap((verb) =>
      orNone(prefixesOf(type)).flatMap((prefix, position) =>
        orNone(paths).map((value) => {
          const path: PathText = value ? pathOf(value, reading) : [];
          const name = routeName(verb, writtenIn(type, prefix), writtenIn(type, value));
          const methods = [verb.toUpperCase()];
          return { name, methods, path, router: application, controller: { prefix: position } };
        }),
      ),
    );
    addHandlerRoutes(reading.facts, routes, annotation, handler);
  }
  return mappings;
}

function mappingOf(annotation: SyntaxNode, method: SyntaxNode, type: SyntaxNode): Mapping | undefined {
  const name = annotationName(annotation);
  const verb = SPRING_MAPPING.exec(name)?.[1];
  if (verb) {
    const shared = annotated(type, "RequestMapping");
    const listed = [...valuesOf(annotation, "method"), ...valuesOf(shared, "method")].map((v) => lastPart(v).text);
    const verbs = verb !== "Request" ? [verb] : listed.length > 0 ? listed : ["ANY"];
    return { application: SPRING, annotation, verbs, paths: valuesOf(annotation, "value", "path") };
  }
  // Retrofit's `@GET("/x")` is a client's, and has the path as its own argument.
  if (!JAKARTA_METHOD.test(name) || annotation.type !== "marker_annotation") return undefined;
  const path = annotated(method, "Path");
  const isResource = path ?? annotated(type, "Path") ?? hasModifier(type, "abstract");
  return isResource ? { application: JAKARTA, annotation, verbs: [name], paths: valuesOf(path, "value") } : undefined;
}

function orNone(values: SyntaxNode[]): (SyntaxNode | undefined)[] {
  return values.length > 0 ? values : [undefined];
}

/** A path as its own class shows it. A constant of another class stays as its name, in angle brackets. */
function writtenIn(type: SyntaxNode, value: SyntaxNode | undefined, depthLimit = MAX_CONSTANT_DEPTH): string {
  if (!value) return "";
  const literal = literalIn(value);
  if (literal !== undefined) return literal;
  if (isJoined(value)) return value.namedChildren.map((part) => writtenIn(type, part, depthLimit)).join("");
  const name = value.field("object")?.text === type.field("name")?.text ? lastPart(value).text : value.text;
  const constant = depthLimit > 0 ? fieldsOf(type).get(name)?.field("value") : undefined;
  return constant ? writtenIn(type, constant, depthLimit - 1) : `<${name.replace(/\s/g, "")}>`;
}
