import { camelize } from "inflection";
import { definition, instance, member, moduleOf, UNKNOWN } from "../../expression.js";
import type { Facts, Token } from "../../facts.js";
import { addRoute, addRouting, routeName } from "../../toolkit/routes/routing-facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { constant } from "../modules/specifiers.js";
import { type Call, callOf, literalOf, namesIn, statementsOf } from "../syntax.js";
import { type Endpoint, endpointsOf, narrowed, pathOf, type RouteScope, resourceOf } from "./route-scopes.js";

/** In the place of a nesting: the module in which this file of routes is drawn. */
export const DRAWN = "<drawn>";

/** The router of a file that is drawn, or of an engine. */
const ROUTER = "<routes>";

const VERB = /^(?:get|post|put|patch|delete|options|match|root)$/;
const GUARD = /^(?:authenticated?|unauthenticated|constraints)$/;
const GROUP =
  /^(?:scope|namespace|defaults|controller|concern|devise_scope|authenticated?|unauthenticated|constraints)$/;
const DRAWS = /^(?:::)?([\w:.]+?)(?:\.application|::Application|(::Engine))?\.routes\.(?:draw|append|prepend)\b/;

/** What the specifier of a `draw` says. */
export function parseDraw(specifier: string): { file: string; module: string } | undefined {
  const [mark, file = "", module = ""] = specifier.split(" ");
  return mark === "<draw>" ? { file, module } : undefined;
}

const classPath = (path: string): string =>
  path
    .split("/")
    .map((part) => camelize(part))
    .join(".");

/** Reads `routes.draw`, or a file that `draw` reads, whose routes stand at its top level. */
export function readRoutes(root: SyntaxNode, facts: Facts): void {
  const reader = new RouteReader(facts);
  const top = { path: "", shallowPath: "", module: "", middleware: [] };
  for (const statement of root.childrenOfType("call")) {
    const [draws, owner = "", engine] = DRAWS.exec(statement.text.slice(0, 200)) ?? [];
    const { name, receiver, block } = callOf(statement);
    if (draws && engine)
      reader.readBlock(block, { ...top, router: reader.ownRouter(), nesting: [owner.replaceAll("::", ".")] });
    else if (draws) reader.readBlock(block, { ...top, router: "Rails", nesting: [] });
    else if (!receiver && (GROUP.test(name) || /^resources?$/.test(name) || (VERB.test(name) && !block)))
      reader.read(statement, { ...top, router: reader.ownRouter(), nesting: [DRAWN] });
  }
}

/** False for a text in which `readRoutes` finds none. */
export function mayHoldRoutes(text: string): boolean {
  const startsRoutes = (word: string): boolean => GROUP.test(word) || /^resources?$/.test(word) || VERB.test(word);
  return text.includes(".routes.") || [...text.matchAll(/^[ \t]*(\w+)/gm)].some(([, word = ""]) => startsRoutes(word));
}

/** A route's own text lies in blocks that it shares, so its handler stands in for it. */
export function routeTokens({ routing = [], definitions }: Facts): Token[] {
  return routing.flatMap((fact) => {
    if (fact.kind !== "route") return [];
    const controller =
      fact.handler?.op === "member" && fact.handler.of.op === "module" ? fact.handler.of.specifier : "";
    const guards = fact.middleware?.map(({ name, arguments: given }) => `${name} ${given?.replace(/["'\s]/g, "")}`);
    const parts = [definitions[fact.definition ?? -1]?.name, controller, fact.members?.[0]?.name, guards];
    return [{ text: `: ${parts.join(" ")}`, offset: fact.offset }];
  });
}

class RouteReader {
  private readonly concerns = new Map<string, SyntaxNode | undefined>();
  private readonly taken = new Set<number>();
  private router: RouteScope["router"] | undefined;

  constructor(private readonly facts: Facts) {}

  ownRouter(): RouteScope["router"] {
    const field = { name: ROUTER, kind: "field", start: 0, end: 0, exported: true, value: UNKNOWN } as const;
    this.router ??= definition(this.facts.definitions.push(field) - 1);
    return this.router;
  }

  readBlock(block: SyntaxNode | undefined, scope: RouteScope, at?: SyntaxNode): void {
    for (const statement of statementsOf(block)) this.read(statement, scope, at);
  }

