import type { Arguments, Expr } from "../../languages/expression.js";
import type { Entity } from "../../source/entity.js";
import { isPrelude } from "../../source/prelude.js";
import { isCalledAsGetter } from "./foreign-names.js";
import type { Accept } from "./members.js";
import { hasReceivers } from "./receivers.js";
import type { Resolver } from "./resolver.js";
import { argumentMismatch, parameterAt } from "./signature-fit.js";
import { type Frame, isKnown, type Named, namedIn, OUTSIDE, unite, type Value } from "./value.js";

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

/** A function or a method, also one of a local class, but not a property. */
export function takesArguments(entity: Entity): boolean {
  return (entity.isCallable || entity.kind === "field") && entity.definition.signature !== undefined;
}

/** Chooses among the overloads and extension methods that share a name. */
export class Overloads {
  constructor(private readonly resolver: Resolver) {}

  /** Methods that the arguments may fit. One that they cannot fit is the answer only when no other can exist. */
  fitting(expr: Expr, site: CallSite): Value {
    const { resolver } = this;
    const { arguments: args, frame } = site;
    const fits: Accept = (entity) => takesArguments(entity) && mayFit(entity, args);
    const fitting = resolver.lookUp(expr, frame, fits);
    if (isKnown(fitting)) return this.orBetterSuited(fitting, expr, site, fits);
    const extensions = this.extensionMethods(expr, frame);
    const fittingExtensions = extensions.filter((method) => extensionFits(method, args));
    if (fittingExtensions.length > 0) return unite(fittingExtensions);
    const held = resolver.lookUp(expr, frame, (entity) => !takesArguments(entity));
    const isFunction = namedIn(held).some(
      ({ entity }) => entity.definition.value?.op === "function" || (entity.isType && hasReceivers(expr)),
    );
    const isAccessor =
      (args?.positional.length ?? 0) <= 1 && namedIn(held).some(({ entity }) => isCalledAsGetter(entity, frame.file));
    if (fitting.is !== "missing" || isFunction || isAccessor) return isKnown(held) ? held : fitting;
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
  extensionMethods(expr: Expr, frame: Frame): Named[] {
    const { project } = this.resolver;
    if (expr.op !== "member") return [];
    const sites = project.modules.extensionMethods?.(frame.file.path, expr.name) ?? [];
    // A bare name that means nothing here is a library's class, and the call one of its static methods.
    if (sites.length === 0 || (expr.of.op === "name" && this.resolver.evaluate(expr.of, frame).is === "missing"))
      return [];
    const extended = this.resolver.read(expr.of, frame);
    const least = project.preludes.some((prelude) => prelude.entitiesNamed(expr.name).length > 0) ? 1 : 0;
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
  best(candidates: Named[], site: CallSite): Named[] {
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
    if (argumentMismatch(signature, args, skipped)) return -1000;
    const fixed = signature.parameters.some((parameter) => parameter.rest) ? 0 : 0.5;
    // Of two that suit equally, the one that needs no default wins.
    const defaults = args.spread ? 0 : signature.parameters.length + skipped - args.positional.length;
    const exact = this.resolver.project.platform.overloads && defaults > (args.keywords?.length ?? 0) ? 0 : 0.25;
    return args.positional.reduce(
      (score, argument, position) => {
        const declared = declaredAt(candidate, position, args);
        if (!declared) return score;
        const wanted = this.resolver.read(declared, candidate.frame);
        return (
          score + this.affinity(argument.op === "function" ? OUTSIDE : this.resolver.read(argument, frame), wanted)
        );
      },
      fixed + exact + this.receiverAffinity(candidate),
    );
  }

  /** Positive when the value has the wanted type, negative when it cannot have, zero when nothing is known. */
  affinity(given: Value, wanted: Value): number {
    if (given.is === "union") return Math.max(...given.options.map((option) => this.affinity(option, wanted)));
    const isOurs = (value: Value): boolean => value.is === "instance" && !isPrelude(value.type.file);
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
}

/** The declared type for a positional argument, which may be the receiver of an extension method. */
export function declaredAt(callee: Named, position: number, args: Arguments | undefined): Expr | undefined {
  const { signature, value } = callee.entity.definition;
  const skipped = receiverArguments(callee);
  return position < skipped ? value : signature && parameterAt(signature, position - skipped, args)?.value;
}

function extensionFits({ entity }: Named, args: Arguments | undefined): boolean {
  const { signature } = entity.definition;
  return !signature || !args || !argumentMismatch(signature, args, 0);
}

function mayFit(entity: Entity, args: Arguments | undefined): boolean {
  const { signature } = entity.definition;
  if (!signature || !args) return true;
  return (
    !argumentMismatch(signature, args, 0) ||
    Boolean(signature.explicitReceiver && !argumentMismatch(signature, args, 1))
  );
}
