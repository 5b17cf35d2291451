import type { Codebase } from "../graph/codebase.js";
import type { ChangedFile } from "../model/report.js";
import type { Entity } from "../source/entity.js";
import type { SourceFile } from "../source/source-file.js";
import type { FilePair, SymbolChange, SymbolDiff } from "./symbols/symbol-diff.js";

/** One symbol on both sides. */
export interface SymbolPair {
  before: Entity;
  after: Entity;
}

interface Sides {
  base: Codebase;
  head: Codebase;
  /** The files whose symbols are compared. */
  pairs: readonly FilePair[];
  /** Every changed file. */
  files: readonly ChangedFile[];
}

/** Two codebases and what differs between them. It never changes: a step that learns more makes a new one. */
export class Comparison {
  readonly base: Codebase;
  readonly head: Codebase;
  readonly pairs: readonly FilePair[];
  readonly changes: readonly SymbolChange[];
  readonly unparsed: SymbolDiff["unparsed"];
  private readonly byEntity = new Map<Entity, SymbolChange>();
  private readonly addedPaths = new Set<string>();
  private readonly newPaths = new Map<string, string>();

  constructor(
    private readonly sides: Sides,
    private readonly diff: SymbolDiff,
  ) {
    ({ base: this.base, head: this.head, pairs: this.pairs } = sides);
    this.unparsed = diff.unparsed;
    for (const change of diff.changes) {
      for (const symbol of [change.before, change.after]) if (symbol) this.byEntity.set(symbol, change);
    }
    this.changes = [...new Set(this.byEntity.values())];
    for (const { path, previousPath, status } of sides.files) {
      if (status === "added") this.addedPaths.add(path);
      if (previousPath) this.newPaths.set(previousPath, path);
    }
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
    const paired = this.diff.successors.get(before);
    if (paired || this.changeOf(before)?.change === "removed") return paired;
    const file = this.headFileOf(before.file);
    if (file === before.file) return before;
    if (before.kind === "module") return file?.module;
    const namesakes = file?.entitiesNamed(before.name).filter((e) => e.qualifiedName === before.qualifiedName);
    return namesakes?.find((entity) => entity.id === before.id) ?? namesakes?.[0];
  }

  /** Each of these takes the place of any change that its symbols had. */
  with(changes: readonly SymbolChange[]): Comparison {
    if (changes.length === 0) return this;
    return new Comparison(this.sides, { ...this.diff, changes: [...this.changes, ...changes] });
  }

  /** For symbols whose code reads the same but means something else now. */
  withModified(symbols: readonly SymbolPair[]): Comparison {
    return this.with(
      symbols.map(({ before, after }) => ({
        ...(this.changeOf(before) ?? { before, after, signatureChanged: false }),
        change: "modified",
        onlyGainedOptional: false,
        onlyGainedConstants: false,
      })),
    );
  }
}
