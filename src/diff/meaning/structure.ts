import type { Conventions, Structure } from "../../languages/meaning.js";
import type { Entity } from "../../source/entity.js";
import type { SourceFile } from "../../source/source-file.js";
import type { Comparison, SymbolPair } from "../comparison.js";

/** A file that is on both sides, and was parsed on both. */
export interface EditedFile {
  before: SourceFile;
  after: SourceFile;
}

export function structureOf({ source }: SourceFile): Structure {
  return source.parseInFull().structure ?? {};
}

export function conventionsOf({ frontend }: SourceFile): Conventions {
  return frontend?.conventions ?? {};
}

export function editedFiles({ pairs, unparsed }: Comparison): EditedFile[] {
  const failed = new Set(unparsed.map(({ pair }) => pair));
  return pairs.flatMap((pair) => {
    const { before, after } = pair;
    return before && after && before.source !== after.source && !failed.has(pair) ? [{ before, after }] : [];
  });
}

export function modulesOf({ before, after }: EditedFile): SymbolPair {
  return { before: before.module, after: after.module };
}

/** Empty for a symbol that was removed. */
export function withSuccessor(comparison: Comparison, before: Entity): SymbolPair[] {
  const after = comparison.successorOf(before);
  return after ? [{ before, after }] : [];
}
