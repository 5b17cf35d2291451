import { definition, type Expr } from "../../expression.js";
import type { MiddlewareFact, RouteFact, UseFact, ViewTraits } from "../../routing.js";
import { addRouting } from "../../toolkit/routes/routing-facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import type { PythonFile } from "../extract/file.js";
import { argumentsOf, finalName, keywordArgument, parts, positionalArguments, stringValue } from "../extract/syntax.js";
import { METHOD_DECORATORS, POLICIES, VIEW_MEMBERS } from "../frameworks/django.js";
import { type Declared, type RouteSyntax, receiverOf } from "./route-syntax.js";

/** They say nothing about requests. */
const PLAIN =
  /^(?:(?:static|class|abstract)method|\w*property|setter|overload|override|wraps|lru_cache|dataclass|final|action)$/;

export interface View {
  handler: Expr | undefined;
  middleware: MiddlewareFact[];
  /** For a class. */
  members?: RouteFact["members"];
  /** What a decorator around it lets through. */
  methods?: string[] | undefined;
}

/** Takes `login_required(Loans.as_view())` apart. */
export function unwrapView(node: SyntaxNode | undefined, syntax: RouteSyntax): View {
  if (!node || node.type === "lambda") return { handler: undefined, middleware: [] };
  const source = syntax.sourceOf(node);
  if (source?.type === "call") return unwrapView(source, syntax);
  if (node.type !== "call") return { handler: syntax.exprOf(node), middleware: [] };
  const [first] = positionalArguments(node);
  if (finalName(node) === "as_view") return classView(node, first, syntax);
  const callee = node.field("function");
  if (!callee || !first || !/^(?:identifier|attribute|call|lambda)$/.test(first.type))
    return { handler: syntax.exprOf(node), middleware: [] };
  const inner = unwrapView(first, syntax);
  if (finalName(node) === "partial") return inner;
  const wrapper =
    callee.type === "call" ? syntax.middlewareOf(callee) : syntax.middlewareOf(callee, argumentsOf(node).slice(1));
  const methods = inner.methods ?? methodsLetThrough(callee, syntax);
  return { ...inner, methods, middleware: [wrapper, ...inner.middleware] };
}

function classView(call: SyntaxNode, actions: SyntaxNode | undefined, syntax: RouteSyntax): View {
  const mapped = (actions?.childrenOfType("pair") ?? []).map((pair) => ({
    name: stringValue(pair.field("value")) ?? "",
    method: stringValue(pair.field("key"))?.toUpperCase() ?? "ANY",
  }));
  const policies = POLICIES.flatMap((policy) => policyItems(keywordArgument(call, policy), syntax));
  const handler = syntax.exprOf(receiverOf(call));
  if (mapped.length === 0) return { handler, middleware: policies, members: VIEW_MEMBERS };
  return { handler, middleware: policies, members: mapped, methods: mapped.map(({ method }) => method) };
}

/** Notes what the decorators of a function or class put around it, for whatever route may name it. */
export function readDecorators({ node, decorators, index }: Declared, file: PythonFile): void {
  const { routeSyntax: syntax, facts } = file;
  const entry = facts.definitions[index ?? -1];
  if (index === undefined || !entry) return;
  for (const decorator of decorators) {
    const [written] = parts(decorator);
    const name = finalName(written);
    if (!written) continue;
    const add = (details: Pick<UseFact, "middleware" | "setting" | "fallback" | "methods">): void =>
      addRouting(facts, { ...details, kind: "use", offset: decorator.start, router: definition(index) });
    const methods = methodsLetThrough(written, syntax);
    if (methods) entry.view = { ...entry.view, methods };
    if (name === "api_view") for (const policy of POLICIES) add(defaultPolicy(policy, decorator));
    else if (POLICIES.includes(name)) add({ setting: name, middleware: policyItems(argumentsOf(written)[0], syntax) });
    else if (name === "action" && keywordArgument(written, "detail")) {
      entry.view = { actions: actionsOf(written, finalName(node.field("name")), syntax) };
      for (const setting of POLICIES) {
        const list = keywordArgument(written, setting);
        if (list) add({ setting, middleware: policyItems(list, syntax) });
      }
    } else if (!PLAIN.test(name))
      add({ middleware: decoratorsAsMiddleware([decorator], syntax), methods: namedMethod(written) });
  }
}

