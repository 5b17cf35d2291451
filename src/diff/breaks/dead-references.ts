import type { UseSearch } from "../../graph/search/use-search.js";
import type { Reference } from "../../languages/facts.js";
import type { Entity } from "../../source/entity.js";
import type { SourceFile } from "../../source/source-file.js";
import { headerOf, rulesFor } from "./break-list.js";
import { misfitOf } from "./signatures.js";

/** Whether the reference certainly fails. An overload that is gone leaves its name behind. */
export function leadsNowhere(search: UseSearch, file: SourceFile, reference: Reference): boolean {
  const { missing, targets } = search.resolve(file, reference);
  const args = reference.arguments;
  const isAmbient = (): boolean =>
    reference.target.op === "name" && Boolean(search.project.modules.isAmbient?.(reference.target.name));
  if (missing) return !isLeftToSubclass(search, file, reference) && !isAmbient();
  if (!args || !search.project.frontend.overloads) return false;
  const overloads = targets.filter(({ entity }) => entity.isCallable);
  return overloads.length > 0 && overloads.every((overload) => misfitOf(search, overload, args));
}

/** Where no compiler objects, code may use a member that only the subclasses of a value's type have. */
function isLeftToSubclass({ project, resolver }: UseSearch, file: SourceFile, { target }: Reference): boolean {
  if (!project.frontend.duckTyped || target.op !== "member") return false;
  const receiver = resolver.read(target.of, resolver.frameOf(file));
  if (receiver.is !== "instance") return false;
  return project
    .entitiesNamed(target.name)
    .flatMap((member) => resolver.hierarchy.ownerOf(member) ?? [])
    .some((owner) => resolver.hierarchy.isSubtype(owner, receiver.type));
}

/** A name that reached the top level was no member of a library's base class, so that base does not excuse it now. */
function namesNothingInFile(search: UseSearch, file: SourceFile, reference: Reference): boolean {
  const { target } = reference;
  if (leadsNowhere(search, file, reference)) return true;
  if (target.op !== "name" || target.within === undefined || search.resolve(file, reference).found) return false;
  const { resolver } = search;
  return resolver.evaluateBinding({ ...target, within: undefined }, resolver.frameOf(file)).is === "missing";
}

/** The test for whether a reference that led to this definition fails now. */
export function failureTestFor({ isTopLevel, isCallable, parent, file }: Entity): typeof leadsNowhere {
  if (isTopLevel) return namesNothingInFile;
  // An enum's base is a library's class, but has no constants to stand in for a lost one.
  const isConstant = !isCallable && parent?.isType && rulesFor(file).enumHeader?.test(headerOf(parent));
  return isConstant ? (search, user, reference) => !search.resolve(user, reference).found : leadsNowhere;
}
