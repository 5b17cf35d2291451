import { definition } from "../../expression.js";
import type { MiddlewareFact, UseFact } from "../../routing.js";
import { addRouting } from "../../toolkit/routes/routing-facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import type { PythonFile } from "../extract/file.js";
import { finalName, parts, stringValue } from "../extract/syntax.js";
import {
  CHOOSES_PERMISSIONS,
  DECORATOR_LISTS,
  GATES,
  INHERITED,
  POLICIES,
  REQUIREMENTS,
  REST_VIEW,
} from "../frameworks/django.js";
import { declaredDependencies, parameterDependencies } from "./dependencies.js";
import { type RouteSyntax, targetOf } from "./route-syntax.js";
import { decoratorsAsMiddleware, defaultPolicy, methodsIn, policyItems } from "./views.js";

type Added = Pick<UseFact, "middleware" | "setting" | "fallback">;

/** Notes what a class serves and what it puts around its handlers, in case it is a view or a base of one. */
export function readViewClass(
  node: SyntaxNode,
  index: number,
  { routeSyntax: syntax, facts }: PythonFile,
  mayDepend: boolean,
): void {
  const bases = parts(node.field("superclasses")).map((base) =>
    base.type === "subscript" ? (parts(base)[0] ?? base) : base,
  );
  const attributes = parts(node.field("body")).flatMap((statement) => statement.child("assignment") ?? []);
  const held = (name: string): SyntaxNode | undefined =>
    attributes.findLast((it) => targetOf(it) === name)?.field("right");
  const added: Added[] = [
    { middleware: bases.filter(isMixin).map((base) => syntax.middlewareOf(base)) },
    ...(bases.some((base) => REST_VIEW.test(finalName(base)))
      ? POLICIES.map((policy) => defaultPolicy(policy, node))
      : []),
    ...[...POLICIES, ...DECORATOR_LISTS].flatMap((setting) =>
      held(setting) ? { setting, middleware: policyItems(held(setting), syntax) } : [],
    ),
    ...REQUIREMENTS.flatMap((setting) => requirement(setting, held(setting))),
    ...addedByMethods(node, syntax),
    { middleware: mayDepend ? dependenciesOf(node, attributes, syntax) : [] },
  ];
  for (const details of added.filter(({ middleware, setting }) => middleware.length > 0 || setting))
    addRouting(facts, { ...details, kind: "use", offset: node.start, router: definition(index) });
  const inherited = INHERITED.flatMap(([pattern, names]) =>
    bases.some((base) => pattern.test(finalName(base))) ? names.split(" ") : [],
  );
  const allowed = methodsIn(held("http_method_names"), syntax);
  const lookup = stringValue(held("lookup_url_kwarg") ?? held("lookup_field"));
  const entry = facts.definitions[index];
  if (entry && (inherited.length > 0 || allowed.length > 0 || lookup))
    entry.view = { inherited, lookup, methods: allowed.length > 0 ? allowed : entry.view?.methods };
}

/** Those that only supply a handler are not around it. */
function isMixin(base: SyntaxNode): boolean {
  return /(?<!Model)Mixin$|Required/.test(finalName(base));
}

function requirement(setting: string, value: SyntaxNode | undefined): Added[] {
  if (!value) return [];
  return [{ setting, middleware: [{ name: setting, arguments: value.text, start: value.start, end: value.end }] }];
}

/** `dispatch` and its kin are around every handler, and `get_permissions` may choose any class that it names. */
function addedByMethods(node: SyntaxNode, syntax: RouteSyntax): Added[] {
  return methodsOf(node).flatMap(({ method, name, decorators }): Added[] => {
    if (GATES.has(name)) {
      const index = syntax.declared.find((it) => it.node === method)?.index;
      const own = {
        name,
        value: index === undefined ? undefined : definition(index),
        start: method.start,
        end: method.end,
      };
      return [{ middleware: [...decoratorsAsMiddleware(decorators, syntax), own] }];
    }
    if (name !== CHOOSES_PERMISSIONS) return [];
    const classes = listsIn(method)
      .flatMap((list) => policyItems(list, syntax))
      .filter((it) => /(?:^|\.)[A-Z]\w*$/.test(it.name));
    const keepsOwn = /\bsuper\(|self\.permission_classes\b(?!\s*=)/.test(method.text);
    return classes.length > 0 ? [{ middleware: classes, setting: keepsOwn ? name : "permission_classes" }] : [];
  });
}

/** A controller declares its dependencies as attributes, and a class that is a dependency in `__init__` or `__call__`. */
function dependenciesOf(node: SyntaxNode, attributes: SyntaxNode[], syntax: RouteSyntax): MiddlewareFact[] {
  const called = methodsOf(node).filter(({ name }) => name === "__init__" || name === "__call__");
  return [
    ...attributes.flatMap((it) => declaredDependencies(it.field("type"), it.field("right"), syntax)),
    ...called.flatMap(({ method }) => parameterDependencies(method, syntax)),
  ];
}

function methodsOf(node: SyntaxNode): { method: SyntaxNode; name: string; decorators: SyntaxNode[] }[] {
  return parts(node.field("body")).map((statement) => {
    const method = statement.field("definition") ?? statement;
    return { method, name: finalName(method.field("name")), decorators: statement.childrenOfType("decorator") };
  });
}

function listsIn(node: SyntaxNode): SyntaxNode[] {
  return /^(?:list|tuple|expression_list)$/.test(node.type) ? [node] : node.children.flatMap(listsIn);
}
