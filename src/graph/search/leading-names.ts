import { type Expr, isMadeUp } from "../../languages/expression.js";
import type { Definition, Wildcard } from "../../languages/facts.js";
import { remember } from "../../model/collections.js";
import type { Entity } from "../../source/entity.js";
import { isPrelude } from "../../source/prelude.js";
import type { SourceFile } from "../../source/source-file.js";
import type { Resolver } from "../resolve/resolver.js";
import { namedIn } from "../resolve/value.js";

/** What one file offers to others that leads to a word. */
export interface Leads {
  /** Other names that it exports the word under. */
  aliases: string[];
  declarations: Entity[];
}

/** Follows the word through the names that stay in the file: its imports, and what is private or local. */
export function leadsTo(word: string, file: SourceFile, resolver: Resolver): Leads {
  const { definitions, bindings, wildcards } = file.facts;
  const leads: Leads = { aliases: [], declarations: [] };
  const own = new Set([word]);
  // The loop also visits the names that it adds.
  for (const name of own) {
    const holdsName = (part: object): boolean => namesIn(part, definitions).has(name);
    for (const wildcard of wildcards.filter(({ value }) => holdsName(value)))
      for (const member of membersBroughtIn(wildcard, file, resolver)) own.add(member);
    for (const binding of bindings.filter(({ value }) => holdsName(value))) {
      if (binding.visible === "inside") own.add(binding.name);
      else leads.aliases.push(binding.name);
    }
    for (const entity of file.entities.filter(({ definition }) => holdsName(definition))) {
      if (onlyTakes(entity, holdsName, resolver)) continue;
      const hidden = hiddenAs(entity);
      if (hidden === undefined) leads.declarations.push(entity);
      else own.add(hidden);
    }
  }
  return leads;
}

/** Whether the name stands only in parameters whose type is a class, through which a caller gets nothing back. */
function onlyTakes({ definition, file }: Entity, holdsName: (part: object) => boolean, resolver: Resolver): boolean {
  const { signature, abstract, kind, value, receiver } = definition;
  if (!signature || abstract || kind === "field") return false;
  if ([signature.returns, value, receiver].some((part) => part && holdsName(part))) return false;
  // A lambda may stand for any other type, and be handed what that declares.
  const isOwnClass = (type: Expr): boolean => ownClassOf(type, file, resolver) !== undefined;
  return !definition.extends && signature.parameters.every(({ value }) => !holdsName(value) || isOwnClass(value));
}

/** The class of the repository that a declared type means. */
export function ownClassOf(type: Expr | undefined, file: SourceFile, resolver: Resolver): Entity | undefined {
  const found = type?.op === "instance" ? namedIn(resolver.lookUpType(type.type, resolver.frameOf(file))) : [];
  return found.every(({ entity }) => entity.kind === "class" && !isPrelude(entity.file)) ? found[0]?.entity : undefined;
}

/** The name by which its own file reaches a definition that no other can. */
function hiddenAs(entity: Entity): string | undefined {
  const { definition, isType, name, parent } = entity;
  if (parent && isLocalClass(parent)) return parent.name;
  return isLocalClass(entity) || (definition.confined && !isType) ? name : undefined;
}

function isLocalClass({ kind, name, definition }: Entity): boolean {
  return kind === "field" && isMadeUp(name) && definition.bases !== undefined;
}

function membersBroughtIn({ value }: Wildcard, file: SourceFile, resolver: Resolver): string[] {
  const types = namedIn(resolver.evaluate(value, resolver.frameOf(file))).map(({ entity }) => entity);
  return types.flatMap((type) => [...resolver.hierarchy.ancestorsOf(type)]).flatMap(({ memberNames }) => memberNames);
}

const namesByPart = new WeakMap<object, Set<string>>();

/** Every name in the expressions of a definition or a binding. */
function namesIn(root: object, definitions: readonly Definition[]): Set<string> {
  return remember(namesByPart, root, () => {
    const names = new Set<string>();
    const parts = new Set<unknown>([root]);
    for (const part of parts) {
      if (typeof part !== "object" || part === null) continue;
      const { op, name, index } = part as { op?: string; name?: string; index?: number };
      if (op === "name" || op === "member") names.add(name as string);
      if (op === "definition") names.add(definitions[index as number]?.name ?? "");
      for (const inner of part instanceof Map ? part.values() : Object.values(part)) parts.add(inner);
    }
    return names;
  });
}
