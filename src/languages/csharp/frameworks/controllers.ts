import { definition } from "../../expression.js";
import type { FileReading } from "../../toolkit/routes/file-reading.js";
import {
  addDecorators,
  addHandlerRoutes,
  addRouting,
  type NamedRoute,
  routeName,
} from "../../toolkit/routes/routing-facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { attributesOf, modifiersOf } from "../extract/declarations.js";
import { identifierOf } from "../extract/types.js";
import { argumentsOf, attributesNamed, middlewareOn, nameOf, pathOf, writtenText } from "./attributes.js";

/** The part of the application that MVC's filters apply to. */
export const CONTROLLERS = "aspnet-controllers";

const HTTP_ATTRIBUTE = /^Http(Get|Post|Put|Patch|Delete|Head|Options)$/;

// `Route` is inherited, so any other base may bring a prefix that this file does not show.
const FRAMEWORK_BASE = /^(?:Controller|ControllerBase|ApiController|I[A-Z]\w*)$/;

const DEFAULT_PATH = "[controller]/[action]";

const ABSOLUTE = /^~?\//;

interface Action {
  node: SyntaxNode;
  controller: SyntaxNode;
  reading: FileReading;
}

/** A controller's actions and attributes. Of any other class, the attributes of methods that may be handlers. */
export function readController(type: SyntaxNode, owner: number, reading: FileReading): void {
  const methods = type.field("body")?.childrenOfType("method_declaration") ?? [];
  const isNamedSo = /Controller/.test(identifierOf(type).text + (baseOf(type) ?? ""));
  const isController = isNamedSo || templatesOn(type).length > 0 || methods.some((it) => verbsOn(it).length > 0);
  for (const node of methods) {
    const mayServe = isController || modifiersOf(node).includes("static");
    const handler = mayServe ? reading.declaredBy(node.field("name")) : undefined;
    if (handler === undefined) continue;
    addDecorators(reading.facts, handler, middlewareOn(node, reading));
    if (isController) readAction({ node, controller: type, reading }, handler);
  }
  if (!isController) return;
  addDecorators(reading.facts, owner, middlewareOn(type, reading));
  const templates = [...templatesOn(type), ...attributesNamed(type, "RoutePrefix").flatMap(argumentsOf)];
  const prefixes = templates.map((value) => pathOf(value, reading));
  const [area] = attributesNamed(type, "Area").flatMap(argumentsOf);
  const tokens = { "[controller]": [controllerName(type)], "[area]": area ? pathOf(area, reading) : [] };
  const abstract = modifiersOf(type).includes("abstract") || type.child("type_parameter_list") !== undefined;
  reading.describe(owner, { controller: { prefixes, tokens, abstract } });
}

function readAction(action: Action, handler: number): void {
  const { node, reading } = action;
  const verbs = verbsOn(node);
  for (const { attribute, methods } of verbs) {
    const own = nameOf(attribute) === "AcceptVerbs" ? [] : argumentsOf(attribute).slice(0, 1);
    const templates = own.length > 0 ? own : templatesOn(node);
    const routes = methods.flatMap((method) =>
      (templates.length > 0 ? templates : [undefined]).flatMap((template) => routesOf(action, method, template)),
    );
    addHandlerRoutes(reading.facts, routes, attribute, handler);
  }
  if (verbs.length > 0 || !isPlainAction(action)) return;
  for (const { name: _, ...route } of routesOf(action, "ANY", undefined))
    addRouting(reading.facts, { ...route, kind: "route", handler: definition(handler), offset: node.start });
}

/** The attributes that make a method an action, each with the HTTP methods that it answers. */
function verbsOn(method: SyntaxNode): { attribute: SyntaxNode; methods: string[] }[] {
  const verbs = attributesOf(method).flatMap((attribute) => {
    const name = nameOf(attribute);
    const listed = name === "AcceptVerbs" ? argumentsOf(attribute).map(({ text }) => /(\w+)"?$/.exec(text)?.[1]) : [];
    const methods = [HTTP_ATTRIBUTE.exec(name)?.[1], ...listed].flatMap((verb) => verb?.toUpperCase() ?? []);
    return methods.length > 0 ? [{ attribute, methods }] : [];
  });
  if (verbs.length > 0) return verbs;
  return attributesNamed(method, "Route").map((attribute) => ({ attribute, methods: ["ANY"] }));
}

/** A public method needs no attribute to be an action. Its result tells it from those of other things called controllers. */
function isPlainAction({ node, controller }: Action): boolean {
  const modifiers = modifiersOf(node);
  const isOpen = modifiers.includes("public") && !modifiers.includes("static") && !modifiers.includes("override");
  const answers = /(?:Action|View|Json|File|Content|Redirect\w*)Result\b/.test(node.field("returns")?.text ?? "");
  return isOpen && answers && baseOf(controller) !== undefined && attributesNamed(node, "NonAction").length === 0;
}

function routesOf({ node, controller, reading }: Action, method: string, template?: SyntaxNode): NamedRoute[] {
  const written = template ? writtenText(template) : "";
  const absolute = ABSOLUTE.test(written);
  const path = (template ? pathOf(template, reading) : []).map((part) =>
    typeof part === "string" ? part.replace(/^~/, "") : part,
  );
  const action = identifierOf(node).text.replace(/Async$/, "");
  const [alias] = attributesNamed(node, "ActionName").flatMap(argumentsOf);
  const tokens = {
    "[action]": alias
      ? pathOf(alias, reading)
          .filter((part) => typeof part === "string")
          .join("")
      : action,
  };
  const shown = absolute
    ? [written.replace("~", "")]
    : shownPrefixes(controller, template).map((it) => `${it}/${written}`);
  return shown.map((text, prefix) => {
    const filled = text.replace(/\[controller\]/gi, controllerName(controller)).replace(/\[action\]/gi, action);
    const place = { prefix, defaultPath: template ? undefined : `[area]/${DEFAULT_PATH}` };
    const route = { methods: [method], path, absolute, tokens, router: CONTROLLERS, controller: place };
    return { ...route, name: routeName(method, filled) };
  });
}

/** The prefixes in the names of a controller's route symbols, which come from its own file alone. */
function shownPrefixes(controller: SyntaxNode, template: SyntaxNode | undefined): string[] {
  const prefixes = templatesOn(controller).map(writtenText);
  if (prefixes.length > 0) return prefixes;
  const base = baseOf(controller);
  if (base && !FRAMEWORK_BASE.test(base)) return [`<${identifierOf(controller).text}>`];
  return [template ? "" : DEFAULT_PATH];
}

function templatesOn(declaration: SyntaxNode): SyntaxNode[] {
  return attributesNamed(declaration, "Route").flatMap((attribute) => argumentsOf(attribute).slice(0, 1));
}

function baseOf(type: SyntaxNode): string | undefined {
  const base = type.child("base_list")?.namedChildren[0];
  return base && identifierOf(base).text;
}

function controllerName(type: SyntaxNode): string {
  return identifierOf(type).text.replace(/Controller$/, "");
}
