import type { Expr } from "../expression.js";
import { addAnnotatedRoutes, routeName } from "../toolkit/annotated-routes.js";
import type { SyntaxNode } from "../toolkit/syntax-node.js";
import type { Walker } from "../toolkit/walker.js";
import { attributesOf } from "./declarations.js";
import { identifierOf } from "./types.js";

const HTTP_ATTRIBUTE = /^Http(Get|Post|Put|Patch|Delete|Head|Options)$/;

const MAP_METHOD = /^Map(Get|Post|Put|Patch|Delete)$/;

// `Route` is inherited, so any other base may bring a prefix that this file does not show.
const FRAMEWORK_BASE = /^(?:Controller|ControllerBase|ApiController|I[A-Z]\w*)$/;

/** The prefix that each `MapGroup` adds, by the expression of its callee. */
const groupPrefixes = new WeakMap<Expr, string>();

function nameOf(attribute: SyntaxNode): string {
  return identifierOf(attribute.field("name") ?? attribute).text.replace(/Attribute$/, "");
}

/** A constant stays as its name, in angle brackets. */
function textOf(value: SyntaxNode): string {
  if (value.type.endsWith("string_literal")) return value.text.replace(/^@?"+/, "").replaceAll('"', "");
  if (value.type === "binary_expression") return value.namedChildren.map(textOf).join("");
  return `<${value.text.replace(/\s/g, "")}>`;
}

function templateOf(attribute: SyntaxNode): string | undefined {
  const argument = attribute.child("attribute_argument_list")?.child("attribute_argument");
  return argument && !argument.child("=") ? textOf(argument.children.at(-1) as SyntaxNode) : undefined;
}

function templatesIn(declaration: SyntaxNode): string[] {
  return attributesOf(declaration).flatMap(
    (attribute) => (nameOf(attribute) === "Route" ? templateOf(attribute) : undefined) ?? [],
  );
}

/** ASP.NET's `[HttpGet]` and `[Route]` on an action. */
export function addAttributeRoutes(action: SyntaxNode, handler: number, walker: Walker): void {
  const attributes = attributesOf(action);
  const controller = action.parent?.parent;
  const hasVerb = attributes.some((attribute) => HTTP_ATTRIBUTE.test(nameOf(attribute)));
  for (const attribute of attributes) {
    const name = nameOf(attribute);
    const verb = HTTP_ATTRIBUTE.exec(name)?.[1] ?? (name === "Route" && !hasVerb ? "ANY" : undefined);
    if (!verb || controller?.type !== "class_declaration") continue;
    const own = templateOf(attribute);
    const paths = pathsOf(controller, own === undefined ? templatesIn(action) : [own]);
    const names = paths.map((path) => routeName(verb, fillTokens(path, controller, action)));
    addAnnotatedRoutes(walker.facts, names, attribute, handler);
  }
}

function pathsOf(controller: SyntaxNode, templates: string[]): string[] {
  const prefixes = templatesIn(controller);
  if (prefixes.length === 0) {
    const base = controller.child("base_list")?.namedChildren[0];
    if (base && !FRAMEWORK_BASE.test(identifierOf(base).text)) prefixes.push(`<${identifierOf(controller).text}>`);
    else prefixes.push(templates.length > 0 ? "" : "[controller]/[action]");
  }
  return (templates.length > 0 ? templates : [""]).flatMap((template) =>
    /^~?\//.test(template) ? [template.replace("~", "")] : prefixes.map((prefix) => `${prefix}/${template}`),
  );
}

function fillTokens(path: string, controller: SyntaxNode, action: SyntaxNode): string {
  return path
    .replace(/\[controller\]/gi, identifierOf(controller).text.replace(/Controller$/, ""))
    .replace(/\[action\]/gi, identifierOf(action).text.replace(/Async$/, ""));
}

/** A minimal API's `app.MapGet("/x", handler)`, under the groups that its receiver was made by. */
export function addMappedRoute(invocation: SyntaxNode, named: SyntaxNode, callee: Expr, walker: Walker): void {
  if (callee.op !== "member" || !callee.name.startsWith("Map")) return;
  const [pattern, handler] = invocation.field("arguments")?.namedChildren.map(({ children }) => children.at(-1)) ?? [];
  if (!pattern) return;
  if (callee.name === "MapGroup") groupPrefixes.set(callee, textOf(pattern));
  const verb = MAP_METHOD.exec(callee.name)?.[1];
  if (!verb || !handler) return;
  const parts = [textOf(pattern)];
  for (let step: Expr = callee.of; step.op === "call" && step.callee.op === "member"; step = step.callee.of) {
    parts.unshift(groupPrefixes.get(step.callee) ?? "");
  }
  walker.define({ name: routeName(verb, ...parts), kind: "route", start: named.start, end: invocation.end });
}
