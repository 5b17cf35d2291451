import { bindingsNamed } from "../../graph/resolve/names.js";
import type { UseSearch } from "../../graph/search/use-search.js";
import type { Reference } from "../../languages/facts.js";
import { CONSTRUCTOR, type Entity, textOf } from "../../source/entity.js";
import type { SourceFile } from "../../source/source-file.js";
import type { Comparison } from "../comparison.js";
import { rulesFor } from "./break-list.js";
import { isOnlyInLibraryBase, isUnknownToLibraries } from "./library-bases.js";
import { misfitOf } from "./signatures.js";

/** Whether the reference certainly fails. An overload that is gone leaves its name behind. */
export function leadsNowhere(search: UseSearch, file: SourceFile, reference: Reference): boolean {
  const { missing, targets } = search.resolve(file, reference);
  const args = reference.arguments;
  const isAmbient = (): boolean =>
    reference.target.op === "name" && Boolean(search.project.modules.isAmbient?.(reference.target.name));
  if (missing) return !isLeftToSubclass(search, file, reference) && !isAmbient();
  if (!args || !search.project.platform.overloads) return false;
  const overloads = targets.filter(({ entity }) => entity.isCallable || isGeneratedMethod(entity));
  return overloads.length > 0 && overloads.every((overload) => misfitOf(search, overload, args));
}

/** One that the compiler writes, such as a data class's `copy`. */
export function isGeneratedMethod({ definition }: Entity): boolean {
  return definition.start === definition.end && definition.signature !== undefined && !definition.constructs;
}

/** Where no compiler objects, code may use a member that only the subclasses of a value's type have. */
function isLeftToSubclass({ project, resolver }: UseSearch, file: SourceFile, { target }: Reference): boolean {
  if (!project.platform.duckTyped || target.op !== "member") return false;
  const receiver = resolver.read(target.of, resolver.frameOf(file));
  if (receiver.is !== "instance") return false;
  if (!receiver.type.definition.structural)
    return resolver.hierarchy.membersBelow(receiver.type, target.name).some(({ definition }) => !definition.confined);
  return project
    .entitiesNamed(target.name)
    .filter(({ definition }) => !definition.confined)
    .flatMap((member) => resolver.hierarchy.ownerOf(member) ?? [])
    .some((owner) => resolver.hierarchy.isSubtype(owner, receiver.type));
}

/** A name that reached the top level was no member of a library's base class, so that base does not excuse it now. */
function namesNothingInFile(search: UseSearch, file: SourceFile, reference: Reference): boolean {
  const { target } = reference;
  if (leadsNowhere(search, file, reference)) return true;
  if (target.op !== "name" || target.within === undefined || search.resolve(file, reference).found) return false;
  // An inner module may import the name for itself.
  if (bindingsNamed(file, target.name).some(({ within }) => within !== undefined)) return false;
  const { resolver } = search;
  return resolver.evaluateBinding({ ...target, within: undefined }, resolver.frameOf(file)).is === "missing";
}

/** The test for whether a reference that led to this definition of the base fails at the head. */
export function failureTestFor(comparison: Comparison, lost: Entity): typeof leadsNowhere {
  if (lost.isTopLevel) return namesNothingInFile;
  const owner = lost.parent?.isType ? lost.parent : undefined;
  const heir = owner && comparison.successorOf(owner);
  const { constructs } = lost.definition;
  if (isOriginalMethod(lost)) return (...site) => leadsNowhere(...site) || hasLostItsTarget(comparison, lost, ...site);
  if (!owner || !heir) return leadsNowhere;
  if (!constructs && !isUnknownToLibraries(comparison, lost)) return leadsNowhere;
  const alsoFails = constructs ? lacksConstructor : isOnlyInLibraryBase;
  return (search, file, reference) => leadsNowhere(search, file, reference) || alsoFails(search, file, reference, heir);
}

/** A method that no library is likely to have in its place. */
export function isOriginalMethod(lost: Entity): boolean {
  const { kind, name, file, definition } = lost;
  if (kind !== "method" || definition.constructs || file.frontend?.universalMembers?.has(name)) return false;
  return rulesFor(file).isOriginal?.(textOf(lost)) ?? false;
}

/** Whether the reference would lead to this symbol at the base, and leads to none now. */
function hasLostItsTarget({ base }: Comparison, lost: Entity, ...site: Parameters<typeof leadsNowhere>): boolean {
  const [search, file, reference] = site;
  const resolution = search.resolve(file, reference);
  if (resolution.found || search.unnamedUses(file, reference, resolution).length > 0) return false;
  const atBase = base.searchFor(lost.file).usesIn(file, lost.name, lost);
  return atBase.some((use) => use.reference === reference);
}

/** A class that has no constructor, and inherits none, takes no arguments. */
export function lacksConstructor(search: UseSearch, file: SourceFile, reference: Reference, type: Entity): boolean {
  const { arguments: args } = reference;
  const { bases = [], open, signature, extends: whole, value: aliased } = type.definition;
  if (!args || args.unchecked || args.spread || args.positional.length + (args.keywords?.length ?? 0) === 0)
    return false;
  const mayHaveOne =
    open ||
    signature ||
    whole ||
    aliased ||
    (search.project.platform.constructors !== "own" && bases.length > 0) ||
    rulesFor(type.file).hiddenConstructor?.test(textOf(type));
  const { targets } = search.resolve(file, reference);
  return !mayHaveOne && type.membersNamed(CONSTRUCTOR).length === 0 && targets.some(({ entity }) => entity === type);
}
