import { remember } from "../../../model/collections.js";
import type { Expr } from "../../expression.js";
import type { MiddlewareFact, RouterRef, RoutingFact } from "../../routing.js";
import type { FileReading } from "../../toolkit/routes/file-reading.js";
import { addRouting, writtenPath } from "../../toolkit/routes/routing-facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { addEndpoints, endpointsOf, methodsIn, unwrap, VERB } from "./endpoints.js";
import { asCall, type Call, chainOf, isLayerStack, letOf, middlewareOf, pathOf, sourceOf } from "./syntax.js";

/** What `axum::serve` is given hangs under this. */
const SERVER = "axum";

const MAKES_ROUTER = /(?:^|::)(?:\w*Router|App)(?:::<.*>)?::(?:new|default)$/s;

const MAKES_SCOPE = /^(?:(?:\w+::)*(?:scope|resource)|(?:\w+::)*(?:Scope|Resource)::new)$/;

const RETURNS_ROUTER = /\b(?:\w*Router|Scope|Resource|App|HttpServiceFactory)\b/;

const BUILDER_METHOD =
  /^(?:(?:route|nest|fallback|default)_service|into_make_service\w*|(?:route_)?layer|wrap(?:_fn)?|(?:app_)?data|route|nest|merge|fallback|with_state|service|configure|guard|name|to|clone|into|unwrap|expect)$/;

/** Reads the calls that build axum's routers and actix-web's applications, scopes and resources. */
export class RouterCalls {
  private readonly wrapping = new Map<Expr, MiddlewareFact[]>();
  private readonly layered = new Set<SyntaxNode>();

  constructor(private readonly reading: FileReading) {}

  /** A call's receiver and arguments must have been read before it. */
  read(call: Call): void {
    const { name, receiver, args } = call;
    const [first, second] = args;
    if (name === "serve") this.mount(call, SERVER, args.at(-1));
    if (!receiver) this.readConstruction(call);
    else if (name.startsWith("into_make_service")) this.mount(call, SERVER, receiver);
    if (!receiver || !first) return;
    const router = this.routerAt(receiver);
    if (name === "route" || name === "route_service" || name === "to") this.readRoute(call, receiver, first, second);
    else if (name === "nest" || name === "nest_service") this.mount(call, router, second, first);
    else if (/^(?:merge|service|configure|fallback_service)$/.test(name)) this.mount(call, router, first);
    else if (name === "layer" || name === "route_layer") this.readLayer(call, receiver, first);
    else if ((name === "wrap" || name === "wrap_fn") && router && !isEndpoint(receiver))
      this.readWrap(call, router, first);
  }

  /** A variable's declared type hides its router from the functions that it is handed to. */
  readVariable(declaration: SyntaxNode): void {
    const [pattern, held, scope] = [declaration.field("pattern"), declaration.field("value"), declaration.parent];
    if (!pattern || !held || !scope || !RETURNS_ROUTER.test(declaration.field("type")?.text ?? "")) return;
    const [value, standsFor] = [this.reading.valueOfLocal(pattern, scope), this.routerAt(held)];
    if (value && standsFor) this.add({ kind: "router", value, standsFor, offset: declaration.start });
  }

  /** A function's declared type hides what it returns, so that is mounted on a router which stands for the function. */
  readResult(item: SyntaxNode): void {
    const tail = item.field("body")?.namedChildren.at(-1);
    if (!tail || !RETURNS_ROUTER.test(item.field("return_type")?.text ?? "")) return;
    const wrapper = asCall(tail);
    const returned = wrapper?.name === "Ok" ? wrapper.args[0] : tail;
    const child = returned && !this.isHanded(returned) ? this.routerAt(returned) : undefined;
    if (!child) return;
    const router: Expr = { op: "unknown" };
    this.add({ kind: "router", value: router, offset: tail.start });
    this.add({ kind: "mount", router, child, offset: tail.start });
  }

  private readConstruction({ node, callee, args: [path] }: Call): void {
    const value = this.reading.values.get(node);
    const isScope = path !== undefined && MAKES_SCOPE.test(callee.text) && path.type !== "closure_expression";
    if (!value || !(isScope || MAKES_ROUTER.test(callee.text))) return;
    const isInMain = node.closest(({ type }) => type === "function_item")?.field("name")?.text === "main";
    const root = /\bApp::/.test(callee.text) || (isInMain && !isScope);
    this.add({
      kind: "router",
      value,
      offset: node.start,
      root,
      prefix: isScope ? pathOf(path, this.reading) : undefined,
    });
  }

