import { lastName } from "../../languages/expression.js";
import type { Entity } from "../../source/entity.js";
import type { SourceFile } from "../../source/source-file.js";
import type { Resolver } from "./resolver.js";

/*
 * An operator is used without its name, so other words have to say which files to look in.
 */

/** For a member, the names of its type and that type's bases. Any user of a top-level one names its package. */
export function wordsOfUnspoken({ hierarchy, project }: Resolver, symbol: Entity): string[] {
  const { parent, file, definition } = symbol;
  if (parent && !symbol.isTopLevel) return [...hierarchy.ancestorsOf(parent)].map(({ name }) => name);
  const extended = definition.receiver && lastName(definition.receiver, file.facts.definitions);
  return [project.declarations(file.path)[0]?.namespace || extended || symbol.name];
}

/** Whether a search for the symbol's uses would come to this file. */
export function isSoughtIn(resolver: Resolver, symbol: Entity, file: SourceFile): boolean {
  if (!symbol.definition.unspoken) return false;
  const words = [symbol.name, ...wordsOfUnspoken(resolver, symbol)];
  return file === symbol.file || words.some((word) => resolver.project.mentions(file.path, word));
}
