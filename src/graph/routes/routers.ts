import { type Arguments, type Expr, lastName, OUTSIDE, UNKNOWN } from "../../languages/expression.js";
import type { Definition, Span } from "../../languages/facts.js";
import type { RouterFact, RouterRef } from "../../languages/routing.js";
import { remember } from "../../model/collections.js";
import type { Entity } from "../../source/entity.js";
import { isPrelude } from "../../source/prelude.js";
import type { SourceFile } from "../../source/source-file.js";
import type { Resolver } from "../resolve/resolver.js";
import { namedIn, optionsOf } from "../resolve/value.js";
import type { RoutingFiles } from "./routing-files.js";

/** Something that routes hang on. There is one object for each. */
export interface Router {
  /** Undefined for a framework's application. */
  file?: SourceFile | undefined;
  /** Where it is made, if that was seen. */
  fact?: RouterFact | undefined;
  /** The class, variable, field or handler that it is. */
  entity?: Entity | undefined;
  /** For a parameter: whatever callers hand to the function. The receiver of an extension method is -1. */
  parameter?: { of: Entity; index: number } | undefined;
}

/** Follows an expression through variables, imports and calls to the routers that it stands for. */
export class Routers {
  private readonly byFile = new Map<SourceFile, Map<Expr, Router[]>>();
  private readonly byEntity = new Map<Entity, Router[]>();
  private readonly applications = new Map<string, Router>();

  constructor(
    private readonly resolver: Resolver,
    private readonly files: RoutingFiles,
  ) {}

  of(ref: RouterRef | undefined, file: SourceFile): Router[] {
    if (ref === undefined || ref === UNKNOWN || ref === OUTSIDE) return [];
    if (typeof ref === "string") return [remember(this.applications, `${ref} ${this.projectOf(file)}`, () => ({}))];
    return once(this.knownIn(file), ref, () => [...new Set(this.follow(ref, file))]);
  }

  /** What a call is made on. Of the receivers that go unwritten, it is the innermost that is known as a router. */
  calledOn(callee: Expr, file: SourceFile): Router[] {
    if (callee.op !== "name") return callee.op === "member" ? this.of(callee.of, file) : [];
    return callee.receivers?.map((receiver) => this.of(receiver, file)).find((it) => it.some(isTraced)) ?? [];
  }

  /** What mounting the expression mounts. A function is mounted by its first parameter, and a group by its origin. */
  mountedBy(child: Expr, file: SourceFile): Router[] {
    if (child.op === "function") return this.of(child.parameters[0], file);
    const routers = this.of(child, file);
    if (routers.length === 0) return this.wrappedIn(child, file);
    return routers.flatMap((router) => {
      const { entity, fact } = router;
      const wrapped = entity && !fact ? this.wrappedIn(entity.definition.value, entity.file) : [];
      if (wrapped.length > 0) return wrapped;
      if (entity?.isCallable && !fact) return this.of(entity.definition.signature?.parameters[0]?.value, entity.file);
      return [this.originOf(router)];
    });
  }

  /** For a function behind a wrapper, as in `plugin(routes)`: its first parameter. */
  private wrappedIn(value: Expr | undefined, file: SourceFile): Router[] {
    const [inner] = value?.op === "call" ? value.arguments.positional : [];
    if (inner?.op === "function") return this.of(inner.parameters[0], file);
    const functions = inner ? this.entitiesOf(inner, file).filter(({ isCallable }) => isCallable) : [];
    return functions.flatMap(({ definition, file: home }) => this.of(definition.signature?.parameters[0]?.value, home));
  }

  /** The router that a chain of groups starts from. */
  private originOf(router: Router): Router {
    const chain = new Set([router]);
    for (const { fact, file } of chain) {
      const [parent] = file && typeof fact?.parent === "object" ? this.of(fact.parent, file) : [];
      if (parent?.fact) chain.add(parent);
    }
    return [...chain].at(-1) as Router;
  }

  ofEntity(entity: Entity): Router[] {
    return once(this.byEntity, entity, () => {
      const { file, definition, kind } = entity;
      const isOwn = ({ value }: RouterFact): boolean => value.op === "definition" && value.index === entity.index;
      const fact = this.madeIn(file).find(isOwn);
      if (fact || (kind !== "variable" && kind !== "field")) return [{ file, entity, fact }];
      const isStored = ({ value }: RouterFact): boolean =>
        value.op === "member" && this.entitiesOf(value, file).includes(entity);
      const stored = this.madeIn(file).find(isStored);
      if (stored) return this.of(stored.value, file);
      // A call on a variable that is not known as a router gives something else, such as a handler.
      const isHeld = (router: Router): boolean =>
        definition.value?.op === "call" ? Boolean(router.fact) : isTraced(router);
      const held = this.of(definition.value, file).filter(isHeld);
      const made = held.length > 0 ? held : this.madeWithin(definition, file);
      return made.length > 0 ? made : [{ file, entity }];
    });
  }

  /** The definitions that an expression names. A module stands for its default export. */
  entitiesOf(expr: Expr, file: SourceFile): Entity[] {
    const { resolver } = this;
    return optionsOf(resolver.evaluateBinding(expr, resolver.frameOf(file)))
      .flatMap((value) => namedIn(value.is === "module" ? resolver.names.defaultOf(value.module) : value))
      .map(({ entity }) => entity)
      .filter((entity) => !isPrelude(entity.file));
  }

