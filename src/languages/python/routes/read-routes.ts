import { definition } from "../../expression.js";
import type { MiddlewareFact } from "../../routing.js";
import { addRouting } from "../../toolkit/routes/routing-facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import type { PythonFile } from "../extract/file.js";
import { SETTINGS } from "../frameworks/django.js";
import { declaredDependencies, isDependency, listedDependencies, parameterDependencies } from "./dependencies.js";
import { readRegistration, readRouteDecorators } from "./registrations.js";
import type { RouteSyntax } from "./route-syntax.js";
import { readRouters } from "./routers.js";
import { readSettings } from "./settings.js";
import { UrlTables } from "./url-tables.js";
import { readViewClass } from "./view-classes.js";
import { readDecorators, unwrapView } from "./views.js";

const TEXT = /^(?:(?:concatenated_)?string|binary_operator)$/;

/** Adds the routing facts of a file that has been walked. */
export function readRoutes(file: PythonFile): void {
  const { routeSyntax: syntax, text } = file;
  const mayDepend = /\b(?:Depends|Security|fastapi)\b/.test(text);
  for (const list of [syntax.calls, syntax.assignments]) list.sort((a, b) => a.start - b.start);
  readRouters(file);
  for (const declared of syntax.declared) {
    const { node, index } = declared;
    const isRouted = readRouteDecorators(declared, file);
    if (!isRouted) readDecorators(declared, file);
    if (index === undefined) continue;
    if (node.type === "class_definition") readViewClass(node, index, file, mayDepend);
    else if (isRouted || mayDepend) surround(index, node, parameterDependencies(node, syntax), file);
  }
  for (const call of syntax.calls) readRegistration(call, file);
  new UrlTables(file).read();
  if (SETTINGS.test(text)) readSettings(file);
  readVariables(file, mayDepend);
}

/** A variable may hold part of a path, dependencies, or a view in its wrappers. */
function readVariables(file: PythonFile, mayDepend: boolean): void {
  const { routeSyntax: syntax, facts } = file;
  const indexes = new Map(facts.definitions.map(({ start }, index) => [start, index]));
  for (const assignment of syntax.assignments) {
    const [index = -1, value] = [indexes.get(assignment.start), assignment.field("right")];
    const entry = facts.definitions[index];
    if (!entry || !value || assignment.type === "augmented_assignment") continue;
    if (TEXT.test(value.type) && /^[^[(]*["']/.test(value.text)) entry.text = syntax.pathOf(value);
    if (entry.parent !== undefined) continue;
    if (mayDepend) surround(index, value, dependenciesIn(value, syntax), file);
    if (value.type !== "call" || !value.text.includes(".as_view(")) continue;
    const { handler, middleware } = unwrapView(value, syntax);
    entry.view = { standsFor: handler };
    surround(index, value, middleware, file);
  }
}

function dependenciesIn(value: SyntaxNode, syntax: RouteSyntax): MiddlewareFact[] {
  if (value.text.startsWith("Annotated[") || value.text.includes(".Annotated["))
    return declaredDependencies(value, undefined, syntax);
  return syntax.itemsOf(value).some(isDependency) ? listedDependencies(value, syntax) : [];
}

function surround(index: number, at: SyntaxNode, middleware: MiddlewareFact[], { facts }: PythonFile): void {
  if (middleware.length > 0)
    addRouting(facts, { kind: "use", offset: at.start, router: definition(index), middleware });
}