  private readRoute(call: Call, receiver: SyntaxNode, first: SyntaxNode, second: SyntaxNode | undefined): void {
    const { reading } = this;
    const [origin, ...steps] = chainOf(receiver);
    const scope = origin && MAKES_SCOPE.test(origin.callee.text) ? origin.args[0] : undefined;
    if (call.name === "to" && !scope) return;
    const guarded = steps.flatMap(({ name, args }) => (name === "guard" ? methodsIn(args[0]?.text ?? "") : []));
    const methods = guarded.length > 0 ? guarded : ["ANY"];
    const takesHandler = call.name !== "route";
    const served = second ?? first;
    const endpoints = takesHandler
      ? [{ call, methods, ...unwrap(served, reading) }]
      : endpointsOf(served, methods, reading);
    const path = second ? pathOf(first, reading) : [];
    const shownPrefix = scope ? writtenPath(pathOf(scope, reading)) : "";
    addEndpoints(endpoints, { call, router: this.routerAt(receiver), path, shownPrefix }, reading);
  }

  /** A layer gives a new router around the old one, so it wraps only the routes that were there. */
  private readLayer({ node, named }: Call, receiver: SyntaxNode, layer: SyntaxNode): void {
    const [value, inner] = [this.reading.values.get(node), this.routerAt(receiver)];
    if (!value || !inner || isLayerStack(receiver) || isEndpoint(receiver) || isEndpoint(node.parent?.parent)) return;
    const [middleware, offset] = [middlewareOf(layer, this.reading), named.start];
    // A variable that is assigned again, or a parameter, is still the router that others know.
    if (isReassigned(node) || this.isHanded(receiver))
      this.add({ kind: "use", router: inner, middleware, offset, wraps: "earlier" });
    else {
      this.layered.add(node);
      this.add({ kind: "router", value, offset });
      this.add({ kind: "mount", router: value, child: inner, middleware, offset });
    }
  }

  /** It wraps the whole scope, wherever it stands in the chain. The last is the outermost. */
  private readWrap({ named }: Call, router: Expr, wrapper: SyntaxNode): void {
    const middleware = remember(this.wrapping, router, () => []);
    if (middleware.length === 0) this.add({ kind: "use", router, middleware, offset: named.start });
    middleware.unshift(...middlewareOf(wrapper, this.reading));
  }

  private mount(call: Call, router: RouterRef | undefined, mounted: SyntaxNode | undefined, at?: SyntaxNode): void {
    const prefix = at && pathOf(at, this.reading);
    const source = mounted && sourceOf(mounted);
    for (const item of source?.type === "tuple_expression" ? source.namedChildren : [mounted]) {
      const child = item && this.routerAt(item);
      if (router && child) this.add({ kind: "mount", router, child, prefix, offset: call.named.start });
    }
  }

  /** For a closure, its parameter. */
  private routerAt(node: SyntaxNode): Expr | undefined {
    const [parameter] = node.type === "closure_expression" ? (node.field("parameters")?.namedChildren ?? []) : [];
    if (parameter) return this.reading.valueOfLocal(parameter.field("pattern") ?? parameter, node);
    const inner = this.stepBack(node);
    return inner ? this.routerAt(inner) : this.reading.values.get(node);
  }

  /** The expression that gives the same router: a variable's value, or the receiver of a builder's method. */
  private stepBack(node: SyntaxNode): SyntaxNode | undefined {
    if (/^(?:await|try|parenthesized|reference)_expression$/.test(node.type)) return node.namedChildren.at(-1);
    const call = asCall(node);
    if (!call) return letOf(node)?.field("value");
    return BUILDER_METHOD.test(call.name) && !this.layered.has(node) ? call.receiver : undefined;
  }

  private isHanded(node: SyntaxNode): boolean {
    const inner = this.stepBack(node);
    return inner ? this.isHanded(inner) : node.type === "identifier" || node.type === "self";
  }

  private add(fact: RoutingFact): void {
    addRouting(this.reading.facts, fact);
  }
}

function isEndpoint(node: SyntaxNode | undefined): boolean {
  const call = asCall(node);
  return [call, chainOf(node && sourceOf(node))[0]].some((it) => it !== undefined && VERB.test(it.name));
}

/** Whether the call is part of the chain in `app = app.layer(…)`. */
function isReassigned(call: SyntaxNode): boolean {
  const around = call.closest(({ type }) => type !== "call_expression" && type !== "field_expression");
  return around?.type === "assignment_expression";
}
