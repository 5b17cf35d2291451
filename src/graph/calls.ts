import type { Entity } from "../languages/entity.js";
import { type Arguments, CALL_MEMBER, DEFAULT_EXPORT, type Expr } from "../languages/expression.js";
import { type Accept, ANY } from "./members.js";
import type { Resolver } from "./resolver.js";
import { misfit, parameterAt } from "./signature-fit.js";
import {
  type Frame,
  isKnown,
  mapOptions,
  type Named,
  namedIn,
  OUTSIDE,
  optionsOf,
  UNKNOWN,
  unite,
  type Value,
} from "./value.js";

// A callable object may hold another, but not without end.
const MAX_INDIRECTION = 4;

/** A call's arguments, with the frame in which they stand. */
export interface CallSite {
  arguments: Arguments | undefined;
  frame: Frame;
}

/** How many leading arguments are the receiver: one when a method is called on its class. */
export function receiverArguments({ entity, receiver, extended }: Named): number {
  const { signature, static: isStatic } = entity.definition;
  return signature?.explicitReceiver && !(isStatic ? extended : receiver) ? 1 : 0;
}

/** A function or a method, but not a property. */
export function takesArguments(entity: Entity): boolean {
  return entity.isCallable && entity.definition.signature !== undefined;
}

/** Works out which function a call runs and what it returns. */
export class Calls {
  constructor(private readonly resolver: Resolver) {}

  callee(expr: Expr, site: CallSite): Value {
    const { resolver } = this;
    const { frame } = site;
    const { overloads } = resolver.project.frontend;
    let found = overloads ? this.overloadsOf(expr, site) : resolver.lookUp(expr, frame, ANY);
    if (!isKnown(found) && !overloads) found = unite([found, ...this.extensionMethods(expr, frame)]);
    if (found.is === "module") found = resolver.names.inModule(found.module, DEFAULT_EXPORT);
    const named = namedIn(found);
    const callable = named.filter(({ entity }) => entity.isCallable);
    if (callable.length > 0) return unite(this.bestOverloads(callable, site));
    const values = named.filter(({ entity }) => entity.kind !== "type" && entity.kind !== "namespace");
    return values.length > 0 ? unite(values) : found;
  }

  constructors(type: Entity, site: CallSite): Named[] {
    const all = this.resolver.hierarchy.constructorsOf(type);
    const receiver = { is: "instance", type, typeArguments: [] } as const;
    return this.bestOverloads(
      all.map((entity) => ({ ...this.resolver.named(entity), receiver })),
      site,
    );
  }

  result(callee: Value, site: CallSite, typeArguments: readonly Value[]): Value {
    return this.withCallable(callee, site, MAX_INDIRECTION, (callable) => {
      if (callable.is === "class") return callable.of;
      if (callable.is === "function") return this.resolver.read(callable.expr.returns, callable.frame);
      if (callable.is !== "named") return UNKNOWN;
      if (!callable.entity.isCallable) return this.resolver.instanceOf(callable, typeArguments);
      const { signature, constructs } = callable.entity.definition;
      if (constructs && callable.receiver) return callable.receiver;
      if (!signature) return UNKNOWN;
      return this.resolver.read(signature.returns, this.frameFor(callable, site, typeArguments, true));
    });
  }

  /** What the callee declares for one of its parameters. */
  parameter(callee: Value, position: number, site: CallSite): Value {
    const declaredBy = (named: Named): Value => {
      const { signature } = named.entity.definition;
      const parameter = signature && parameterAt(signature, position - receiverArguments(named));
      return parameter ? this.resolver.read(parameter.value, this.frameFor(named, site, [], false)) : UNKNOWN;
    };
    return this.withCallable(callee, site, MAX_INDIRECTION, (callable) => {
      if (callable.is === "function") {
        const declared = callable.expr.parameters[position];
        return declared ? this.resolver.read(declared, callable.frame) : UNKNOWN;
      }
      if (callable.is !== "named") return UNKNOWN;
      if (callable.entity.isCallable) return declaredBy(callable);
      return unite([UNKNOWN, ...this.constructors(callable.entity, site).map(declaredBy)]);
    });
  }

  /** Looks through variables and callable objects to the functions and classes behind them. */
  private withCallable(callee: Value, site: CallSite, patience: number, use: (callable: Value) => Value): Value {
    return mapOptions(this.resolver.contentOf(callee), (option) => {
      if (option.is !== "instance" && option.is !== "record") return use(option);
      if (patience === 0) return UNKNOWN;
      const operator = this.resolver.members.of(option, CALL_MEMBER, site.frame.depth);
      const overloads = namedIn(operator);
      let behind = overloads.length > 1 ? unite(this.bestOverloads(overloads, site)) : operator;
      if (!isKnown(behind) && option.is === "instance") {
        behind = unite(this.resolver.hierarchy.basesOf(option, site.frame.depth));
      }
      return this.withCallable(behind, site, patience - 1, use);
    });
  }

