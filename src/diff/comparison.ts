import type { Codebase } from "../graph/codebase.js";
import type { ChangedFile } from "../model/report.js";
import type { Entity } from "../source/entity.js";
import type { SourceFile } from "../source/source-file.js";
import { diffSymbols, type FilePair, type SymbolChange, type SymbolDiff } from "./symbol-diff.js";

/** Two codebases and what differs between them. Later steps refine `changes` in place. */
export class Comparison {
  readonly unparsed: SymbolDiff["unparsed"];
  private readonly successors: ReadonlyMap<Entity, Entity>;
  private readonly byEntity = new Map<Entity, SymbolChange>();
  private readonly addedPaths: Set<string>;
  private readonly newPaths = new Map<string, string>();

  /** @param pairs The files whose symbols are scored; `files` has every changed file. */
  constructor(
    readonly base: Codebase,
    readonly head: Codebase,
    readonly pairs: readonly FilePair[],
    files: readonly ChangedFile[],
  ) {
    const diff = diffSymbols(pairs);
    this.successors = diff.successors;
    this.unparsed = diff.unparsed;
    this.addedPaths = new Set(files.filter(({ status }) => status === "added").map(({ path }) => path));
    for (const change of diff.changes) this.record(change);
    for (const { path, previousPath } of files) if (previousPath) this.newPaths.set(previousPath, path);
  }

  get changes(): SymbolChange[] {
    return [...new Set(this.byEntity.values())];
  }

  /** By the symbol on either side. */
  changeOf(symbol: Entity): SymbolChange | undefined {
    return this.byEntity.get(symbol);
  }

  /** For a file at the head. */
  existedAtBase(after: SourceFile): boolean {
    return !this.addedPaths.has(after.path);
  }

  headFileOf(before: SourceFile): SourceFile | undefined {
    return this.head.file(this.newPaths.get(before.path) ?? before.path);
  }

  /** What a symbol at the base is at the head, in a changed file or not. */
  successorOf(before: Entity): Entity | undefined {
    const paired = this.successors.get(before);
    if (paired || this.changeOf(before)?.change === "removed") return paired;
    const file = this.headFileOf(before.file);
    if (file === before.file) return before;
    if (before.kind === "module") return file?.module;
    const namesakes = file?.entitiesNamed(before.name).filter((e) => e.qualifiedName === before.qualifiedName);
    return namesakes?.find((entity) => entity.id === before.id) ?? namesakes?.[0];
  }

  /** For a symbol whose code reads the same but means something else now. */
  markModified(before: Entity, after: Entity): SymbolChange {
    const change = this.changeOf(before) ?? this.record({ change: "modified", before, after, signatureChanged: false });
    change.change = "modified";
    change.onlyGainedOptional = false;
    return change;
  }

  /** Gives a change to a file that had none of its own, so that what it breaks has a place in the report. */
  markModule(before: SourceFile, after: SourceFile | undefined): SymbolChange {
    if (after?.path === before.path) return this.markModified(before.module, after.module);
    const change = after ? "moved" : "removed";
    return this.record({ change, before: before.module, after: after?.module, signatureChanged: false });
  }

  /** Lists as cosmetic the files that differ although none of their symbols does. */
  markLayoutOnly(): void {
    const touched = new Set([...this.byEntity.keys()].map(({ file }) => file));
    for (const { pair } of this.unparsed) if (pair.after) touched.add(pair.after);
    for (const { before, after } of this.pairs) {
      if (!before || !after || before.source === after.source || touched.has(before) || touched.has(after)) continue;
      this.record({ change: "cosmetic", before: before.module, after: after.module, signatureChanged: false });
    }
  }

  private record(change: SymbolChange): SymbolChange {
    for (const symbol of [change.before, change.after]) if (symbol) this.byEntity.set(symbol, change);
    return change;
  }
}
