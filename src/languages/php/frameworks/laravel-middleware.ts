import { definition, offered } from "../../expression.js";
import type { Offer, Project } from "../../modules.js";
import type { MiddlewareFact } from "../../routing.js";
import { argumentText, type FileReading } from "../../toolkit/routes/file-reading.js";
import { addUse } from "../../toolkit/routes/routing-facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { lastPart, literalText } from "../extract/syntax.js";
import {
  argumentNamed,
  argumentsOf,
  type ClassReading,
  calledName,
  chainOf,
  classNamedBy,
  entriesOf,
  isCall,
  itemsOf,
  returnedBy,
  textsIn,
} from "./syntax.js";

/** The application, which Laravel keeps out of sight. */
export const LARAVEL = "laravel";

/** Every file that names, groups or adds middleware for the whole application holds one of these. */
export const KERNEL_WORDS = [
  "middlewareGroups",
  "middlewareAliases",
  "routeMiddleware",
  "withMiddleware",
  "aliasMiddleware",
  "middlewareGroup",
  "pushMiddlewareToGroup",
];

const ALIAS = /^<middleware (.+)>$/;

const aliasOf = (name: string): string => `<middleware ${name}>`;

/** A group such as `web` is a router of its own, whose middleware runs wherever its name does. */
const groupOf = (name: string): string => `${LARAVEL} ${name}`;

