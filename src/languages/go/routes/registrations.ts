import type { PathText, RouterRef } from "../../routing.js";
import { addRoute, routeName, writtenPath } from "../../toolkit/routes/routing-facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { DEFAULT_MUX, HANDLER_TAKES, HANDLER_TYPE, VERB } from "../frameworks/routers.js";
import { HANDLER_NODES, layeringsOf, middlewareOf } from "./handlers.js";
import { methodsOf, pathOf } from "./paths.js";
import { type Call, callOf, exprOf, type RouteFile } from "./route-file.js";
import { isRouter, matchersBefore, mountHandler, routerOf } from "./routers.js";

// `[METHOD ][HOST]/PATH`, as `ServeMux` reads it. The path may go on in a constant.
const MUX_PATTERN = /^(?:([A-Z]+)[ \t]+)?(?:[\w.:-]*(\/.*))?$/;

const TAKES_METHOD = /^(?:Handle|Handler|HandlerFunc|HandleFunc|Method|MethodFunc|Add|Match)$/;

interface Registration {
  receiver: SyntaxNode;
  methods: string[];
  path: PathText;
  /** The handler and its middleware. */
  handlers: SyntaxNode[];
  /** It may hand everything below its path to another router. */
  delegates?: boolean;
}

/** Notes a call that registers a handler. */
export function readRegistration(call: Call, file: RouteFile): void {
  const found = byVerb(call, file) ?? byMethodArgument(call, file) ?? byPattern(call, file) ?? byMatchers(call, file);
  if (!found || found.handlers.length === 0 || !found.handlers.every(({ type }) => HANDLER_NODES.has(type))) return;
  const { receiver, path } = found;
  const router: RouterRef = receiver.text === "http" ? DEFAULT_MUX : routerOf(receiver, file);
  const handlers = [...found.handlers];
  // Echo takes the middleware after the handler.
  const handler = (file.imports("labstack/echo") ? handlers.shift() : handlers.pop()) as SyntaxNode;
  const layerings = layeringsOf(handler, file);
  if (found.delegates) mountHandler(handler, router, call.method === "Mount" ? path : [], file);
  const listed = middlewareOf(handlers, file);
  const options = layerings.map(({ core, middleware, certain }) => ({
    handler: core.type === "func_literal" ? undefined : exprOf(core),
    middleware: [...listed, ...middleware],
    certain,
    mounted: found.delegates === true,
  }));
  const readings = { options, takes: HANDLER_TAKES, gives: HANDLER_TYPE };
  const matched = [...methodsAfter(call.node), ...matchersBefore(receiver, file).methods];
  const methods = matched.length > 0 ? matched : found.methods;
  const shown = call.method === "Mount" ? [...path, "/*"] : path.map(withoutAnchor);
  const name = routeName(found.methods.join("|"), file.made.get(exprOf(receiver)) ?? "", writtenPath(path));
  // In a chain of registrations, each starts at its own name.
  const start = (exprOf(call.receiver).op === "call" && call.callee.field("field")?.start) || call.node.start;
  addRoute(file.facts, { name, router, methods, path: shown, readings }, { start, end: call.node.end });
}

/** `r.GET("/x", show)`. A client's `GET` is called for its result, and a router's is not. */
function byVerb({ node, method, receiver, operands }: Call, file: RouteFile): Registration | undefined {
  if (!receiver || !VERB.test(method)) return undefined;
  const [first, ...handlers] = operands;
  const path = pathOf(first, file);
  const isCapitalised = /^(?!Any)[A-Z][a-z]/.test(method);
  const isPlausible = isCapitalised
    ? startsWithSlash(path) && handlers.at(-1)?.type !== "unary_expression"
    : startsWithSlash(path) || file.imports("gin-gonic/gin") || file.imports("labstack/echo");
  if (!isRouter(receiver, file) && (isResultUsed(node) || !isPlausible)) return undefined;
  return { receiver, methods: [method.toUpperCase()], path, handlers, delegates: writtenPath(path).includes("*") };
}

/** `r.Handle("GET", "/x", show)`. */
function byMethodArgument({ method, receiver, operands }: Call, file: RouteFile): Registration | undefined {
  const [first, second, ...handlers] = operands;
  const methods = TAKES_METHOD.test(method) && handlers.length > 0 ? methodsOf(first) : [];
  if (!receiver || methods.length === 0) return undefined;
  const path = pathOf(second, file);
  const takesAnyPath = ["gin-gonic/gin", "labstack/echo", "go-chi"].some((library) => file.imports(library));
  const isPlausible = startsWithSlash(path) || (takesAnyPath && (method === "Handle" || isRouter(receiver, file)));
  return isPlausible ? { receiver, methods, path, handlers } : undefined;
}

/** `mux.Handle("GET /x", show)` and `r.Mount("/x", other)`. */
function byPattern({ method, receiver, operands }: Call, file: RouteFile): Registration | undefined {
  if (!receiver || operands.length !== 2 || !/^(?:Handle|HandleFunc|Mount)$/.test(method)) return undefined;
  const written = pathOf(operands[0], file);
  const [head, ...rest] = typeof written[0] === "string" ? written : ["", ...written];
  const [isPattern, verb = "ANY", start = ""] = MUX_PATTERN.exec(String(head)) ?? [];
  const path = [start, ...rest];
  const hasSlash = path.some((part) => typeof part === "string" && part.startsWith("/"));
  if (isPattern === undefined || !(hasSlash || receiver.text === "http" || isRouter(receiver, file))) return undefined;
  const delegates = method === "Mount" || isOpenEnded(path);
  return { receiver, methods: [verb], path, handlers: operands.slice(1), delegates };
}

/** gorilla's `r.Methods("GET").Path("/x").HandlerFunc(show)`. */
function byMatchers({ method, receiver, operands }: Call, file: RouteFile): Registration | undefined {
  if (!receiver || operands.length !== 1 || !/^Handler(?:Func)?$/.test(method)) return undefined;
  const { origin, path, methods, isPrefix } = matchersBefore(receiver, file);
  if (path.length === 0) return undefined;
  return {
    receiver: origin,
    methods: methods.length > 0 ? methods : ["ANY"],
    path,
    handlers: operands,
    delegates: isPrefix,
  };
}

/** gorilla's `.Methods("GET")`, further along the chain. */
function methodsAfter(node: SyntaxNode): string[] {
  const next = callOf(node.parent?.parent);
  if (next?.receiver !== node) return [];
  return next.method === "Methods" ? next.operands.flatMap(methodsOf) : methodsAfter(next.node);
}

function isResultUsed({ parent }: SyntaxNode): boolean {
  if (parent?.type !== "selector_expression" || !parent.parent) return parent?.type !== "expression_statement";
  return !VERB.test(parent.field("field")?.text ?? "") || isResultUsed(parent.parent);
}

function startsWithSlash([head]: PathText): boolean {
  return typeof head === "string" && head.startsWith("/");
}

function isOpenEnded(path: PathText): boolean {
  const last = path.at(-1);
  return typeof last !== "string" || /(?:\/|\*\w*|\.\.\.\})$/.test(last);
}

/** `{$}` only says that the path ends here. */
function withoutAnchor(part: PathText[number]): PathText[number] {
  return typeof part === "string" ? part.replace("{$}", "") : part;
}
