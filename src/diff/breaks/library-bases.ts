import type { UseSearch } from "../../graph/search/use-search.js";
import { lastName } from "../../languages/expression.js";
import type { Reference } from "../../languages/facts.js";
import type { Entity } from "../../source/entity.js";
import type { SourceFile } from "../../source/source-file.js";
import type { Comparison } from "../comparison.js";
import { headerOf, rulesFor } from "./break-list.js";

// Java does not insist on `@Override`, so its absence says something only where it is the custom.
const FILES_THAT_SHOW_A_HABIT = 3;

/**
 * A base from a library may have any member, and so excuses a lost one. But it has no constant of an enum,
 * an interface has no field, and a method that it has would have been marked as an override.
 */
export function isUnknownToLibraries(comparison: Comparison, member: Entity): boolean {
  const owner = member.parent;
  const heir = owner?.isType ? comparison.successorOf(owner) : undefined;
  if (!owner || !heir || basesOf(owner) !== basesOf(heir) || heir.definition.extends) return false;
  const { enumHeader, overrideWord, superclassMark } = rulesFor(member.file);
  if (!member.isCallable) return enumHeader?.test(headerOf(owner)) ?? superclassMark?.test(headerOf(owner)) === false;
  if (!overrideWord || new RegExp(`\\b(?:${overrideWord}|new)\\b`).test(headerOf(member))) return false;
  const { project } = comparison.base.searchFor(member.file);
  const hasHabit = project.filesMentioning(overrideWord).length >= FILES_THAT_SHOW_A_HABIT;
  return hasHabit && !member.file.frontend?.universalMembers?.has(member.name);
}

function basesOf({ definition, file }: Entity): string {
  return (definition.bases ?? []).map((base) => lastName(base, file.facts.definitions)).join();
}

/** Whether the member is still sought on its type, and nothing but a library's base could have it. */
export function isOnlyInLibraryBase(search: UseSearch, file: SourceFile, reference: Reference, type: Entity): boolean {
  const { resolver } = search;
  const { target } = reference;
  if (search.resolve(file, reference).found || (target.op !== "name" && target.op !== "member")) return false;
  const frame = resolver.frameOf(file);
  if (target.receivers && (target.receivers.length > 0 || resolver.receivers.mayBeLibrarys(target.name, frame)))
    return false;
  const value = target.op === "member" ? resolver.read(target.of, frame) : undefined;
  const enclosing = target.op === "name" ? file.entities[target.within ?? -1] : undefined;
  const receiver = value?.is === "instance" ? value.type : value?.is === "named" ? value.entity : enclosing;
  return receiver?.id === type.id && resolver.evaluateBinding(target, frame).is === "outside";
}
