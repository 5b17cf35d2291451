import type { Codebase } from "../../graph/codebase.js";
import { possibleCallersOf } from "../../graph/search/possible-callers.js";
import type { Token } from "../../languages/facts.js";
import { groupBy } from "../../model/collections.js";
import type { Entity } from "../../source/entity.js";
import type { Comparison, SymbolPair } from "../comparison.js";
import { ownTokens } from "./own-code.js";

// Such a method is called by the language itself, so its name is what it does.
const IMPLICIT_NAME = /^__\w+__$/;

/**
 * The diff excuses a changed word when some symbol was renamed in the same way. These have no such
 * excuse, since the word never meant that symbol, as `Math.min` does not mean a renamed `min`.
 */
export function unfollowedRenames(comparison: Comparison): SymbolPair[] {
  const excused = comparison.changes.flatMap(({ change, before, after }) =>
    before && after && change !== "modified" ? [{ before, after }] : [],
  );
  const renamed = groupBy(
    comparison.changes.flatMap(({ before, after }) => (before && after && before.name !== after.name ? [before] : [])),
    ({ name }) => name,
  );
  if (renamed.size === 0) return [];
  const byName = new Map([...renamed].map(([name, symbols]) => [name, namesakesOf(symbols)]));
  return excused.filter(({ before, after }) => {
    const now = ownTokens(after);
    const follows = (token: Token, position: number): boolean => {
      const isLocal = token.local !== undefined && now[position]?.local !== undefined;
      const namesakes = isLocal || token.text === now[position]?.text ? undefined : byName.get(token.text);
      return !namesakes || standsFor(comparison.base, before, token, namesakes);
    };
    const changesRole =
      before.name !== after.name &&
      (before.definition.constructs !== after.definition.constructs ||
        [before, after].some(({ name }) => IMPLICIT_NAME.test(name)));
    return changesRole || !ownTokens(before).every(follows);
  });
}

/** The renamed symbols that had one name. */
interface Namesakes {
  symbols: ReadonlySet<Entity>;
  hasType: boolean;
  hasMethod: boolean;
}

function namesakesOf(symbols: readonly Entity[]): Namesakes {
  const [hasType, hasMethod] = [symbols.some(({ isType }) => isType), symbols.some(({ kind }) => kind === "method")];
  return { symbols: new Set(symbols), hasType, hasMethod };
}

function standsFor(base: Codebase, symbol: Entity, { text, offset }: Token, renamed: Namesakes): boolean {
  const { file } = symbol;
  const references = file.source.referencesNamed(text).filter((reference) => Math.abs(reference.offset - offset) <= 1);
  // Without a reference it is a declaration: the symbol's own, a prototype, or the type that a method belongs to.
  if (references.length === 0) return symbol.kind === "module" || renamed.symbols.has(symbol) || renamed.hasType;
  return references.some((reference) => {
    const { targets, possible } = base.searchFor(file).resolve(file, reference);
    return (possible && renamed.hasMethod) || targets.some(({ entity }) => renamed.symbols.has(entity));
  });
}

/** Whether a renamed method left something behind that no error will point out: a call, an override, or what it overrode. */
export function leftBehind(comparison: Comparison, before: Entity, after: Entity): boolean {
  if (before.kind !== "method" || before.name === after.name) return false;
  const { base, head } = comparison;
  const usersOf = (codebase: Codebase, symbol: Entity): Entity[] =>
    codebase
      .searchFor(symbol.file)
      .usesOf(symbol, "production")
      .uses.map(({ file, reference }) => file.symbolAt(reference.offset));
  const users = new Set(usersOf(head, after));
  const strayed = usersOf(base, before).some((user) => {
    const now = comparison.successorOf(user);
    return now && !users.has(now) && comparison.changeOf(user)?.change !== "modified";
  });
  if (strayed) return true;
  const { project, resolver } = head.searchFor(after.file);
  const owner = resolver.hierarchy.ownerOf(after);
  const namesakes = project.entitiesNamed(before.name, "production");
  const isOverride = (method: Entity): boolean => {
    const type = resolver.hierarchy.ownerOf(method);
    return Boolean(owner && type && type !== owner && resolver.hierarchy.isSubtype(type, owner));
  };
  if (namesakes.some(isOverride)) return true;
  return namesakes.length === 0 && possibleCallersOf(head, after, new Set(), before.name).length > 0;
}
