import type { FilePair } from "../../diff/symbols/symbol-diff.js";
import { changedFiles } from "../../git/changed-files.js";
import type { FileEdit } from "../../git/log/commits.js";
import { type BlobReader, readPaths, type Snapshot } from "../../git/snapshot.js";
import { remember } from "../../model/collections.js";
import type { Entity } from "../../source/entity.js";
import type { SourceFile } from "../../source/source-file.js";

/** A file that lost lines in a commit, and so may be where a symbol came from. */
export interface MoveSource extends FilePair {
  before: SourceFile;
  edit: FileEdit;
}

const WORD = /[\p{L}\p{N}_$]+/gu;
const MAX_SOURCES = 4;

/** For each file that a commit renamed, by its new path, the edit that removed it from the old one. */
export async function renamedFrom(edits: readonly FileEdit[], read: BlobReader): Promise<Map<string, FileEdit>> {
  const side = (name: "before" | "after"): Snapshot => {
    const files = new Map(edits.flatMap((edit) => (edit[name] ? [[edit.path, edit[name]] as const] : [])));
    return { commit: null, files, read: (paths) => readPaths(paths, files, read) };
  };
  const byPath = new Map(edits.map((edit) => [edit.path, edit]));
  const sources = new Map<string, FileEdit>();
  for (const { path, previousPath } of await changedFiles(side("before"), side("after"))) {
    const source = byPath.get(previousPath ?? "");
    if (source) sources.set(path, source);
  }
  return sources;
}

/** The words on the lines that each file of a commit lost, so that only a likely source of a move is parsed. */
export class MoveSources {
  private readonly byWord = new Map<string, Map<MoveSource, number>>();

  constructor(files: readonly MoveSource[]) {
    for (const file of files) {
      const kept = new Set(file.after?.source.text.split("\n"));
      const lost = file.before.source.text
        .split("\n")
        .filter((line) => !kept.has(line))
        .join("\n");
      for (const word of new Set(lost.match(WORD))) remember(this.byWord, word, () => new Map()).set(file, lost.length);
    }
  }

  /** Those that lost the symbol's name: first if they lost its type's name too, then by how much they lost. */
  of({ qualifiedName }: Entity): MoveSource[] {
    const words = qualifiedName.match(WORD) ?? [];
    const lostOwner = (moveSource: MoveSource): number =>
      Number(this.byWord.get(words[0] ?? "")?.has(moveSource) ?? false);
    return [...(this.byWord.get(words.at(-1) ?? "") ?? [])]
      .sort(([a, lostByA], [b, lostByB]) => lostOwner(b) - lostOwner(a) || lostByB - lostByA)
      .slice(0, MAX_SOURCES)
      .map(([moveSource]) => moveSource);
  }
}
