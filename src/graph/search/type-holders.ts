import { isMadeUp } from "../../languages/expression.js";
import type { Definition } from "../../languages/facts.js";
import { remember } from "../../model/collections.js";
import type { Entity } from "../../source/entity.js";
import { isPrelude } from "../../source/prelude.js";
import type { SourceFile } from "../../source/source-file.js";
import type { Reach } from "../language-project.js";
import { canOverride } from "../resolve/resolution.js";
import type { Resolver } from "../resolve/resolver.js";

// Fewer files than this are quicker to parse than to rule out.
const MIN_CANDIDATES = 12;
// Finding the holders parses them, which pays only while they are few beside the candidates.
const MAX_HOLDERS = 60;
const HOLDERS_PER_CANDIDATE = 0.5;

/**
 * Finds the files that can get hold of a type, so that the search for a method with a common name, such as
 * `add` or `new`, parses no others. Such a file names the type, or something whose declaration leads to it.
 */
export class TypeHolders {
  private readonly known = new Map<string, ReadonlySet<SourceFile> | undefined>();

  constructor(private readonly resolver: Resolver) {}

  /** Drops the files that can hold no receiver of the method. */
  keepHolding(files: readonly SourceFile[], method: Entity, reach: Reach): readonly SourceFile[] {
    const { project, hierarchy } = this.resolver;
    if (files.length < MIN_CANDIDATES || method.kind !== "method" || method.definition.constructs) return files;
    if (!project.frontends.every(({ declaresTypes }) => declaresTypes)) return files;
    const owner = hierarchy.ownerOf(method);
    if (owner?.kind !== "class" || isPrelude(owner.file)) return files;
    const declaresIt = (type: Entity): boolean =>
      !isPrelude(type.file) && hierarchy.partsOf(type).some((part) => part.membersNamed(method.name).length > 0);
    const overridden = canOverride(method) ? [...hierarchy.ancestorsOf(owner)].filter(declaresIt) : [];
    const names = [owner, ...overridden].map(({ name }) => name);
    const byType = Boolean(method.definition.static && project.platform.staticsNeedType);
    const limit = Math.min(MAX_HOLDERS, Math.floor(files.length * HOLDERS_PER_CANDIDATE));
    const key = `${reach} ${byType} ${limit} ${names}`;
    if (!this.known.has(key)) this.known.set(key, this.holdersOf(names, byType, reach, limit));
    const holders = this.known.get(key);
    return holders ? files.filter((file) => holders.has(file) || file.templateOf) : files;
  }

  /**
   * Undefined when they are too many, or cannot be told.
   * @param byType Only other names for the type count, and no values of it.
   */
  private holdersOf(
    types: readonly string[],
    byType: boolean,
    reach: Reach,
    limit: number,
  ): Set<SourceFile> | undefined {
    const holders = new Set<SourceFile>();
    const words = new Map<string, readonly SourceFile[]>();
    const add = (word: string): boolean => {
      for (const file of remember(words, word, () => this.resolver.project.filesMentioning(word, reach)))
        holders.add(file);
      return holders.size <= limit;
    };
    if (!types.every(add)) return undefined;
    // The loop also visits the words that it adds.
    for (const [word, files] of words) {
      for (const file of files) {
        if (file.source.problem !== undefined || file.facts.unparsed?.length) return undefined;
        if (!namesLeadingTo(word, file, byType, words).every(add)) return undefined;
      }
    }
    return holders;
  }
}

/** The names by which other files reach what this one declares with the word. */
function namesLeadingTo(
  word: string,
  { facts }: SourceFile,
  byType: boolean,
  known: ReadonlyMap<string, unknown>,
): string[] {
  const { definitions, bindings } = facts;
  const holdsWord = (part: unknown): boolean => namesIn(part, definitions).has(word);
  const aliases = bindings.filter(({ value }) => holdsWord(value)).map(({ name }) => name);
  const declared = definitions.flatMap((definition) => {
    const { kind, name, confined } = definition;
    const isType = kind === "class" || kind === "type" || kind === "extension";
    if ((byType && !isType) || (confined && !isType) || !holdsWord(definition)) return [];
    const parent = definitions[definition.parent ?? -1];
    // Whoever reaches a member of a type that leads there is a holder already.
    if (!isType && parent && parent.kind !== "namespace" && known.has(parent.name) && !byType) return [];
    // A lambda stands for an abstract method, and a loop uses a made-up one, without naming it.
    const isUnnamed = definition.abstract || definition.constructs || isMadeUp(name) || /^\d/.test(name);
    return isUnnamed && parent ? parent.name : name.replace(/^\W/, "");
  });
  return [...aliases, ...declared];
}

const namesByPart = new WeakMap<object, Set<string>>();

/** Every name in the expressions of a definition or a binding. */
function namesIn(root: unknown, definitions: readonly Definition[]): Set<string> {
  return remember(namesByPart, root as object, () => {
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
