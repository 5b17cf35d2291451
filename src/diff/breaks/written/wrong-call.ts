import type { Target } from "../../../graph/resolve/resolution.js";
import type { UseSearch } from "../../../graph/search/use-search.js";
import type { Arguments } from "../../../languages/expression.js";
import type { Reference } from "../../../languages/facts.js";
import type { Entity } from "../../../source/entity.js";
import type { SourceFile } from "../../../source/source-file.js";
import { headerOf } from "../break-list.js";
import { lacksConstructor } from "../dead-references.js";
import { misfitOf } from "../signatures.js";
import { hasOneMeaning } from "./one-meaning.js";

/** Why the call cannot fit anything that it may run. */
export function wrongCall(search: UseSearch, file: SourceFile, reference: Reference): string | undefined {
  const { kind, arguments: args, target } = reference;
  if (kind !== "call" || !args || args.unchecked || args.spread) return undefined;
  const { targets } = search.resolve(file, reference);
  const type = targets.find(({ entity }) => entity.kind === "class")?.entity;
  const hasConstructors = search.project.platform.constructors !== undefined && args.positional.length > 0;
  if (type && hasConstructors && lacksConstructor(search, file, reference, type) && hasOneMeaning(search, file, target))
    return `\`${type.qualifiedName}\` has no constructor that takes arguments`;
  // A class stands beside its constructors, unless the language writes the constructor for it.
  const callees = targets.filter(({ entity }) => entity.kind !== "class" || entity.definition.signature);
  const [callee] = callees;
  const problem = callee && misfitOf(search, callee, args);
  if (!problem || !callees.every((each) => misfitOf(search, each, args) && !mayBeOverridden(search, each, args)))
    return undefined;

  if ((type && !isBuiltBy(search, type, callee.entity)) || !hasOneMeaning(search, file, target)) return undefined;
  if (mayHaveNamesake(search, file, reference, callee)) return undefined;
  return `this call of \`${(type ?? callee.entity).qualifiedName}\` ${problem}`;
}

/** Where no compiler objects, the value may be of a subclass whose method takes other arguments. */
function mayBeOverridden(search: UseSearch, target: Target, args: Arguments): boolean {
  const { project, resolver } = search;
  const { entity, virtualOn } = target;
  if (!virtualOn || !project.platform.duckTyped) return false;
  return project.entitiesNamed(entity.name, "production").some((namesake) => {
    const owner = resolver.hierarchy.ownerOf(namesake);
    const overrides = owner && resolver.hierarchy.isSubtype(owner, virtualOn);
    return overrides && !misfitOf(search, { ...target, entity: namesake }, args);
  });
}

/** Whether nothing between a class and an inherited constructor can bring another one. */
function isBuiltBy(search: UseSearch, type: Entity, construct: Entity): boolean {
  const { hierarchy } = search.resolver;
  const ancestors = [...hierarchy.ancestorsOf(type)];
  if (ancestors.some(({ definition }) => definition.open)) return false;
  const owner = construct === type ? type : hierarchy.ownerOf(construct);
  if (owner === hierarchy.wholeOf(type)) return true;
  if (!owner || search.project.platform.constructors === "own") return false;
  const heirs = ancestors.filter((heir) => !hierarchy.ancestorsOf(owner).has(heir));
  return heirs.every((heir) => heir.definition.bases?.length === 1 && !headerOf(heir).startsWith("@"));
}

/** A library may overload an extension method, and a method that hands on to a trait's of its own name is no recursion. */
function mayHaveNamesake({ project }: UseSearch, file: SourceFile, { offset }: Reference, { entity }: Target): boolean {
  if (project.platform.overloads) return Boolean(entity.definition.signature?.explicitReceiver);
  return entity.parent?.kind === "extension" && file.symbolAt(offset).name === entity.name;
}
