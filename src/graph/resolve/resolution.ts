import { lastName } from "../../languages/expression.js";
import type { Reference } from "../../languages/facts.js";
import type { Entity } from "../../source/entity.js";
import { isPrelude } from "../../source/prelude.js";
import type { SourceFile } from "../../source/source-file.js";
import { sameArity } from "./hierarchy.js";
import { heldAs } from "./members.js";
import { receiverArguments } from "./overloads.js";
import type { Resolver } from "./resolver.js";
import { isSoughtIn } from "./unspoken.js";
import { type Frame, isKnown, type Named, namedIn, optionsOf, type Value } from "./value.js";

export interface Target {
  entity: Entity;
  /** The receiver's declared type, when an override in a subtype may run instead. */
  virtualOn: Entity | undefined;
  /** How many leading arguments are the receiver. */
  receiverArguments: number;
}

export interface Resolution {
  /** Fields are among them: they are no symbols, but calls dispatch through them. */
  targets: Target[];
  /** A member call on a receiver whose type is unknown or lacks the member. */
  possible: boolean;
  /** It certainly points at nothing. */
  missing: boolean;
  /** The way to it was too long to follow. */
  abandoned: boolean;
  /** It points at something, whether or not that is a symbol. */
  found: boolean;
}

/** What one reference points at. */
export function resolveReference(resolver: Resolver, file: SourceFile, reference: Reference): Resolution {
  const frame = resolver.frameOf(file);
  const { cutOff } = resolver.recursion;
  const value = lookUpFor(resolver, reference, frame);
  const named = namedIn(value).flatMap((found) => [found, ...heldByField(resolver, found)]);
  const direct = named
    .filter(({ entity, indirect }) => !indirect && !isPrelude(entity.file))
    .filter(({ entity }) => !reference.implied || isSoughtIn(resolver, entity, file));
  const constructed = direct
    .filter(({ entity }) => reference.kind === "call" && entity.kind === "class")
    .flatMap(({ entity }) => resolver.calls.constructors(entity, { arguments: reference.arguments, frame }));
  return {
    targets: [...direct, ...constructed].map(toTarget),
    possible: isPossible(resolver, reference, value, frame),
    abandoned: !isKnown(value) && resolver.recursion.cutOff > cutOff,
    missing: value.is === "missing" && !reference.implied,
    found: isKnown(value) && value.is !== "prelude",
  };
}

function lookUpFor(resolver: Resolver, { kind, target, arguments: args, implied }: Reference, frame: Frame): Value {
  if (kind === "call" || implied) return resolver.calls.callee(target, { arguments: args, frame });
  if (kind === "import") return resolver.evaluateBinding(target, frame);
  return kind === "reference" ? resolver.evaluate(target, frame) : resolver.lookUpType(target, frame);
}

function heldByField(resolver: Resolver, found: Named): Named[] {
  const { kind, name, value, runs } = found.entity.definition;
  const method = found.entity.file.entities[runs ?? -1];
  if (method) return [{ ...found, entity: method }];
  if (kind !== "field" || (value?.op !== "name" && value?.op !== "member")) return [];
  return namedIn(heldAs(name, resolver.evaluate(value, found.frame)));
}

function toTarget(found: Named): Target {
  const { entity, receiver } = found;
  const { static: isStatic, final, constructs } = entity.definition;
  const isVirtual = receiver && !receiver.isSuper && !isStatic && !final && !constructs;
  // A struct that embeds an interface passes the call on to whatever it holds.
  const isForwarded = entity.parent?.definition.structural && !receiver?.type.definition.structural;
  const virtualOn = isVirtual ? (isForwarded ? entity.parent : receiver.type) : undefined;
  return { entity, virtualOn, receiverArguments: receiverArguments(found) };
}

function isPossible(resolver: Resolver, { kind, target, implied }: Reference, value: Value, frame: Frame): boolean {
  if ((kind !== "call" && !implied) || target.op !== "member") return false;
  if (value.is !== "missing") return value.is === "unknown";
  return optionsOf(resolver.read(target.of, frame)).some((receiver) => receiver.is === "instance");
}

/** Whether a use of `target` may run `method` instead. */
export function dispatchesTo(resolver: Resolver, target: Target, method: Entity): boolean {
  const { entity, virtualOn } = target;
  if (!virtualOn || entity === method || entity.name !== method.name || !canOverride(method)) return false;
  if (resolver.project.platform.overloads && !sameParameters(entity, method)) return false;
  const owner = resolver.hierarchy.ownerOf(method);
  if (owner === undefined || owner === virtualOn) return false;
  if (!virtualOn.definition.structural) return resolver.hierarchy.isSubtype(owner, virtualOn);
  const { conformance } = resolver;
  if (!conformance.fulfils(method, entity)) return false;
  return resolver.hierarchy.isSubtype(owner, virtualOn) || conformance.isPromotedInto(method, owner, virtualOn);
}

/** Of two overloads that take as many arguments, an override has the types of one. A type parameter may be any. */
function sameParameters(declared: Entity, method: Entity): boolean {
  // A mapper's statement goes by its name alone.
  if (method.file.templateOf && !method.definition.signature) return true;
  const namesOf = ({ definition, file }: Entity) =>
    definition.signature?.parameters.map(({ value }) =>
      value.op === "instance" ? lastName(value, file.facts.definitions) : undefined,
    ) ?? [];
  const offered = namesOf(method);
  return (
    sameArity(declared, method) && namesOf(declared).every((name, at) => !name || !offered[at] || name === offered[at])
  );
}

export function canOverride({ kind, definition, isInherent }: Entity): boolean {
  const { static: isStatic, abstract, constructs, confined } = definition;
  return kind === "method" && !isStatic && !abstract && !constructs && !confined && !isInherent;
}