/** From `'auth:api'`, `Verify::class`, `Throttle::using('login')`, a closure, or a list of them. */
export function middlewareIn(nodes: readonly (SyntaxNode | undefined)[], reading: FileReading): MiddlewareFact[] {
  return nodes.flatMap(itemsOf).map((node): MiddlewareFact => {
    const span = { start: node.start, end: node.end };
    const written = literalText(node) ?? /^["'](.*)/s.exec(node.text)?.[1]?.replace(/["']\s*\.\s*|"$/g, "");
    if (written !== undefined) {
      const [, name = "", parameters] = /^(?:.*\\(?=\w+(?::|$)))?([^:]*)(?::(.*))?/s.exec(written) ?? [];
      const value = offered(aliasOf(name));
      reading.facts.references.push({ kind: "reference", target: value, offset: node.start });
      return { ...span, name, arguments: parameters, value, includes: groupOf(name) };
    }
    if (node.type.endsWith("_function")) return { ...span, name: "" };
    // `Role::class . ':admin'` gives the class its parameters.
    const [made = node, suffix] = node.child(".") ? node.namedChildren : [];
    const type = made.type === "variable_name" ? made : lastPart(made.namedChildren[0] ?? made);
    const parameters = literalText(suffix)?.slice(1) ?? argumentText(made.child("arguments"));
    return { ...span, name: type.text, arguments: parameters, value: reading.targetOf(type) };
  });
}

/** What `middlewareFor` and `withoutMiddlewareFor` say of each action of a resource. */
export function middlewareForActions(
  chain: readonly SyntaxNode[],
  reading: FileReading,
): (action: string) => MiddlewareFact[] {
  const calls = chain.filter((call) => /^(?:withoutM|m)iddlewareFor$/.test(calledName(call)));
  const settings = calls.map((call) => {
    const cancels = calledName(call).startsWith("without");
    const middleware = middlewareIn([argumentNamed(call, "middleware", 1)], reading).map((fact) => ({
      ...fact,
      cancels,
    }));
    return { actions: textsIn([argumentNamed(call, "methods", 0)]), middleware };
  });
  return (action) => settings.flatMap(({ actions, middleware }) => (actions.includes(action) ? middleware : []));
}

/** What a controller's constructor, or its static `middleware()`, puts around its methods. */
export function readControllerMiddleware({ index, methods }: ClassReading, reading: FileReading): void {
  const add = (node: SyntaxNode): void => {
    const [head = node, ...rest] = chainOf(node);
    const isWrapped = head === node && !isCall(node) && node.type !== "object_creation_expression";
    const made = head.field("object")?.child("object_creation_expression") ?? head;
    const options = entriesOf(isCall(made) ? argumentsOf(made)[1] : undefined);
    const limit = (key: string, position: number): string[] | undefined => {
      const chained = [head, ...rest].filter((call) => calledName(call) === key).flatMap(argumentsOf);
      const names = textsIn([options.get(key) ?? argumentNamed(made, key, isCall(made) ? -1 : position), ...chained]);
      return names.length > 0 ? names : undefined;
    };
    const takesMiddleware = !isWrapped && /^middleware$/i.test(calledName(made));
    const middleware = middlewareIn([takesMiddleware ? argumentNamed(made, "middleware", 0) : node], reading);
    const use = { middleware, offset: node.start, handlers: limit("only", 1), exceptHandlers: limit("except", 2) };
    addUse(reading.facts, [definition(index)], use);
  };
  for (const { node, name } of methods) {
    if (name === "middleware" && node.child("static_modifier")) returnedBy(node).flatMap(itemsOf).forEach(add);
    const calls = name === "__construct" ? node.outermost(isCall) : [];
    for (const call of calls) {
      if (/^\$this\s*->\s*middleware\(/.test(call.text)) add(call);
      else if (/^\$this\s*->\s*authorizeResource\(/.test(call.text)) authorizeResource(call, index, reading);
    }
  }
}

/** It puts `can` around each method of a resource. */
function authorizeResource(call: SyntaxNode, controller: number, reading: FileReading): void {
  const { start, end } = call;
  const middleware = [{ name: "can", arguments: argumentText(call.child("arguments")), start, end }];
  const handlers = ["index", "show", "create", "store", "edit", "update", "destroy"];
  addUse(reading.facts, [definition(controller)], { middleware, offset: start, handlers });
}

/** The HTTP kernel's lists, or the calls in `bootstrap/app.php` and in providers that stand for them. */
export function readKernel(root: SyntaxNode, reading: FileReading): void {
  const add = (router: string, list: SyntaxNode | undefined, cancels = false): void => {
    const middleware = middlewareIn([list], reading).map((fact) => ({ ...fact, cancels }));
    if (list) addUse(reading.facts, [router], { middleware, offset: list.start });
  };
  const alias = (name: string | undefined, node: SyntaxNode | undefined): void => {
    const value = classNamedBy(node, reading);
    if (name && value) reading.facts.bindings.push({ name: aliasOf(name), value, offset: 0, visible: "inside" });
  };
  for (const node of root.descendants((it) => it.type === "property_element" || isCall(it))) {
    const [name, [first, second]] = [calledName(node), isCall(node) ? argumentsOf(node) : node.fields("default_value")];
    if (/^(?:middlewareAliases|routeMiddleware)$/.test(name)) for (const entry of entriesOf(first)) alias(...entry);
    else if (name === "aliasMiddleware") alias(literalText(first), second);
    else if (name === "middlewareGroups") for (const [group, list] of entriesOf(first)) add(groupOf(group), list);
    else if (/^middlewareGroup$|ToGroup$/.test(name)) add(groupOf(literalText(first) ?? ""), second);
    else if (name === "middleware" && !isCall(node)) add(LARAVEL, first);
    else if (isCall(node) && chainOf(node)[0]?.field("object")?.text === "$middleware") {
      if (name === "alias") for (const entry of entriesOf(first)) alias(...entry);
      else if (/^(?:use|append|prepend|remove)$/.test(name)) add(LARAVEL, first, name === "remove");
      else if (/^(?:group|removeFromGroup)$/.test(name))
        add(groupOf(literalText(first) ?? ""), second, name !== "group");
      else if (name === "web" || name === "api") {
        for (const [position, key] of ["append", "prepend", "remove"].entries())
          add(groupOf(name), argumentNamed(node, key, position), key === "remove");
      }
    }
  }
}

/** The classes that names such as `auth` stand for. */
export function middlewareOffers(project: Project): Offer[] {
  const kernels = project.sources.filter(
    (path) => !project.isTest(path) && KERNEL_WORDS.some((word) => project.mentions(path, word)),
  );
  return kernels.flatMap((path) =>
    project.facts(path).bindings.flatMap(({ name }) => {
      const word = ALIAS.exec(name)?.[1];
      return word ? [{ name, words: [word], path, target: name, scope: "" }] : [];
    }),
  );
}
