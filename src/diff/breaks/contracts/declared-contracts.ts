import type { UseSearch } from "../../../graph/search/use-search.js";
import { lastName } from "../../../languages/expression.js";
import type { Entity } from "../../../source/entity.js";
import type { Comparison } from "../../comparison.js";
import type { SymbolChange } from "../../symbols/symbol-diff.js";
import { type BreakList, headerOf, isEditedTest, rulesFor } from "../break-list.js";
import { idleOverrides, keepsItsSignature, unmetDemands } from "./demands.js";

/** Finds the classes that name a base, and that stop having what it demands or override what it no longer has. */
export function findUnmetContracts(breaks: BreakList): void {
  const { comparison } = breaks;
  const [searched, checked] = [new Set<Entity>(), new Set<Entity>()];
  for (const change of comparison.changes) {
    for (const changed of reshapedTypes(comparison, change)) {
      const search = comparison.head.searchFor(changed.file);
      const types = concernsHeirs(change) ? familyOf(search, changed, searched) : [changed];
      for (const type of types) if (checked.size < checked.add(type).size) checkType(breaks, search, type, change);
    }
  }
}

/** The type at the head whose members or bases the change alters. */
function reshapedTypes(comparison: Comparison, found: SymbolChange): Entity[] {
  const { change, before, after } = found;
  const symbol = after ?? before;
  if (!symbol || change === "cosmetic" || !rulesFor(symbol.file).demands) return [];
  if (after?.isType) return [after];
  if (symbol.kind !== "method" || keepsItsSignature(found)) return [];
  const owner = after
    ? after.parent
    : before?.parent && counterpartOf(comparison.headFileOf(before.file), before.parent);
  return owner?.parent ? [owner] : [];
}

/** Finding the heirs parses them all, and a new method with a body, or an edit inside a class, asks nothing of them. */
function concernsHeirs({ before, after }: SymbolChange): boolean {
  if (!before) return Boolean(after?.definition.abstract);
  return after?.kind !== "class" || headerOf(before) !== headerOf(after);
}

/** `impl` blocks are no symbols, so they are matched by their type and trait. */
function counterpartOf(file: Entity["file"] | undefined, type: Entity): Entity | undefined {
  const identity = (entity: Entity): string => {
    const [trait] = entity.kind === "extension" ? (entity.definition.bases ?? []) : [];
    return `${entity.kind} ${entity.qualifiedName} ${trait && lastName(trait, entity.file.facts.definitions)}`;
  };
  return file?.entitiesNamed(type.name).find((entity) => identity(entity) === identity(type));
}

/** The type and all that descend from it, without those that were seen before. */
function familyOf({ project }: UseSearch, root: Entity, seen: Set<Entity>): Entity[] {
  const family: Entity[] = [];
  const join = (type: Entity): void => {
    if (seen.size < seen.add(type).size) family.push(type);
  };
  join(root);
  for (const { name, kind } of family) {
    if (kind === "extension") continue;
    // An object without a name is no heir.
    const isNamedAsBase = new RegExp(
      `(?:\\b(?:class|companion|object(?!\\s*:)|record|struct|interface|impl)\\b[^{;=]*)\\b${name.replaceAll("$", "\\$")}\\b`,
    );
    for (const file of project.filesMentioning(name).filter(({ source }) => isNamedAsBase.test(source.text))) {
      const names = (heir: Entity) => heir.definition.bases?.map((base) => lastName(base, file.facts.definitions));
      for (const heir of file.entities) if (heir.kind !== "field" && names(heir)?.includes(name)) join(heir);
    }
  }
  return family;
}

function checkType(breaks: BreakList, search: UseSearch, type: Entity, blame: SymbolChange): void {
  const { comparison } = breaks;
  const [unmet, idle] = [unmetDemands(search, type), idleOverrides(search, type)];
  if (unmet.length + idle.length === 0) return;
  const old = predecessorOf(comparison, type);
  const atBase = old && comparison.base.searchFor(old.file);
  const known = atBase ? [...unmetDemands(atBase, old), ...idleOverrides(atBase, old)] : [];
  const isNew = (member: Entity): boolean => !known.some(({ name }) => name === member.name);
  const { file } = type;
  for (const demand of unmet.filter(isNew)) {
    const reason = `\`${type.qualifiedName}\` does not implement \`${demand.qualifiedName}\``;
    const cause = { reason, blame: comparison.changeOf(demand) ?? blame };
    if (rulesFor(file).demands === "declared") breaks.add({ ...cause, file, offset: offsetOfName(type) });
    else {
      for (const use of search.usesOf(type, "all").uses) {
        const constructs = use.reference.kind === "call" && use.reference.target.op !== "definition";
        if (constructs && !isEditedTest(comparison, use.file)) breaks.addReference(cause, use.file, use.reference);
      }
    }
  }
  for (const method of idle.filter(isNew)) {
    const reason = `\`${method.qualifiedName}\` overrides nothing that its bases have`;
    if (old || type.kind === "extension") breaks.add({ reason, blame, file, offset: offsetOfName(method) });
  }
}

function predecessorOf(comparison: Comparison, type: Entity): Entity | undefined {
  const pair = comparison.pairs.find(({ after }) => after === type.file);
  return comparison.changeOf(type)?.before ?? counterpartOf(pair?.before ?? comparison.base.file(type.file.path), type);
}

/** Past its annotations, where a compiler would point. */
function offsetOfName({ file, name, definition }: Entity): number {
  return Math.max(definition.start, file.source.text.indexOf(name, definition.start));
}
