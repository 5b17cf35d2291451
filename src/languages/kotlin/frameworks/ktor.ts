import { type Expr, lastName } from "../../expression.js";
import type { Facts, Reference } from "../../facts.js";
import type { Framework, MiddlewareFact, PathText } from "../../routing.js";
import { argumentText, FileReading } from "../../toolkit/routes/file-reading.js";
import { addRoute, addRouting, addUse, routeName, writtenPath } from "../../toolkit/routes/routing-facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { pathOf } from "./paths.js";

export const KTOR: Framework = {
  name: "ktor",
  packages: ["ktor"],
  declares: /\brouting\s*\{|\bRout(?:e|ing)\b/,
  wires: /\brouting\s*\{|\bRout(?:e|ing)\b/,
};

const ROUTER_TYPE = /^(?:Route|Routing|RoutingRoot)$/;

const VERB = /^(?:get|post|put|patch|delete|head|options)$/;

const UPGRADE = /^(?:webSocket|webSocketRaw|sse)$/;

// Their blocks run in place, or choose requests without guarding them.
const RUNS_NOTHING =
  /^(?:route|method|host|port|localPort|header|param|optionalParam|accept|contentType|apply|run|with|let|also|forEach\w*|repeat)$/;

/** The router that calls without a receiver add to, and what this file shows of the way to it. */
interface Place {
  router: Expr;
  shown: string;
  method?: string | undefined;
}

/** A call of Ktor's routing language, or of something that looks like one. */
interface Step {
  node: SyntaxNode;
  named: SyntaxNode;
  reference: Reference;
  written: SyntaxNode[];
  lambda: SyntaxNode | undefined;
}

/** Every block of the routing language is a router, known by its lambda's receiver. */
class KtorReader {
  private readonly reading: FileReading;
  private readonly calls: Map<number, Reference>;

  constructor(private readonly facts: Facts) {
    this.reading = new FileReading(facts);
    this.calls = new Map(facts.references.filter(({ kind }) => kind === "call").map((it) => [it.offset, it]));
  }

  read(node: SyntaxNode, outer: Place | undefined): void {
    const step = this.stepOf(node);
    const place = node.type === "function_declaration" ? this.placeIn(node) : outer;
    if (step && this.readStep(step, place)) return;
    for (const child of node.children) this.read(child, place);
  }

  /** A function that extends `Route` adds to whichever route it is called in. */
  private placeIn(declaration: SyntaxNode): Place | undefined {
    const router = this.facts.definitions[this.reading.declaredBy(declaration.field("name")) ?? -1]?.receiver;
    return router && isRouter(router) ? { router, shown: "" } : undefined;
  }

  private stepOf(node: SyntaxNode): Step | undefined {
    const callee = node.type === "call_expression" ? node.field("function") : undefined;
    const named = callee?.field("field") ?? callee;
    const reference = named?.type === "identifier" ? this.calls.get(named.start) : undefined;
    const written = node.child("value_arguments")?.namedChildren.flatMap(({ children }) => children.slice(-1)) ?? [];
    return named && reference && { node, named, reference, written, lambda: node.child("annotated_lambda") };
  }

  /** True when the call's block has been dealt with. */
  private readStep(step: Step, around: Place | undefined): boolean {
    const { named, reference, written, lambda } = step;
    const name = named.text;
    if (name === "routing" || (name === "install" && ROUTER_TYPE.test(written[0]?.text ?? "")))
      return this.readBlock(step, undefined);
    const { target } = reference;
    const place = target.op !== "member" ? around : isRouter(target.of) ? { router: target.of, shown: "" } : undefined;
    if (!place) return false;
    if (name === "install" || name === "intercept") {
      const plugin = name === "install" ? written[0] : undefined;
      const middleware = [
        {
          ...this.middlewareOf(step),
          name: plugin?.text ?? "",
          arguments: undefined,
          value: plugin && this.reading.targetOf(plugin),
        },
      ];
      addUse(this.facts, [place.router], { offset: named.start, middleware });
      return true;
    }
    if (VERB.test(name) || UPGRADE.test(name) || name === "handle") return this.readRoute(step, place);
    return lambda !== undefined && this.readBlock(step, place);
  }

  private readBlock(step: Step, parent: Place | undefined): boolean {
    const { named, reference, written, lambda } = step;
    const block = reference.arguments?.positional.at(-1);
    const router = block?.op === "function" ? block.receiver : undefined;
    if (!lambda || !router) return false;
    const prefix = named.text === "route" ? this.pathIn(step) : [];
    const middleware = parent && !RUNS_NOTHING.test(named.text) ? [this.middlewareOf(step)] : [];
    const fact = { value: router, offset: named.start, parent: parent?.router, root: !parent, prefix, middleware };
    addRouting(this.facts, { ...fact, kind: "router" });
    const method = written.map(({ text }) => /^HttpMethod\.(\w+)$/.exec(text)?.[1]).find(Boolean) ?? parent?.method;
    this.read(lambda, { router, shown: `${parent?.shown ?? ""}/${writtenPath(prefix)}`, method });
    return true;
  }

  private readRoute(step: Step, { router, shown, method = "ANY" }: Place): boolean {
    const { node, named, reference, written, lambda } = step;
    const byName = written.at(-1)?.text.includes("::") ? written.at(-1)?.children.at(-1) : undefined;
    if (!lambda && !byName) return false;
    const verb = (VERB.test(named.text) ? named.text : UPGRADE.test(named.text) ? "GET" : method).toUpperCase();
    const path = byName && written.length === 1 ? [] : this.pathIn(step);
    const handler = byName && this.reading.targetOf(byName);
    const route = { name: routeName(verb, shown, writtenPath(path)), router, methods: [verb], path, handler };
    addRoute(this.facts, route, { start: reference.offset, end: node.end });
    return true;
  }

  /** The first argument, or else the path of the `@Resource` class that is the type argument. */
  private pathIn({ node, written: [first] }: Step): PathText {
    if (first) return pathOf(first, this.reading);
    const [type] = node.child("type_arguments")?.outermost(({ type }) => type === "user_type") ?? [];
    return type ? pathOf(type, this.reading) : [];
  }

  private middlewareOf({ node, named, reference }: Step): MiddlewareFact {
    const list = node.child("value_arguments");
    const [start, end] = [named.start, (list ?? named).end];
    return { name: named.text, arguments: argumentText(list), value: reference.target, start, end };
  }
}

function isRouter(value: Expr): boolean {
  return value.op === "instance" && ROUTER_TYPE.test(lastName(value, []) ?? "");
}

/** Adds a file's routes, the blocks that they stand in, and what is installed there. */
export function readKtor(root: SyntaxNode, text: string, facts: Facts): void {
  if (text.includes("io.ktor")) new KtorReader(facts).read(root, undefined);
}
