import type { Reference } from "../../languages/facts.js";
import type { Entity } from "../../source/entity.js";
import type { SourceFile } from "../../source/source-file.js";
import type { Codebase } from "../codebase.js";
import type { Resolver } from "../resolve/resolver.js";
import { wordsOfUnspoken } from "../resolve/unspoken.js";
import { nearestFirst } from "../walk/nearness.js";
import { wordsFor } from "./use-search.js";

// These files are parsed for this count alone, and it earns no points.
const MAX_UNRELATED_FILES = 10;

/**
 * The symbols that call a method of this name on a receiver whose type is unknown, or use a global of
 * this name that nothing in their own file explains.
 */
export function possibleCallersOf(
  codebase: Codebase,
  symbol: Entity,
  certain: ReadonlySet<Entity>,
  name = symbol.name,
): Entity[] {
  const search = codebase.searchFor(symbol.file);
  const isGlobal = search.imports !== undefined && symbol.isTopLevel && isPlainScript(symbol.file);
  const { constructs, receiver, unspoken } = symbol.definition;
  if (!isGlobal && !receiver && (symbol.kind !== "method" || constructs)) return [];
  // A mixin may be added to any class from outside, also to one whose other members are a library's.
  const isInMixin = Boolean(symbol.parent?.definition.mixin);
  const mayMeanIt = (file: SourceFile, reference: Reference): boolean => {
    if (reference.implied && !unspoken) return false;
    const { possible, missing, found } = search.resolve(file, reference);
    if (isInMixin) return !found && reference.kind === "call";
    if (reference.implied && receiver && !found && isOnUntypedValue(search.resolver, file, reference)) return true;
    return isGlobal ? missing && reference.target.op === "name" : possible;
  };
  const words = [...wordsFor(name, symbol.file), ...(unspoken ? wordsOfUnspoken(search.resolver, symbol) : [])];
  const index = search.indexOf(name, "production", words);
  const sought = symbol.kind === "method" ? "method" : "other";
  const all = isInMixin ? index.files : index.unresolvedFiles();
  const referring = search.mentions.keepReferring(all, words, unspoken ? "indirect" : sought);
  const suspects = isInMixin ? referring : search.keepHolding(referring, symbol, index.files);
  const related = search.keepReaching(suspects, symbol);
  const nearestUnrelated = (): SourceFile[] => {
    const { files } = index;
    const reaching = new Set(files.length === suspects.length ? related : search.keepReaching(files, symbol));
    const mayCall = (file: SourceFile): boolean => isGlobal || file.source.text.includes(`.${name}`);
    const unrelated = files.filter((file) => !reaching.has(file) && mayCall(file));
    return nearestFirst(unrelated, symbol.file).slice(0, MAX_UNRELATED_FILES);
  };
  const callers = new Set<Entity>();
  for (const file of related.length < suspects.length ? [...related, ...nearestUnrelated()] : related) {
    for (const reference of file.source.referencesNamed(name)) {
      if (mayMeanIt(file, reference)) callers.add(file.symbolAt(reference.offset));
    }
  }
  return [...callers].filter((caller) => caller !== symbol && !caller.isTest && !certain.has(caller));
}

/** What a library gives may be of the very type that an operator extends. */
function isOnUntypedValue(resolver: Resolver, file: SourceFile, { target }: Reference): boolean {
  const value = target.op === "member" ? resolver.read(target.of, resolver.frameOf(file)) : undefined;
  return value?.is === "outside" && value.type === undefined;
}

/** A file that neither imports nor exports shares its top level with whatever is loaded beside it. */
function isPlainScript({ facts }: SourceFile): boolean {
  return facts.bindings.length + facts.wildcards.length === 0 && !facts.definitions.some(({ exported }) => exported);
}
