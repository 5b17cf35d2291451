import { remember } from "../../model/collections.js";
import type { Entity } from "../../source/entity.js";
import type { SourceFile } from "../../source/source-file.js";
import type { GraphStore } from "../../store/graph-store.js";
import type { Codebase } from "../codebase.js";
import { routesWrappedBy, wrappingEdge } from "../routes/wrapped-routes.js";
import { edgeOf, type SearchResult } from "../search/use-search.js";

export interface Reached {
  symbol: Entity;
  hop: number;
  /** The symbol one hop nearer to the start, and the line on which it is used. */
  via: Entity;
  line: number;
}

export interface Walk {
  /** Nearest first. */
  callers: Reached[];
  /** False when it stopped early with hops still to go. */
  complete: boolean;
  /** Files that may hold callers but could not be parsed. */
  blind: Set<SourceFile>;
}

export interface WalkOptions {
  depth: number;
  /** The walk ends with the hop in which the count passes this. */
  enough?: number | undefined;
  /** `skip` walks on through a caller without counting it; `stop` does neither. */
  judge?: ((caller: Entity) => "count" | "skip" | "stop") | undefined;
}

/** The call graphs at the merge base and at the head. */
export interface Graphs {
  base: CallGraph;
  head: CallGraph;
}

/** The call graph of one codebase, resolved into the store as far as walks have needed it. */
export class CallGraph {
  private readonly searched = new Map<Entity, SearchResult>();
  private readonly used = new Set<Entity>();
  private readonly byId = new Map<string, Entity>();

  constructor(
    readonly codebase: Codebase,
    private readonly store: GraphStore,
  ) {}

  /** Breadth first, over the symbols outside tests that reach any of `starts`. */
  walk(starts: readonly Entity[], { depth, enough = Number.POSITIVE_INFINITY, judge }: WalkOptions): Walk {
    const walk: Walk = { callers: [], complete: true, blind: new Set() };
    const seen = new Set(starts);
    const walked = new Set(starts);
    let frontier = starts;
    for (let hop = 1; hop <= depth && frontier.length > 0; hop++) {
      if (walk.callers.length > enough) return { ...walk, complete: false };
      for (const symbol of frontier) for (const file of this.usesOf(symbol).blind) walk.blind.add(file);
      const ids = frontier.filter((symbol) => this.used.has(symbol)).map(({ id }) => id);
      const next: Entity[] = [];
      for (const { id, via, line, typeOnly } of this.store.callersOf(ids, { typeUses: hop === 1 })) {
        const symbol = this.byId.get(id) as Entity;
        const verdict = judge?.(symbol) ?? "count";
        if (verdict === "count" && !seen.has(symbol))
          walk.callers.push({ symbol, hop, via: this.byId.get(via) as Entity, line });
        seen.add(symbol);
        if (verdict === "stop" || typeOnly || walked.has(symbol)) continue;
        walked.add(symbol);
        next.push(symbol);
      }
      frontier = next;
    }
    return walk;
  }

  /** The uses of a symbol outside test files. */
  usesOf(symbol: Entity): SearchResult {
    return remember(this.searched, symbol, () => {
      const search = this.codebase.searchFor(symbol.file);
      const result = search.usesOf(symbol, "production");
      const wrapped = routesWrappedBy(search, symbol, result.uses);
      const users = result.uses.map(({ file, reference }) => file.symbolAt(reference.offset));
      users.push(...wrapped.map((route) => route.symbol));
      if (users.length === 0) return result;
      this.used.add(symbol);
      const unseen = [...new Set([symbol, ...users])].filter(({ id }) => !this.byId.has(id));
      for (const entity of unseen) this.byId.set(entity.id, entity);
      this.store.addSymbols(unseen.map((entity) => ({ ...entity.symbol, isTest: entity.isTest })));
      this.store.addEdges(result.uses.flatMap((use) => edgeOf(use) ?? []));
      this.store.addEdges(wrapped.map((route) => wrappingEdge(route, symbol)));
      return result;
    });
  }
}
