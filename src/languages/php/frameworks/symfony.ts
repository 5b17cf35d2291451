import type { Expr } from "../../expression.js";
import type { Span } from "../../facts.js";
import type { MiddlewareFact, PathText } from "../../routing.js";
import { argumentText, type FileReading } from "../../toolkit/routes/file-reading.js";
import { addDecorators, addHandlerRoutes, routeName, writtenPath } from "../../toolkit/routes/routing-facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { lastPart, literalText } from "../extract/syntax.js";
import { annotationsOf, stringsGiven } from "./symfony-annotations.js";
import { argumentNamed, attributesOf, type ClassReading, calledName, itemsOf, pathOf } from "./syntax.js";

/** The application, which Symfony keeps out of sight. */
export const SYMFONY = "symfony";

const isRoute = (attribute: SyntaxNode): boolean => calledName(attribute) === "Route";

/** A `#[Route]` or `@Route`. */
interface RouteMark extends Span {
  verbs: string[];
  paths: PathText[];
}

/** `#[Route]` gives the paths. Any other attribute of a controller, such as `#[IsGranted]`, runs around it. */
export function readSymfonyController({ node, index, methods }: ClassReading, reading: FileReading): void {
  const onClass = routesOn(node, reading);
  const marked = methods.map((method) => ({ ...method, marks: routesOn(method.node, reading) }));
  const handlers = marked.filter(({ marks }) => marks.length > 0);
  const invoked = handlers.length === 0 ? methods.find(({ name }) => name === "__invoke") : undefined;
  if (handlers.length + onClass.length === 0) return;
  addDecorators(reading.facts, index, middlewareOn(node, reading));
  const shared = invoked ? undefined : onClass[0];
  for (const handler of invoked ? [{ ...invoked, marks: onClass }] : handlers) {
    addDecorators(reading.facts, handler.index, middlewareOn(handler.node, reading));
    for (const mark of handler.marks) {
      const verbs = [...(shared?.verbs ?? []), ...mark.verbs];
      const paths = (shared?.paths ?? [[]]).flatMap((start) => mark.paths.map((end) => [...start, ...end]));
      const routes = (verbs.length > 0 ? verbs : ["ANY"]).flatMap((verb) =>
        paths.map((path) => ({ name: routeName(verb, writtenPath(path)), methods: [verb], path, router: SYMFONY })),
      );
      addHandlerRoutes(reading.facts, routes, mark, handler.index);
    }
  }
}

function routesOn(declaration: SyntaxNode, reading: FileReading): RouteMark[] {
  const attributes = attributesOf(declaration).filter(isRoute);
  const annotations = annotationsOf(declaration).filter(({ name }) => name === "Route");
  return [
    ...attributes.map((it) => ({ start: it.start, end: it.end, verbs: verbsOf(it), paths: pathsOf(it, reading) })),
    ...annotations.map((annotation) => {
      const paths = stringsGiven(annotation, "path", true).map((path) => [path]);
      const verbs = stringsGiven(annotation, "methods").map((verb) => verb.toUpperCase());
      return { start: annotation.start, end: annotation.end, verbs, paths: paths.length > 0 ? paths : [[]] };
    }),
  ];
}

/** One for each locale, where they differ. */
function pathsOf(route: SyntaxNode, reading: FileReading): PathText[] {
  const paths = itemsOf(argumentNamed(route, "path", 0)).map((path) => pathOf(path, reading));
  return paths.length > 0 ? paths : [[]];
}

/** Written as `'GET'` or `Request::METHOD_GET`. */
function verbsOf(route: SyntaxNode): string[] {
  const written = itemsOf(argumentNamed(route, "methods")).map((verb) => literalText(verb) ?? lastPart(verb).text);
  return written.map((verb) => verb.toUpperCase().replace("METHOD_", ""));
}

function classOf(attribute: SyntaxNode, reading: FileReading): Expr | undefined {
  return reading.targetOf(lastPart(attribute.namedChildren[0] ?? attribute));
}

/** The attributes from which an API's documentation is made. */
function onlyDescribes(attribute: SyntaxNode, reading: FileReading): boolean {
  const type = classOf(attribute, reading);
  return type?.op === "member" && type.of.op === "module" && /^(?:OpenApi|Nelmio)\b/.test(type.of.specifier);
}

function middlewareOn(declaration: SyntaxNode, reading: FileReading): MiddlewareFact[] {
  const annotated = annotationsOf(declaration).filter(({ name }) => name === "IsGranted" || name === "Security");
  const attributed = attributesOf(declaration)
    .filter((attribute) => !isRoute(attribute) && !onlyDescribes(attribute, reading))
    .map((attribute) => ({
      name: calledName(attribute),
      arguments: argumentText(attribute.child("arguments")),
      value: classOf(attribute, reading),
      start: attribute.start,
      end: attribute.end,
    }));
  return [...annotated, ...attributed];
}

/** Twig reads a property through its getter. */
export function twigNames(method: string): string[] {
  const [, initial, rest] = /^(?:get|is|has)([A-Z])(\w*)$/.exec(method) ?? [];
  return initial ? [initial.toLowerCase() + rest] : [];
}