  /** Methods that the arguments may fit. One that they cannot fit is the answer only when no other can exist. */
  private overloadsOf(expr: Expr, site: CallSite): Value {
    const { resolver } = this;
    const { arguments: args, frame } = site;
    const fits: Accept = (entity) => takesArguments(entity) && mayFit(entity, args);
    const fitting = resolver.lookUp(expr, frame, fits);
    if (isKnown(fitting)) return this.orBetterSuited(fitting, expr, site, fits);
    const extensions = this.extensionMethods(expr, frame);
    const fittingExtensions = extensions.filter((method) => extensionFits(method, args));
    if (fittingExtensions.length > 0) return unite(fittingExtensions);
    const held = resolver.lookUp(expr, frame, (entity) => !takesArguments(entity));
    const isFunction = namedIn(held).some(({ entity }) => entity.definition.value?.op === "function");
    if (fitting.is !== "missing" || isFunction) return isKnown(held) ? held : fitting;
    const unfit = unite([
      resolver.lookUp(expr, frame, takesArguments),
      ...extensions.filter((m) => this.receiverAffinity(m) > 0),
    ]);
    return isKnown(unfit) ? unfit : held;
  }

  /** A base or an extension may have an overload that takes as many arguments, and suits their types better. */
  private orBetterSuited(nearest: Value, expr: Expr, { arguments: args, frame }: CallSite, fits: Accept): Value {
    const own = namedIn(nearest);
    if (!args?.positional.length || !own.every(({ entity }) => entity.isCallable) || own.length === 0) return nearest;
    const hidden = new Set(own.map(({ entity }) => entity.definition.variant));
    const inherited = namedIn(this.resolver.lookUp(expr, frame, (e) => !hidden.has(e.definition.variant) && fits(e)));
    const extensions = this.extensionMethods(expr, frame);
    if (inherited.length + extensions.length === 0) return nearest;
    const best = (methods: Named[]): number => Math.max(...methods.map((m) => this.overloadScore(m, args, frame)));
    const score = best(own);
    if (best(inherited) > score) return unite(inherited);
    return score < 0 && best(extensions) >= 0 ? unite(extensions) : nearest;
  }

  /** Those that may take the receiver. A name that the built-in types use too needs one that certainly does. */
  private extensionMethods(expr: Expr, frame: Frame): Named[] {
    const { project } = this.resolver;
    if (expr.op !== "member") return [];
    const sites = project.modules.extensionMethods?.(frame.file.path, expr.name) ?? [];
    // A bare name that means nothing here is a library's class, and the call one of its static methods.
    if (sites.length === 0 || (expr.of.op === "name" && this.resolver.evaluate(expr.of, frame).is === "missing"))
      return [];
    const extended = this.resolver.read(expr.of, frame);
    const least = project.prelude.entitiesNamed(expr.name).length > 0 ? 1 : 0;
    return sites.flatMap(({ path, index }): Named[] => {
      const entity = project.file(path)?.entities[index];
      if (!entity?.parent) return [];
      const receiver = { is: "instance", type: entity.parent, typeArguments: [] } as const;
      const method = { ...this.resolver.named(entity), receiver, extended };
      return this.receiverAffinity(method) < least ? [] : [method];
    });
  }

  private receiverAffinity({ entity, extended, frame }: Named): number {
    const type = entity.definition.value;
    if (!extended || !type) return 0;
    return this.affinity(extended, this.resolver.read(type, frame));
  }

  /** Chooses within each type by the number of arguments, then by their types. All that tie are kept. */
  private bestOverloads(candidates: Named[], site: CallSite): Named[] {
    const { arguments: args } = site;
    if (!args || candidates.length < 2) return candidates;
    const scores = candidates.map((candidate) => this.overloadScore(candidate, args, site.frame));
    const rivals = (a: Named, b: Named): boolean =>
      a.receiver?.type === b.receiver?.type || Boolean(a.extended && b.extended);
    return candidates.filter((candidate, at) =>
      candidates.every(
        (other, otherAt) => !rivals(candidate, other) || (scores[at] as number) >= (scores[otherAt] as number),
      ),
    );
  }

  private overloadScore(candidate: Named, args: Arguments, frame: Frame): number {
    const { signature } = candidate.entity.definition;
    if (!signature) return 0;
    const skipped = receiverArguments(candidate);
    if (misfit(signature, args, skipped)) return -1000;
    const fixed = signature.parameters.some((parameter) => parameter.rest) ? 0 : 0.5;
    return args.positional.reduce((score, argument, position) => {
      const declared = declaredAt(candidate, position);
      if (!declared) return score;
      const wanted = this.resolver.read(declared, candidate.frame);
      return score + this.affinity(argument.op === "function" ? OUTSIDE : this.resolver.read(argument, frame), wanted);
    }, fixed + this.receiverAffinity(candidate));
  }

