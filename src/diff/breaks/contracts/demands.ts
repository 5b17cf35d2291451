import { namedIn, type Value } from "../../../graph/resolve/value.js";
import type { UseSearch } from "../../../graph/search/use-search.js";
import type { Entity } from "../../../source/entity.js";
import { isPrelude } from "../../../source/prelude.js";
import type { SymbolChange } from "../../symbols/symbol-diff.js";
import { headerOf, rulesFor } from "../break-list.js";

/** A member that whatever implements its type must have. */
function isDemand({ kind, definition, parent }: Entity): boolean {
  // Only a language with optional properties has required ones.
  const isProperty = kind === "field" && parent?.kind === "type" && definition.optional === false;
  return (isProperty || Boolean(definition.abstract)) && !definition.optional && !definition.static;
}

/** A method without a body is all signature. */
export function keepsItsSignature({ change, after, signatureChanged }: SymbolChange): boolean {
  return change === "modified" && !signatureChanged && !after?.definition.abstract;
}

export function membersOf(type: Entity): Entity[] {
  return type.memberNames.flatMap((name) => type.membersNamed(name));
}

/** The types that a class or an `impl` block names as its bases, at any distance. */
function contractsOf({ resolver }: UseSearch, type: Entity): Entity[] {
  if (type.kind !== "extension") return [...resolver.hierarchy.ancestorsOf(type)].filter((base) => base !== type);
  // An `impl` block answers for its own trait alone. A second base stands for what a macro adds.
  const [trait, another] = type.definition.bases ?? [];
  if (trait?.op !== "instance" || another) return [];
  const found = namedIn(resolver.lookUpType(trait.type, resolver.frameOf(type.file))).map(({ entity }) => entity);
  return found.filter(({ kind, file }) => kind === "type" && !isPrelude(file));
}

/** The demands of its bases that a class certainly does not meet. */
export function unmetDemands(search: UseSearch, type: Entity): Entity[] {
  if (!isConcrete(search, type)) return [];
  const contracts = contractsOf(search, type).filter(({ file }) => !isPrelude(file));
  const demands = contracts.flatMap(membersOf).filter((member) => isDemand(member) && !member.definition.conditional);
  if (type.kind === "extension") return demands.filter(({ name }) => type.membersNamed(name).length === 0);
  const meets = (demand: Entity) => (member: Entity) => isImplementation(member) && mayStandFor(search, member, demand);
  const isMissing = (demand: Entity) => (name: string) =>
    lookUp(search, type, name, meets(demand), false).is === "missing";
  return demands.filter((demand) => spellingsOf(demand.name, [type, ...contracts]).every(isMissing(demand)));
}

/** The name, and where capitals do not count, the other ways in which these types write it. */
function spellingsOf(name: string, types: readonly Entity[]): string[] {
  const written = types.filter(({ file }) => rulesFor(file).ignoresCase).flatMap(({ memberNames }) => memberNames);
  return [name, ...written.filter((other) => other !== name && other.toLowerCase() === name.toLowerCase())];
}

/** The methods that say they override or implement something, where no base has it. */
export function idleOverrides(search: UseSearch, type: Entity): Entity[] {
  const methods = membersOf(type).filter(({ kind, definition }) => kind === "method" && !definition.constructs);
  if (type.kind === "extension") {
    const [trait] = contractsOf(search, type);
    const isPlain = trait && !trait.definition.open && !/!\s*[({]/.test(headerOf(trait));
    return isPlain ? methods.filter(({ name }) => trait.membersNamed(name).length === 0) : [];
  }
  const mark = rulesFor(type.file).overrideMark;
  const overrides = (method: Entity): boolean =>
    lookUp(search, type, method.name, (base) => mayStandFor(search, method, base), true).is !== "missing";
  return methods.filter((method) => mark?.test(headerOf(method)) && !overrides(method));
}

function lookUp(
  search: UseSearch,
  type: Entity,
  name: string,
  accept: (e: Entity) => boolean,
  isSuper: boolean,
): Value {
  const { resolver } = search;
  if (type.file.frontend?.universalMembers?.has(name)) return { is: "outside" };
  const whole = resolver.hierarchy.wholeOf(type);
  return resolver.members.of({ is: "instance", type: whole, typeArguments: [], isSuper }, name, 0, accept);
}

function isImplementation(member: Entity): boolean {
  return !isDemand(member) && !(member.parent?.kind === "type" && member.kind === "field");
}

/** False only when the numbers of parameters rule it out. */
function mayStandFor({ project }: UseSearch, method: Entity, wanted: Entity): boolean {
  const [given, asked] = [method.definition.signature?.parameters, wanted.definition.signature?.parameters];
  if (!given || !asked) return true;
  if (project.platform.duckTyped) return rulesFor(method.file).standsFor?.(given, asked) ?? true;
  if (project.platform.overloads) return given.length === asked.length;
  const required = given.filter(({ optional, rest }) => !optional && !rest);
  return asked.some(({ rest }) => rest) || required.length <= asked.length;
}

function isConcrete({ resolver }: UseSearch, type: Entity): boolean {
  if (type.kind === "extension") return true;
  const { path } = type.file;
  const rules = rulesFor(type.file);
  if (type.kind !== "class" || /\b(?:abstract|declare|enum|trait)\s/.test(headerOf(type)) || type.definition.extends)
    return false;
  if (rules.abstractHeader?.test(headerOf(type))) return false;
  // Python enforces `@abstractmethod` only below `ABC`.
  if (rules.demands === "constructed")
    return [...resolver.hierarchy.ancestorsOf(type)].some((base) => /\bABC(?:Meta)?\b/.test(headerOf(base)));
  // An interface of the class's own name adds members to it, and Rust's types answer through their `impl` blocks.
  const isMerged = type.file.entitiesNamed(type.name).some(({ kind }) => kind === "type" || kind === "extension");
  return !isMerged && Boolean(type.definition.bases?.length) && !rules.isDynamic?.(path);
}