  /** @param at Where its symbols stand, if not in the node itself, as for a concern. */
  read(node: SyntaxNode, scope: RouteScope, at?: SyntaxNode): void {
    if (node.type !== "call") {
      if (/^(?:if|unless|els|then|begin)/.test(node.type))
        for (const part of node.namedChildren) this.read(part, scope, at);
      return;
    }
    const site = callOf(node);
    const { name, positional, options, block } = site;
    if (site.receiver) this.readBlock(block, scope, at);
    else if (VERB.test(name)) this.add(endpointsOf(site, scope), scope, at ?? node);
    else if (name === "resources" || name === "resource") this.readResources(site, scope, at);
    else if (name === "concern") this.concerns.set(literalOf(positional[0]) ?? "", block);
    else if (name === "concerns") this.readConcerns(positional, scope);
    else if (name === "draw") this.draw(site, scope);
    else if (name === "mount") {
      const path = pathOf(options.get("at") ?? node.field("arguments")?.child("pair")?.field("value")) ?? "";
      this.add(
        [{ method: "ANY", path: `${scope.path}/${path}`, controller: undefined, action: undefined }],
        scope,
        node,
      );
    } else this.readBlock(block, innerScope(site, scope), at);
  }

  private readResources(site: Call, scope: RouteScope, at: SyntaxNode | undefined): void {
    for (const { name } of namesIn(...site.positional)) {
      const { endpoints, inner } = resourceOf(name, site, scope);
      this.add(endpoints, scope, at ?? site.at, true);
      this.readBlock(site.block, inner, at);
      this.readConcerns([site.options.get("concerns")], inner);
    }
  }

  private readConcerns(lists: (SyntaxNode | undefined)[], scope: RouteScope): void {
    for (const { name, at } of namesIn(...lists)) {
      // A concern may name itself.
      const block = this.concerns.get(name);
      this.concerns.delete(name);
      this.readBlock(block, scope, at);
      this.concerns.set(name, block);
    }
  }

  private draw({ node, positional }: Call, { router, path, module, middleware }: RouteScope): void {
    const child = member(moduleOf(`<draw> ${literalOf(positional[0])} ${classPath(module)}`), ROUTER);
    addRouting(this.facts, { kind: "mount", offset: node.start, router, child, prefix: [path], middleware });
  }

  /** Routes that share their text take one character of it each, so that each has a place of its own for its call. */
  private add(endpoints: readonly Endpoint[], scope: RouteScope, node: SyntaxNode, isShared = false): void {
    const { facts } = this;
    const isAlone = !isShared && endpoints.length === 1 && node.type === "call";
    for (const { method, path, controller, action } of endpoints) {
      const start = isAlone ? node.start : this.freePlaceIn(node);
      const name = routeName(method, path.replace("(.:format)", "").replaceAll("/(/", "(/"));
      const handler = controller ? constant(scope.nesting, `${classPath(controller)}Controller`) : undefined;
      const route = { name, router: scope.router, methods: [method], path: [name.slice(method.length + 1)], handler };
      const members = action ? [{ name: action, method }] : undefined;
      if (!handler && scope.nesting[0] === DRAWN && !/\bredirect\b|^mount\b/.test(node.text)) continue;
      addRoute(
        facts,
        { ...route, members, middleware: scope.middleware },
        { start, end: isAlone ? node.end : start + 1 },
      );
      if (!handler || !action) continue;
      facts.references.push({ kind: "reference", target: handler, offset: start });
      facts.references.push({ kind: "call", target: member(instance(handler), action), offset: start });
    }
  }

  /** Past the node's first character, which holds its tokens. With too many routes it runs on into what follows. */
  private freePlaceIn({ start }: SyntaxNode): number {
    let place = start + 1;
    while (this.taken.has(place)) place++;
    this.taken.add(place);
    return place;
  }
}

function innerScope(site: Call, scope: RouteScope): RouteScope {
  const { name, node, positional } = site;
  const { resource } = scope;
  if (name === "scope" || name === "namespace") return narrowed(scope, site);
  if (name === "shallow") return { ...scope, shallow: true };
  if (name === "controller") return { ...scope, controller: literalOf(positional[0]) };
  if (resource && (name === "member" || name === "collection" || name === "new"))
    return { ...scope, path: resource[name], resource: undefined, isInResource: true };
  // A constraint on a parameter's form keeps nobody out.
  if (!GUARD.test(name) || (name === "constraints" && positional.length === 0)) return scope;
  const written = positional.map(({ text }) => text).join(", ") || undefined;
  const guard = { name, arguments: written, start: node.start, end: (node.field("arguments") ?? site.at).end };
  return { ...scope, middleware: [...scope.middleware, guard] };
}
