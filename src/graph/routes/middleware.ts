import type { Expr } from "../../languages/expression.js";
import type { MiddlewareFact, UseFact } from "../../languages/routing.js";
import { inFolder } from "../../languages/toolkit/folders.js";
import { remember } from "../../model/collections.js";
import type { Entity } from "../../source/entity.js";
import type { SourceFile } from "../../source/source-file.js";
import type { Resolver } from "../resolve/resolver.js";
import { fitsAny } from "./paths.js";
import type { Middleware } from "./route.js";
import type { Routers } from "./routers.js";
import type { RoutingFiles } from "./routing-files.js";
import type { Added, Site, Wiring } from "./wiring.js";

/** A request on its way to a route, as one router sees it. */
export interface Passage {
  method: string;
  /** Below this router. */
  path: string;
  /** The file that declares the route. */
  declaredIn: string;
  /** Where the route, or the router that leads to it, was added to this one. */
  site: Site | undefined;
  /** The name of the member that the route asks its class for. */
  action?: string | undefined;
  /** What runs nearer to the handler. */
  middleware?: readonly Middleware[];
}

/** Resolves middleware, and says which of it applies to a route. */
export class MiddlewareReader {
  private readonly known = new Map<SourceFile, Map<MiddlewareFact, Middleware[]>>();
  private readonly written = new Map<SourceFile, Map<MiddlewareFact, Middleware[]>>();

  constructor(
    private readonly resolver: Resolver,
    private readonly files: RoutingFiles,
    private readonly routers: Routers,
    private readonly wiring: Wiring,
  ) {}

  read(facts: readonly MiddlewareFact[] | undefined, file: SourceFile): Middleware[] {
    const known = remember(this.known, file, () => new Map<MiddlewareFact, Middleware[]>());
    return (facts ?? []).flatMap((fact) =>
      remember(known, fact, () => {
        // It may include itself.
        known.set(fact, []);
        return [...cancelledIf(fact, this.includedBy(fact, file)), ...this.writtenAs(fact, file)];
      }),
    );
  }

  /** Without what it includes, which takes every wiring file to find. */
  writtenAs(fact: MiddlewareFact, file: SourceFile): Middleware[] {
    const written = remember(this.written, file, () => new Map<MiddlewareFact, Middleware[]>());
    return remember(written, fact, () => (fact.alias ? [] : cancelledIf(fact, this.ownOf(fact, file))));
  }

  private ownOf(fact: MiddlewareFact, file: SourceFile): Middleware[] {
    const { name, value, start, end } = fact;
    if (this.isRouter(value, file)) return [];
    const entity = value && this.entityOf(value, file);
    return [{ name, arguments: fact.arguments, file: file.path, line: file.source.lineAt(start), start, end, entity }];
  }

  private includedBy({ includes, alias }: MiddlewareFact, file: SourceFile): Middleware[] {
    // A parameter whose type is a class does not run what that class depends on.
    const carriers = this.routers
      .of(includes, file)
      .filter(({ entity, file: home }) => !home || (entity && !(alias && entity.kind === "class")));
    const added = carriers.flatMap((carrier) => this.wiring.addedTo(carrier));
    return added.flatMap(({ fact, file: home }) => this.read(fact.middleware, home));
  }

  applying(added: readonly Added[], passage: Passage): Middleware[] {
    const applying = added.filter((one) => this.applies(one, passage));
    // What wraps earlier routes also wraps earlier middleware.
    const outer = applying.filter(({ fact }) => fact.wraps === "earlier").reverse();
    const inner = applying.filter(({ fact }) => fact.wraps !== "earlier");
    let inEffect: Middleware[] = [];
    for (const { fact, file } of [...outer, ...inner]) {
      if (fact.removes) inEffect = inEffect.filter(({ name }) => !fact.removes?.includes(name));
      inEffect.push(...this.read(fact.middleware, file));
    }
    return inEffect;
  }

  /** Whether it was made as a router, or its own file hangs something on it. */
  isRouter(value: Expr | undefined, file: SourceFile): boolean {
    return this.routers.of(value, file).some((router) => {
      const { fact, entity, file: home } = router;
      if (entity?.isType || entity?.isCallable || !home) return false;
      if (fact) return fact.value.op !== "definition";
      const facts = entity ? this.files.factsOf(home) : [];
      return facts.some(
        (it) =>
          (it.kind === "route" || (it.kind === "mount" && it.prefix)) &&
          this.routers.of(it.router, home).includes(router),
      );
    });
  }

  /** The function or class that an expression names or calls. */
  entityOf(value: Expr, file: SourceFile): Entity | undefined {
    if (value.op === "call") return this.entityOf(value.callee, file);
    if (value.op === "instance") return this.entityOf(value.type, file);
    if (value.op === "classOf") return this.entityOf(value.of, file);
    if (value.op === "first") return value.options.map((option) => this.entityOf(option, file)).find(Boolean);
    return this.routers.entitiesOf(value, file).find((entity) => entity.isSymbol);
  }

  private applies({ fact, file, at }: Added, passage: Passage): boolean {
    const { method, path, site, declaredIn, middleware, action = "" } = passage;
    if (fact.handlers?.includes(action) === false || fact.exceptHandlers?.includes(action)) return false;
    if (fact.markedWith?.some((mark) => !middleware?.some(({ name }) => name === mark))) return false;
    if (fact.declaredIn && !isDeclaredIn(declaredIn, fact.declaredIn)) return false;
    if (fact.wraps && site && inOneBody(at, site)) {
      if (fact.wraps === "later" ? at.offset >= site.offset : at.offset <= site.offset) return false;
    }
    if (fact.methods && !fact.methods.includes(method)) return false;
    if (fact.only && !fitsAny(this.resolver, path, fact.only, file)) return false;
    return !fitsAny(this.resolver, path, fact.except, file);
  }
}

/** Each once, without those that the route is exempt from. */
export function withoutCancelled(middleware: readonly Middleware[]): Middleware[] {
  const removals = middleware.filter(({ cancels }) => cancels);
  const takesOff = (removal: Middleware, one: Middleware): boolean =>
    (removal.name === one.name || (removal.entity !== undefined && removal.entity === one.entity)) &&
    (removal.arguments ?? one.arguments) === one.arguments;
  return [...new Set(middleware)].filter((one) => !removals.some((removal) => takesOff(removal, one)));
}

function cancelledIf({ cancels }: MiddlewareFact, middleware: Middleware[]): Middleware[] {
  return cancels ? middleware.map((one) => ({ ...one, cancels })) : middleware;
}

/** Only then does the text show which runs first. */
function inOneBody(a: Site, b: Site): boolean {
  const functionAt = ({ file, offset }: Site): Entity | undefined =>
    file.entities.findLast(
      ({ isCallable, definition }) => isCallable && definition.start <= offset && offset < definition.end,
    );
  return a.file === b.file && functionAt(a) === functionAt(b);
}

function isDeclaredIn(path: string, { folder, name }: NonNullable<UseFact["declaredIn"]>): boolean {
  return path.startsWith(inFolder(folder, "")) && name.test(path.slice(path.lastIndexOf("/") + 1));
}
