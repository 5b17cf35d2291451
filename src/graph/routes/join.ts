import type { RouteFact, RouterFact } from "../../languages/routing.js";
import type { SourceFile } from "../../source/source-file.js";
import type { Resolver } from "../resolve/resolver.js";
import type { UseSearch } from "../search/use-search.js";
import { Controllers, lineageOf } from "./controllers.js";
import { type Endpoint, endpointsOf } from "./endpoints.js";
import { MiddlewareReader, withoutCancelled } from "./middleware.js";
import { fitsAny, joinPaths, NO_PATH, type Path, readPath, segmentsOf } from "./paths.js";
import { withReading } from "./readings.js";
import type { Middleware, Route } from "./route.js";
import { type Router, Routers } from "./routers.js";
import type { RoutingFiles } from "./routing-files.js";
import { type Added, type Link, type Site, Wiring } from "./wiring.js";

// Routers that are each mounted several times multiply the ways to a route.
const MAX_WAYS = 16;

const UNKNOWN_START = /^\/<[^/]*>(?:\/|$)/;

/** A route, followed from its handler outwards as far as some router. */
interface Way {
  method: string;
  path: Path;
  middleware: Middleware[];
  declaredIn: string;
  versions: RouteFact["versions"];
  site: Site;
  passed: readonly Router[];
  /** It has reached an application. */
  rooted: boolean;
}

/** Joins a route's fact with the routers above it. */
export class Joiner {
  readonly middleware: MiddlewareReader;
  readonly controllers: Controllers;
  private readonly resolver: Resolver;
  private readonly routers: Routers;
  private readonly wiring: Wiring;

  constructor(search: UseSearch, files: RoutingFiles) {
    this.resolver = search.resolver;
    this.routers = new Routers(this.resolver, files);
    this.controllers = new Controllers(search, files);
    this.wiring = new Wiring(search, files, this.routers);
    this.middleware = new MiddlewareReader(this.resolver, files, this.routers, this.wiring);
  }

  join(written: RouteFact, file: SourceFile): Route[] {
    if (written.definition !== undefined && this.middleware.isRouter(written.handler, file)) return [];
    const fact = withReading(written, file, this.middleware);
    if (!fact) return [];
    const place = { file: file.path, line: file.source.lineAt(fact.offset) };
    const declared = endpointsOf(fact, file, this.resolver, this.middleware);
    const endpoints = declared.flatMap((endpoint) => this.controllers.endpointsOf(endpoint, fact));
    return endpoints.flatMap((endpoint) => {
      const { method, handler, owner: view } = endpoint;
      const symbol = file.entities[fact.definition ?? -1] ?? handler ?? file.module;
      return this.waysTo(endpoint, fact, file).map((way) => {
        const path = fact.dotted ? segmentsOf(way.path.text).join(".") : fillTokens(way.path.text, fact.tokens);
        const [partial, middleware] = [way.path.partial || !way.rooted, withoutCancelled(way.middleware)];
        return { name: `${method} ${path}`, method, path, partial, symbol, handler, view, ...place, middleware };
      });
    });
  }

  private waysTo(endpoint: Endpoint, fact: RouteFact, file: SourceFile): Way[] {
    const { method, path } = endpoint;
    const written = [...(fact.middleware ?? []), ...(endpoint.middleware ?? [])];
    const middleware = [...this.middleware.read(written, file), ...this.aroundHandler(endpoint, file)];
    const start = {
      method,
      path,
      middleware,
      declaredIn: file.path,
      site: { file, offset: fact.offset },
      versions: fact.versions,
      passed: [],
      rooted: !fact.router,
    };
    const ways = this.routers.of(fact.router, file).flatMap((router) => this.climb(router, start, fact.absolute));
    const rooted = ways.filter((way) => way.rooted);
    // The same path by two ways is one route, which the first way serves.
    const distinct = new Map<string, Way>();
    for (const way of rooted.length > 0 ? rooted : ways)
      if (!distinct.has(way.path.text)) distinct.set(way.path.text, way);
    // So is a path that only puts something unknown, such as a configured base, before another.
    const kept = [...distinct.values()].filter(({ path: { text, partial } }) => {
      const rest = text.replace(UNKNOWN_START, "/");
      return !partial || rest === text || !distinct.has(rest);
    });
    return kept.length > 0 ? kept : [start];
  }

