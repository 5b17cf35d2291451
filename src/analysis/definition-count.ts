import type { UseSearch } from "../graph/search/use-search.js";
import type { Entity } from "../source/entity.js";

/** How many different things outside tests have this name. A method is one with its overloads, overrides and implementations. */
export function countDefinitions(search: UseSearch, name: string): number {
  return countDistinct(search, search.project.entitiesNamed(name, "production"));
}

export function countDistinct({ resolver: { hierarchy } }: UseSearch, namesakes: readonly Entity[]): number {
  const symbols = namesakes.filter(({ isSymbol, isTest }) => isSymbol && !isTest);
  const ownerOf = (symbol: Entity): Entity | undefined =>
    symbol.kind === "method" ? hierarchy.ownerOf(symbol) : undefined;
  const owners = [...new Set(symbols.flatMap((symbol) => ownerOf(symbol) ?? []))];
  const first = owners.filter((owner) => !owners.some((base) => base !== owner && hierarchy.isSubtype(owner, base)));
  const others = symbols.filter((symbol) => !ownerOf(symbol));
  return first.length + new Set(others.map(({ file, qualifiedName }) => `${file.path}#${qualifiedName}`)).size;
}
