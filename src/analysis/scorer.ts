import type { Decisions, RecordCache } from "../decisions/decisions.js";
import type { Change } from "../diff/change.js";
import type { CodeDiff } from "../diff/diff-code.js";
import type { ClassifiedFiles } from "../diff/files/classify-files.js";
import { CallGraph, type Graphs } from "../graph/walk/call-graph.js";
import { type History, historyOf } from "../history/history.js";
import type { Logger } from "../model/logger.js";
import type { ChangedSymbol, Notice } from "../model/report.js";
import { ENOUGH_CALLERS } from "../risk/score.js";
import type { SourceCache } from "../source/source-cache.js";
import { GraphStore } from "../store/graph-store.js";
import { Assessor } from "./assessor.js";
import { changedSymbols } from "./changed-symbols.js";
import { withPossibleUses } from "./possible-uses.js";
import { scoreCandidates } from "./scoring.js";
import { wholeFiles } from "./whole-files.js";

export interface ScoringOptions {
  logger: Logger;
  /** Walk the full depth even when the points cannot rise. */
  exhaustive?: boolean | undefined;
  /** Where knowledge databases that git does not track are read. By default the repository's root. */
  knowledgeRoot?: string | undefined;
  /** Leave out what earns no points: nearest tests and possible callers. */
  scoresOnly?: boolean;
  /** Shared between analyses, these save parsing what has not changed. */
  sources: SourceCache;
  records?: RecordCache;
  history?: History;
}

/** The scored symbols, and what they were measured against. That stays usable until the scorer is closed. */
export interface Scores {
  symbols: ChangedSymbol[];
  graphs: Graphs;
  decisions: Decisions;
  history: History;
  notices: Notice[];
}

/** Holds the decisions, the history and the graphs' databases for one change. */
export class Scorer {
  private readonly history: History;
  private readonly opened: Promise<[assessor: Assessor, base: GraphStore, head: GraphStore]>;

  /** Starts to read at once, so that git works while the caller parses. */
  constructor(
    private readonly change: Change,
    private readonly options: ScoringOptions,
  ) {
    const { repository, base, mergeBase, policy } = change;
    const { sources, records, knowledgeRoot = repository.root } = options;
    const assessor = Assessor.open(base, knowledgeRoot, policy.settings, records);
    this.history = options.history ?? historyOf(repository, sources, mergeBase.commit, policy.settings.history.days);
    this.opened = Promise.all([assessor, GraphStore.open(), GraphStore.open()]);
    // `scoreSymbols` reports a failure.
    this.opened.catch(() => {});
  }

  async scoreSymbols({ inside, isInside }: ClassifiedFiles, diff: CodeDiff): Promise<Scores> {
    const { comparison } = diff;
    const { depth, exhaustive } = this.change.policy.settings;
    const { scoresOnly, logger } = this.options;
    const [atBase, baseStore, headStore] = await this.opened;
    const assessor = await atBase.forChange(inside, diff);
    const graphs = { base: new CallGraph(comparison.base, baseStore), head: new CallGraph(comparison.head, headStore) };
    const enough = this.options.exhaustive || exhaustive ? undefined : ENOUGH_CALLERS;
    const inCode = changedSymbols(diff, graphs, { depth, enough, scoresOnly });
    const candidates = [
      ...inCode.filter(({ symbol, previous }) => isInside(symbol.file) || isInside(previous?.file)),
      ...wholeFiles(inside, diff, inCode, assessor),
    ];
    const { symbols: scored, notices } = await scoreCandidates(candidates, assessor, this.history, logger);
    const symbols = await withPossibleUses(scored, diff, graphs, scoresOnly);
    return {
      symbols,
      graphs,
      decisions: assessor.decisions,
      history: this.history,
      notices: [...notices, ...assessor.notices],
    };
  }

  async close(): Promise<void> {
    for (const resource of await this.opened.catch(() => [])) resource.close();
  }
}