  /** What is added to the handler itself, and to its class and the bases of that. */
  aroundHandler(endpoint: Endpoint, file: SourceFile): Middleware[] {
    const { method, path, handler, owner, namedOn, holder, declared, action } = endpoint;
    const type = owner ?? namedOn ?? (handler?.isType ? handler : handler && this.resolver.hierarchy.ownerOf(handler));
    const carriers = new Set(
      [holder, ...lineageOf(this.resolver, type), declared, handler].filter((entity) => entity !== undefined),
    );
    const added = [...carriers]
      .flatMap((entity) => this.routers.ofEntity(entity))
      .flatMap((it) => this.wiring.addedTo(it));
    return this.middleware.applying(nearestSettings(added), {
      method,
      path: path.text,
      declaredIn: file.path,
      site: undefined,
      action: action ?? handler?.name,
    });
  }

  private climb(router: Router, below: Way, withoutPrefix = false): Way[] {
    if (below.passed.includes(router)) return [];
    const settings = this.settingsOf(router);
    const middleware = [
      ...settings.flatMap(({ fact, file }) => this.middleware.read(fact.middleware, file)),
      ...this.middleware.applying(this.wiring.addedTo(router), { ...below, path: below.path.text }),
      ...below.middleware,
    ];
    const rooted = below.rooted || !router.file || settings.some(({ fact }) => fact.root);
    const paths = withoutPrefix ? [below.path] : this.prefixed(router, below);
    const links = this.wiring.linksOf(router);
    return paths.flatMap((path) => {
      const here = { ...below, path, middleware, rooted, passed: [...below.passed, router] };
      const ways: Way[] = [];
      for (const link of links) {
        if (ways.length < MAX_WAYS)
          ways.push(...this.cross(link, link.replacesPrefix ? { ...here, path: below.path } : here));
      }
      return ways.length > 0 ? ways : [here];
    });
  }

  /** The path under the router's own prefix, once for each version that it is served at. */
  private prefixed(router: Router, { path, versions }: Way): Path[] {
    const prefixes = this.wiring.prefixesOf(router);
    const given = prefixes.find(({ fact }) => !fact.defaultVersions);
    const own = given ?? this.settingsOf(router).findLast(({ fact }) => fact.prefix);
    const isExempt = given && fitsAny(this.resolver, path.text, given.fact.except, given.file);
    const prefix = own && !isExempt ? readPath(this.resolver, own.fact.prefix, own.file) : NO_PATH;
    const versioning = prefixes.find(({ fact }) => fact.defaultVersions);
    if (!versioning) return [joinPaths(prefix, path)];
    const { fact, file } = versioning;
    return (versions ?? fact.defaultVersions ?? []).map((version) =>
      joinPaths(
        prefix,
        version.length === 0 ? NO_PATH : readPath(this.resolver, [...fact.prefix, ...version], file),
        path,
      ),
    );
  }

  private cross(link: Link, way: Way): Way[] {
    const path = joinPaths(readPath(this.resolver, link.prefix, link.file), way.path);
    const middleware = [...this.middleware.read(link.middleware, link.file), ...way.middleware];
    return this.climb(link.parent, { ...way, path, middleware, site: link });
  }

  /** What the router is made with: by the classes that it comes from, bases first, and then by itself. */
  private settingsOf(router: Router): { fact: RouterFact; file: SourceFile }[] {
    const { fact, file, entity } = router;
    if (!file) return [];
    const type = entity ?? (fact?.value.op === "call" ? this.middleware.entityOf(fact.value, file) : undefined);
    const lineage = lineageOf(this.resolver, type).flatMap((ancestor) => this.routers.ofEntity(ancestor));
    return [...new Set([...lineage, router])].flatMap((it) =>
      it.fact && it.file ? [{ fact: it.fact, file: it.file }] : [],
    );
  }
}

function nearestSettings(added: readonly Added[]): Added[] {
  const nearest = (setting: string): Added | undefined => {
    const giving = added.filter(({ fact }) => fact.setting === setting);
    return giving.findLast(({ fact }) => !fact.fallback) ?? giving[0];
  };
  return added.filter((one) => !one.fact.setting || nearest(one.fact.setting) === one);
}

function fillTokens(path: string, tokens: RouteFact["tokens"]): string {
  return tokens ? path.replace(/\[\w+\]/g, (token) => tokens[token.toLowerCase()] ?? token) : path;
}