/** `method_decorator(login_required)` stands for what it is given. */
export function decoratorsAsMiddleware(decorators: readonly SyntaxNode[], syntax: RouteSyntax): MiddlewareFact[] {
  return decorators
    .flatMap((decorator) => parts(decorator))
    .filter((written) => !PLAIN.test(finalName(written)))
    .flatMap((written) =>
      finalName(written) === "method_decorator" ? syntax.itemsOf(argumentsOf(written)[0]) : written,
    )
    .map((written) => syntax.middlewareOf(written));
}

/** The classes of `permission_classes = [IsStaff | IsOwner]`. Each of a combination has the whole as its arguments. */
export function policyItems(list: SyntaxNode | undefined, syntax: RouteSyntax): MiddlewareFact[] {
  const classesIn = (node: SyntaxNode): SyntaxNode[] =>
    /_operator$|^parenthesized/.test(node.type) ? parts(node).flatMap(classesIn) : [node];
  return syntax
    .itemsOf(list)
    .flatMap((item) => classesIn(item).map((one) => syntax.middlewareOf(one, one === item ? undefined : [item])));
}

/** What the settings give a view that has no policy of its own. */
export function defaultPolicy(
  setting: string,
  { start, end }: SyntaxNode,
): Pick<UseFact, "middleware" | "setting" | "fallback"> {
  return { setting, fallback: true, middleware: [{ name: setting, includes: setting, alias: true, start, end }] };
}

/** From `["GET", HTTPMethod.POST]`. */
export function methodsIn(list: SyntaxNode | undefined, syntax: RouteSyntax): string[] {
  const methodOf = (item: SyntaxNode): string | undefined =>
    item.type === "attribute" && VIEW_MEMBERS.some(({ method }) => method === finalName(item))
      ? finalName(item)
      : stringValue(item);
  return syntax.itemsOf(list).flatMap((item) => methodOf(item)?.toUpperCase() ?? []);
}

function methodsLetThrough(decorator: SyntaxNode, syntax: RouteSyntax): string[] | undefined {
  const usual = METHOD_DECORATORS.get(finalName(decorator));
  if (!usual) return undefined;
  const [list] = argumentsOf(decorator);
  const methods = list ? methodsIn(list.field("value") ?? list, syntax) : usual;
  return methods.length > 0 ? methods : undefined;
}

/** For `@method_decorator(f, name="post")` on a class. */
function namedMethod(decorator: SyntaxNode): string[] | undefined {
  if (finalName(decorator) !== "method_decorator") return undefined;
  const name = stringValue(keywordArgument(decorator, "name") ?? positionalArguments(decorator)[1]);
  const method = VIEW_MEMBERS.find((member) => member.name === name)?.method;
  return method ? [method] : undefined;
}

function actionsOf(decorator: SyntaxNode, name: string, syntax: RouteSyntax): ViewTraits["actions"] {
  const listed = methodsIn(keywordArgument(decorator, "methods") ?? positionalArguments(decorator)[0], syntax);
  const own = plainPath(stringValue(keywordArgument(decorator, "url_path")) ?? name);
  const path = keywordArgument(decorator, "detail")?.type === "true" ? `{pk}/${own}` : own;
  return (listed.length > 0 ? listed : ["GET"]).map((method) => ({ name, method, path }));
}

/** `^loans/(?P<id>\d+)/$` becomes `loans/<id>/`. */
export function plainPath(pattern: string): string {
  let [path, depth] = ["", 0];
  for (const [token, name] of pattern.matchAll(/\\.|\[\^?(?:\\.|[^\]\\])*\]|\((?:\?P<(\w+)>|\?[:=!])?|\)[?*+]?|./g)) {
    if (token.startsWith("(")) {
      const isHidden = token.startsWith("(?") && !name;
      if (depth++ === 0 && !isHidden) path += `<${name ?? "arg"}>`;
    } else if (token.startsWith(")")) depth--;
    else if (depth === 0 && !/^(?:[$?^]|\\[AZ])$/.test(token)) path += token.replace(/^\\(?=\W)/, "");
  }
  return path.replace(/\.[*+]/g, "*");
}
