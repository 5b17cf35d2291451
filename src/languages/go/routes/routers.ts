import { type Expr, lastName } from "../../expression.js";
import type { PathText, RouterFact, RouterRef } from "../../routing.js";
import { addRouting } from "../../toolkit/routes/routing-facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { stringValue } from "../extract/names.js";
import { APPLICATION, DEFAULT_MUX, ROUTER, ROUTER_NAME, ROUTER_TYPE, SERVER, SERVES } from "../frameworks/routers.js";
import { layeringsOf, middlewareOf } from "./handlers.js";
import { methodsOf, pathOf } from "./paths.js";
import { type Call, callOf, exprOf, type RouteFile } from "./route-file.js";

/** The methods with which gorilla narrows a route down before it is given a handler or a subrouter. */
const MATCHER = /^(?:NewRoute|Path|PathPrefix|Methods|Name|Host|Schemes|Headers|Queries|MatcherFunc)$/;

interface Matchers {
  /** The router that the chain starts from. */
  origin: SyntaxNode;
  path: PathText;
  methods: string[];
  isPrefix: boolean;
}

/** Notes a call that makes, groups or serves a router, or adds middleware to one. */
export function readRouterCall(call: Call, file: RouteFile): void {
  const { node, callee, method, receiver, operands } = call;
  const [first, last] = [operands[0], operands.at(-1)];
  if (!receiver) return;
  const make = (details: Partial<RouterFact>, shown = ""): void => {
    file.made.set(exprOf(node), shown);
    addRouting(file.facts, { ...details, kind: "router", value: exprOf(node), offset: node.start });
  };
  const router = routerOf(receiver, file);
  const shown = file.made.get(exprOf(receiver));
  const offset = node.end - 1;
  if (APPLICATION.test(callee.text) || ROUTER.test(callee.text)) make({ root: APPLICATION.test(callee.text) });
  else if (SERVES.test(callee.text) && last) mountHandler(last, SERVER, [], file);
  else if (method === "Use" || method === "Pre") {
    if (shown !== undefined) file.made.set(exprOf(node), shown);
    const wraps = wrapsLaterRoutes(receiver, file) ? "later" : undefined;
    addRouting(file.facts, { kind: "use", offset, router, middleware: middlewareOf(operands, file), wraps });
  } else if (method === "Subrouter") {
    const { origin, path } = matchersBefore(receiver, file);
    make({ parent: routerOf(origin, file), prefix: path });
  } else if (method === "With" && (isRouter(receiver, file) || isRoutedOn(node))) {
    make({ parent: router, middleware: middlewareOf(operands, file) }, shown);
  } else if (last && takesFunction(call, file)) {
    const prefix = method === "Route" ? pathOf(first, file) : [];
    addRouting(file.facts, { kind: "mount", offset, router, child: exprOf(last), prefix });
  } else if (method === "Group" && first) {
    const details = { parent: router, prefix: pathOf(first, file), middleware: middlewareOf(operands.slice(1), file) };
    make(details, stringValue(first) === undefined ? "" : `${shown ?? ""}/${stringValue(first)}`);
  }
}

/** Hangs whatever router may be inside a handler's wrappers under another. */
export function mountHandler(handler: SyntaxNode, router: RouterRef, under: PathText, file: RouteFile): void {
  const offset = handler.start;
  for (const { core, middleware, prefix } of layeringsOf(handler, file)) {
    if (core.text === "http.DefaultServeMux")
      addRouting(file.facts, { kind: "use", offset, router: DEFAULT_MUX, middleware });
    else if (core.type !== "func_literal") {
      const path = prefix.length > 0 ? prefix : under;
      addRouting(file.facts, { kind: "mount", offset, router, child: exprOf(core), prefix: path, middleware });
    }
  }
}

/** A local that is declared by its type, or assigned again, stands for the router that it was given last. */
export function routerOf(node: SyntaxNode, file: RouteFile): Expr {
  const held = file.sourcesOf(node).map(exprOf);
  const value = held.find((it) => file.made.has(it)) ?? exprOf(node);
  // `r, err := newRouter()`.
  return value.op === "member" && value.name === "0" ? value.of : value;
}

export function isRouter(node: SyntaxNode, file: RouteFile): boolean {
  const value = routerOf(node, file);
  if (file.made.has(value)) return true;
  return (value.op === "instance" ? ROUTER_TYPE : ROUTER_NAME).test(lastName(value, []) ?? "");
}

export function matchersBefore(node: SyntaxNode, file: RouteFile): Matchers {
  const call = callOf(file.sourcesOf(node)[0] ?? node);
  const none = { origin: node, path: [], methods: [], isPrefix: false };
  if (!call?.receiver) return none;
  const { method, operands, receiver } = call;
  if (method === "Subrouter") return { ...none, methods: matchersBefore(receiver, file).methods };
  if (!MATCHER.test(method)) return none;
  const before = matchersBefore(receiver, file);
  if (method === "Methods") return { ...before, methods: operands.flatMap(methodsOf) };
  if (!method.startsWith("Path")) return before;
  return { ...before, path: [...before.path, "/", ...pathOf(operands[0], file)], isPrefix: method === "PathPrefix" };
}

/** chi's `Route` and `Group` hand a new router to a function, where the `Group` of gin and echo returns one. */
function takesFunction({ node, method, operands }: Call, file: RouteFile): boolean {
  if (method === "Route") return operands.length === 2;
  if (method !== "Group" || operands.length !== 1) return false;
  return operands[0]?.type === "func_literal" || node.parent?.type === "expression_statement" || file.imports("go-chi");
}

/** Loggers have a `With` too. */
function isRoutedOn({ parent }: SyntaxNode): boolean {
  return /^(?:With|Route|Group|Mount|Handle|Method|Get|Post|Put|Patch|Delete)/.test(parent?.field("field")?.text ?? "");
}

/** gin, and a group of echo's, copy their middleware into each route as it is added. */
function wrapsLaterRoutes(receiver: SyntaxNode, file: RouteFile): boolean {
  const origin = callOf(file.sourcesOf(receiver)[0]);
  const isGroup = origin?.method === "Group" || lastName(exprOf(receiver), []) === "Group";
  return file.imports("gin-gonic/gin") || (isGroup && file.imports("labstack/echo"));
}