  private follow(expr: Expr, file: SourceFile): Router[] {
    const alias = this.madeIn(file).find(({ value, standsFor }) => standsFor && value === expr);
    if (alias) return this.of(alias.standsFor, file);
    switch (expr.op) {
      case "name":
      case "definition":
      case "module":
        return this.named(expr, file);
      case "member": {
        const field = this.fieldOf(expr, file);
        return field.length > 0 ? field : this.named(expr, file);
      }
      case "call":
        return this.returnedBy(expr, file);
      case "union":
      case "first":
        return expr.options.flatMap((option) => this.of(option, file));
      default:
        return [{ file }];
    }
  }

  private named(expr: Expr, file: SourceFile): Router[] {
    return this.entitiesOf(expr, file).flatMap((entity) => this.ofEntity(entity));
  }

  private fieldOf({ of, name }: Extract<Expr, { op: "member" }>, file: SourceFile): Router[] {
    return optionsOf(this.resolver.read(of, this.resolver.frameOf(file))).flatMap((owner) =>
      owner.is === "record" ? this.of(owner.expr.fields.get(name), owner.frame.file) : [],
    );
  }

  /** A call gives what its function makes. Failing that, it passes on its receiver or an argument. */
  private returnedBy({ callee, arguments: args }: Extract<Expr, { op: "call" }>, file: SourceFile): Router[] {
    const named = this.entitiesOf(callee, file);
    const functions = named.length > 0 ? named : this.extensionsCalled(callee, args, file);
    const made = functions.flatMap(({ definition, file: home, isCallable }) => {
      const returned = isCallable ? this.of(definition.signature?.returns, home).filter(isTraced) : [];
      return returned.length > 0 ? returned : this.madeWithin(definition, home);
    });
    if (made.length > 0) return made;
    const isChained = functions.every(({ definition }) => returnsReceiver(definition));
    const receiver = callee.op === "member" && isChained ? this.of(callee.of, file) : [];
    if (receiver.length > 0) return receiver;
    return args.positional.flatMap((argument) => this.of(argument, file)).filter(({ fact }) => fact);
  }

  private extensionsCalled(callee: Expr, args: Arguments, file: SourceFile): Entity[] {
    const { resolver } = this;
    if (!resolver.project.modules.extensionMethods) return [];
    const called = namedIn(resolver.calls.callee(callee, { arguments: args, frame: resolver.frameOf(file) }));
    return called.map(({ entity }) => entity).filter(({ definition }) => isExtension(definition));
  }

  /** A declared type hides what is returned or held, so the routers made there and not mounted there stand for it. */
  private madeWithin({ start, end }: Span, file: SourceFile): Router[] {
    const inside = this.files.factsOf(file).filter(({ offset }) => offset >= start && offset < end);
    const made = inside.flatMap((fact) =>
      fact.kind === "router" && !fact.parent && !fact.standsFor ? this.of(fact.value, file) : [],
    );
    if (made.length < 2) return made;
    const mounted = inside.flatMap((fact) => (fact.kind === "mount" ? this.mountedBy(fact.child, file) : []));
    return made.filter((router) => !mounted.includes(router));
  }

  private madeIn(file: SourceFile): RouterFact[] {
    return this.files.factsOf(file).filter((fact) => fact.kind === "router");
  }

  private knownIn(file: SourceFile): Map<Expr, Router[]> {
    return remember(this.byFile, file, () => {
      const known = new Map<Expr, Router[]>();
      for (const entity of file.entities) {
        for (const [index, { value }] of (entity.definition.signature?.parameters ?? []).entries())
          known.set(value, [{ file, parameter: { of: entity, index } }]);
        const { definition } = entity;
        if (isExtension(definition))
          known.set(definition.value as Expr, [{ file, parameter: { of: entity, index: -1 } }]);
      }
      for (const fact of this.madeIn(file)) {
        if (fact.value.op !== "definition" && !fact.standsFor)
          known.set(fact.value, [{ ...known.get(fact.value)?.[0], file, fact }]);
      }
      return known;
    });
  }

  /** One repository may hold several applications of a framework. */
  private projectOf({ path }: SourceFile): string {
    return this.resolver.project.modules.applicationOf?.(path) ?? "";
  }
}

/** A static method that is called as if it were a member of its first parameter. */
export function isExtension({ static: isStatic, receiver, signature, value }: Definition): boolean {
  return Boolean((isStatic || receiver) && signature?.explicitReceiver && value);
}

/** An extension method that returns the type which it extends is taken to pass its receiver on. */
function returnsReceiver(definition: Definition): boolean {
  const { value, signature } = definition;
  return isExtension(definition) && lastName(value as Expr, []) === lastName(signature?.returns as Expr, []);
}

function isTraced({ fact, entity, parameter }: Router): boolean {
  return Boolean(fact ?? entity ?? parameter);
}

/** Remembers an answer. A question that leads back to itself gets no routers. */
function once<Key>(known: Map<Key, Router[]>, key: Key, find: () => Router[]): Router[] {
  return remember(known, key, () => {
    known.set(key, []);
    return find();
  });
}