  /** Positive when the value has the wanted type, negative when it cannot have, zero when nothing is known. */
  private affinity(given: Value, wanted: Value): number {
    if (given.is === "union") return Math.max(...given.options.map((option) => this.affinity(option, wanted)));
    const isOurs = (value: Value): boolean =>
      value.is === "instance" && value.type.file !== this.resolver.project.prelude;
    const typeName = (value: Value): string | undefined =>
      value.is === "instance" ? value.type.name : value.is === "outside" ? value.type : undefined;
    if (given.is === "class" && wanted.is === "class") return 3;
    if (given.is === "instance" && wanted.is === "instance" && given.type !== wanted.type) {
      if (this.resolver.hierarchy.isSubtype(given.type, wanted.type)) return 2;
      return isOurs(wanted) ? -10 : 0;
    }
    if (typeName(given) === undefined) return 0;
    if (typeName(given) === typeName(wanted)) return 3;
    return isOurs(wanted) || wanted.is === "class" ? -10 : 0;
  }

  /** The callee's frame with its own type parameters bound, as written or as the arguments imply. */
  private frameFor(callee: Named, site: CallSite, written: readonly Value[], useCallbacks: boolean): Frame {
    const { typeParameters = [], signature } = callee.entity.definition;
    if (typeParameters.length === 0 || !signature) return callee.frame;
    const generics = new Map(callee.frame.generics);
    const open = new Set(typeParameters.filter((name) => !(callee.entity.definition.extends && generics.has(name))));
    const bind = (name: string, value: Value): void => {
      if (value.is !== "unknown" && open.delete(name)) generics.set(name, value);
    };
    written.forEach((value, position) => void bind(typeParameters[position] ?? "", value));
    const { value: extendedType } = callee.entity.definition;
    if (callee.extended && extendedType) this.infer(extendedType, callee.extended, site, bind);
    site.arguments?.positional.forEach((argument, position) => {
      const declared = declaredAt(callee, position);
      if (!declared || open.size === 0 || (argument.op === "function" && !useCallbacks)) return;
      if (mentionsGeneric(declared)) this.infer(declared, this.resolver.read(argument, site.frame), site, bind);
    });
    return this.resolver.frameOf(callee.entity.file, site.frame.depth, generics, callee.frame.self);
  }

  private infer(declared: Expr, given: Value, site: CallSite, bind: (name: string, value: Value) => void): void {
    if (declared.op === "generic") bind(declared.name, given);
    else if (declared.op === "union" || declared.op === "first") {
      // `T | Promise<T>`: the wrapped form has the first say.
      const wrappedFirst = declared.options.toSorted((a, b) => Number(a.op === "generic") - Number(b.op === "generic"));
      for (const option of wrappedFirst) this.infer(option, given, site, bind);
    } else if (declared.op === "classOf" || declared.op === "function") {
      const produced = this.result(given, { arguments: undefined, frame: site.frame }, []);
      this.infer(declared.op === "classOf" ? declared.of : declared.returns, produced, site, bind);
    } else if (declared.op === "instance") {
      const actual = optionsOf(given).find((option) => option.is === "instance")?.typeArguments ?? [];
      declared.typeArguments?.forEach((argument, at) => {
        if (mentionsGeneric(argument)) this.infer(argument, this.resolver.readArgument(actual[at]), site, bind);
      });
    }
  }
}

/** The declared type for a positional argument, which may be the receiver of an extension method. */
function declaredAt(callee: Named, position: number): Expr | undefined {
  const { signature, value } = callee.entity.definition;
  const skipped = receiverArguments(callee);
  return position < skipped ? value : signature && parameterAt(signature, position - skipped)?.value;
}

function extensionFits({ entity }: Named, args: Arguments | undefined): boolean {
  const { signature } = entity.definition;
  return !signature || !args || !misfit(signature, args, 0);
}

function mayFit(entity: Entity, args: Arguments | undefined): boolean {
  const { signature } = entity.definition;
  if (!signature || !args) return true;
  return !misfit(signature, args, 0) || Boolean(signature.explicitReceiver && !misfit(signature, args, 1));
}

function mentionsGeneric(declared: Expr, patience = 5): boolean {
  const within = (parts: readonly Expr[] = []): boolean =>
    patience > 0 && parts.some((part) => mentionsGeneric(part, patience - 1));
  switch (declared.op) {
    case "generic":
      return true;
    case "union":
    case "first":
      return within(declared.options);
    case "classOf":
      return within([declared.of]);
    case "function":
      return within([declared.returns]);
    case "instance":
      return within(declared.typeArguments);
    default:
      return false;
  }
}
