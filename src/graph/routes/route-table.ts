import { DEFAULT_EXPORT, lastName } from "../../languages/expression.js";
import type { RouteFact } from "../../languages/routing.js";
import { groupBy, remember } from "../../model/collections.js";
import type { Entity } from "../../source/entity.js";
import type { SourceFile } from "../../source/source-file.js";
import { bindingsNamed } from "../resolve/names.js";
import type { UseSearch } from "../search/use-search.js";
import { lineageOf } from "./controllers.js";
import { Joiner } from "./join.js";
import { NO_PATH } from "./paths.js";
import type { Middleware, Route } from "./route.js";
import { RoutingFiles } from "./routing-files.js";
import { routesOfViewMethod } from "./view-routes.js";

const tables = new WeakMap<UseSearch, RouteTable>();

export function routeTableOf(search: UseSearch): RouteTable {
  return remember(tables, search, () => new RouteTable(search));
}

/** One language's routes in one snapshot, joined as far as they are asked for. */
export class RouteTable {
  readonly files: RoutingFiles;
  private readonly joiner: Joiner;
  private readonly byFile = new Map<SourceFile, Route[]>();
  private readonly ofViews = new Map<SourceFile, Route[]>();
  private readonly bySymbol = new Map<Entity, Route[]>();
  private readonly factsByFile = new Map<SourceFile, Map<number | undefined, RouteFact[]>>();
  private wrapping: Map<Middleware, { route: Route }[]> | undefined;

  constructor(readonly search: UseSearch) {
    this.files = new RoutingFiles(search.project);
    this.joiner = new Joiner(search, this.files);
  }

  /** It parses every file that may declare a route. */
  get all(): Route[] {
    return this.files.declaring.flatMap((file) => this.declaredIn(file));
  }

  declaredIn(file: SourceFile): Route[] {
    return remember(this.byFile, file, () => this.joined(this.routeFactsOf(file), file));
  }

  /** Those of a file's routes that may name a class as their view. */
  viewRoutesIn(file: SourceFile): Route[] {
    const mayHaveView = ({ members, controller, readings }: RouteFact): unknown => members ?? controller ?? readings;
    return remember(this.ofViews, file, () => this.joined(this.routeFactsOf(file).filter(mayHaveView), file));
  }

  /** The routes that this symbol stands for, or that call it as a method of their view. */
  servedBy(symbol: Entity): Route[] {
    const ofView = routesOfViewMethod(this, symbol);
    if (ofView.length > 0) return ofView;
    if (symbol.kind === "route") return this.routesOf(symbol);
    const declaring = this.filesNaming(symbol).filter((file) => this.lacksSymbols(file));
    return declaring.flatMap((file) => this.declaredIn(file)).filter((route) => route.symbol === symbol);
  }

  /** The files of a controller's bases and subclasses, which share routes, prefixes and middleware with it. */
  filesOfKin(type: Entity): SourceFile[] {
    const heirs = type.definition.controller ? this.joiner.controllers.familyOf(type) : [type];
    return heirs.flatMap((heir) => lineageOf(this.search.resolver, heir)).map(({ file }) => file);
  }

  /** Whether or not it wraps a route. */
  middlewareIn(file: SourceFile): Middleware[] {
    const carriers = this.files
      .factsOf(file)
      .flatMap((fact): Pick<RouteFact, "middleware">[] =>
        fact.kind === "prefix" ? [] : [fact, ...((fact.kind === "route" && fact.readings?.options) || [])],
      );
    const facts = carriers.flatMap(({ middleware = [] }) => middleware);
    return facts.flatMap((fact) => this.joiner.middleware.writtenAs(fact, file));
  }

  /** What a function or class would have around it, whatever route named it. */
  middlewareOn(handler: Entity): Middleware[] {
    return this.joiner.aroundHandler({ method: "ANY", path: NO_PATH, handler }, handler.file);
  }

  wrappedBy(middleware: Middleware): Route[] {
    this.wrapping ??= groupBy(
      this.all.flatMap((route) => route.middleware.map((around) => ({ around, route }))),
      ({ around }) => around,
    );
    return this.wrapping.get(middleware)?.map(({ route }) => route) ?? [];
  }

  /** Joining a route parses its handler, so the others of its file are left alone. */
  private routesOf(symbol: Entity): Route[] {
    const { file, index } = symbol;
    return remember(this.bySymbol, symbol, () => {
      const facts = remember(this.factsByFile, file, () => groupBy(this.routeFactsOf(file), (it) => it.definition));
      return this.joined(facts.get(index) ?? [], file);
    });
  }

  private routeFactsOf(file: SourceFile): RouteFact[] {
    const facts = this.files.factsOf(file).filter((fact) => fact.kind === "route");
    const described = new Set(facts.map((fact) => fact.definition));
    const bare = file.entities.filter(({ kind, index }) => kind === "route" && !described.has(index));
    return [...facts, ...bare.map(factFromName)];
  }

  private joined(facts: readonly RouteFact[], file: SourceFile): Route[] {
    const routes = facts.flatMap((fact) => this.joiner.join(fact, file));
    return routes.filter(({ symbol }) => !symbol.isTest).sort((a, b) => a.line - b.line);
  }

  /** Its own file, and those of a framework's conventions that may pass it on as their handler. */
  private filesNaming(symbol: Entity): SourceFile[] {
    const { project, imports } = this.search;
    const { placed } = this.files;
    const { file, name } = symbol;
    if (placed.length === 0 || !symbol.isTopLevel) return [file];
    const isDefault =
      name === DEFAULT_EXPORT ||
      bindingsNamed(file, DEFAULT_EXPORT).some(({ value }) => lastName(value, file.facts.definitions) === name);
    // Every route's file has a `GET` or a `loader` of its own, so a mention of the name is not enough.
    const naming = isDefault ? placed : placed.filter(({ path }) => project.mentions(path, name));
    const importing = imports && (isDefault || placed.includes(file)) ? imports.importersOf(file, naming) : naming;
    return [...new Set([file, ...importing])];
  }

  /** Whether it has a route that its handler stands for. */
  private lacksSymbols(file: SourceFile): boolean {
    return this.files.factsOf(file).some((fact) => fact.kind === "route" && fact.definition === undefined);
  }
}

/** A route's symbol that comes without a fact stands as it is named. */
function factFromName({ name, index, definition }: Entity): RouteFact {
  const space = name.indexOf(" ");
  const methods = name.slice(0, space).split("|");
  return { kind: "route", definition: index, offset: definition.start, methods, path: [name.slice(space + 1)] };
}
