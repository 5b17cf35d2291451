import type { Change } from "../../diff/change.js";
import { diffSymbols } from "../../diff/symbols/symbol-diff.js";
import { Codebase, loadFiles } from "../../graph/codebase.js";
import { CallGraph } from "../../graph/walk/call-graph.js";
import { storeWholeGraph } from "../../graph/walk/whole-graph.js";
import { familyAt } from "../../languages/registry.js";
import { remember } from "../../model/collections.js";
import type { Notice } from "../../model/report.js";
import type { Entity } from "../../source/entity.js";
import { FileKinds } from "../../source/file-kinds.js";
import type { SourceCache } from "../../source/source-cache.js";
import { GraphStore } from "../../store/graph-store.js";

/** One state of the working tree, and what has been worked out about its code. */
export class View {
  private readonly stores: GraphStore[] = [];
  private readonly predecessors = new Map<unknown, Promise<Map<Entity, Entity>>>();
  private head: Promise<CallGraph> | undefined;
  private base: Promise<CallGraph> | undefined;
  private whole: Promise<{ store: GraphStore; notices: Notice[] }> | undefined;

  constructor(
    readonly change: Change,
    private readonly sources: SourceCache,
  ) {}

  graph(): Promise<CallGraph> {
    this.head ??= this.openGraph("head");
    return this.head;
  }

  /** At the merge base, where removed symbols still are. */
  baseGraph(): Promise<CallGraph> {
    this.base ??= this.openGraph("mergeBase");
    return this.base;
  }

  wholeGraph(): Promise<{ store: GraphStore; notices: Notice[] }> {
    this.whole ??= Promise.all([this.graph(), this.openStore()]).then(([{ codebase }, store]) => ({
      store,
      notices: storeWholeGraph(codebase, store),
    }));
    return this.whole;
  }

  /** What a symbol was at the merge base. Undefined for one that is new since. */
  async predecessorOf(symbol: Entity): Promise<Entity | undefined> {
    const { head, mergeBase } = this.change;
    const { path } = symbol.file;
    if (head.files.get(path) === mergeBase.files.get(path)) return symbol;
    const family = familyAt(path);
    return (await remember(this.predecessors, family, () => this.pairBackwards(path))).get(symbol);
  }

  close(): void {
    for (const store of this.stores) store.close();
  }

  /** Pairs the symbols of all changed files in the family of `path`. */
  private async pairBackwards(path: string): Promise<Map<Entity, Entity>> {
    const { codebase } = await this.graph();
    const { mergeBase, files } = this.change;
    const changed = files
      .map((file) => ({ now: file.path, old: file.previousPath ?? file.path }))
      .filter(({ now }) => familyAt(now) === familyAt(path) && codebase.kindOf(now) === "source");
    const oldPaths = changed.map(({ old }) => old).filter((old) => mergeBase.files.has(old));
    const before = new Map((await loadFiles(this.sources, mergeBase, oldPaths)).map((file) => [file.path, file]));
    const { successors } = diffSymbols(
      changed.map(({ old, now }) => ({ before: before.get(old), after: codebase.file(now) })),
    );
    return new Map([...successors].map(([old, now]) => [now, old]));
  }

  private async openGraph(side: "head" | "mergeBase"): Promise<CallGraph> {
    const kinds = new FileKinds(this.change.policy.settings);
    const [codebase, store] = await Promise.all([
      Codebase.open(this.change[side], this.sources, kinds),
      this.openStore(),
    ]);
    return new CallGraph(codebase, store);
  }

  private async openStore(): Promise<GraphStore> {
    const store = await GraphStore.open();
    this.stores.push(store);
    return store;
  }
}
