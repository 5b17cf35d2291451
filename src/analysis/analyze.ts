import type { RecordCache } from "../decisions/decisions.js";
import type { Comparison } from "../diff/comparison.js";
import { oversizedNotices, unreadNotice } from "../graph/blind-spots.js";
import { CallGraph } from "../graph/walk/call-graph.js";
import { FixHistory } from "../history/fix-history.js";
import { type Logger, silentLogger } from "../model/logger.js";
import type { Notice, Report } from "../model/report.js";
import { listNames } from "../risk/escalations.js";
import { ENOUGH_CALLERS } from "../risk/score.js";
import { SourceCache } from "../source/source-cache.js";
import { GraphStore } from "../store/graph-store.js";
import { Assessor } from "./assessor.js";
import type { Candidate } from "./candidate.js";
import type { Change } from "./change.js";
import { changedSymbols, type Graphs } from "./changed-symbols.js";
import { type ClassifiedFile, folderFilter } from "./classify-files.js";
import { compareCode } from "./compare-code.js";
import { concludeReport } from "./conclusion.js";
import { dependencyNotices } from "./dependencies.js";
import { scoreCandidates } from "./scoring.js";
import { wholeFile } from "./whole-files.js";

export interface AnalysisOptions {
  logger?: Logger;
  /** Score only the changes under this folder. Callers anywhere still count. */
  workingDirectory?: string | undefined;
  /** Walk the full depth even when the points cannot rise. */
  exhaustive?: boolean | undefined;
  /** Where knowledge databases that git does not track are read. By default the repository's root. */
  knowledgeRoot?: string | undefined;
  /** Leave out what earns no points: nearest tests and possible callers. */
  scoresOnly?: boolean;
  /** Shared between analyses, these save parsing what has not changed. */
  sources?: SourceCache;
  records?: RecordCache;
  history?: Pick<FixHistory, "fixesOf">;
}

/** The whole analysis, from two snapshots to the report. */
export async function analyze(change: Change, options: AnalysisOptions = {}): Promise<Report> {
  const { repository, base, mergeBase, head } = change;
  const { settings } = change.policy;
  const { logger = silentLogger, sources = new SourceCache() } = options;
  const isInside = folderFilter(change, options.workingDirectory);
  const history = options.history ?? new FixHistory(repository, sources, mergeBase.commit, settings.history.days);

  logger.progress("Reading files");
  const [assessor, baseStore, headStore, { sorted, comparison }] = await Promise.all([
    Assessor.open(base, options.knowledgeRoot ?? repository.root, settings, options.records),
    GraphStore.open(),
    GraphStore.open(),
    compareCode(change, sources, logger),
  ]);
  try {
    const files = sorted.filter(({ path, previousPath }) => isInside(path) || isInside(previousPath));
    const graphs: Graphs = {
      base: new CallGraph(comparison.base, baseStore),
      head: new CallGraph(comparison.head, headStore),
    };
    const enough = options.exhaustive || settings.exhaustive ? undefined : ENOUGH_CALLERS;
    const limits = { depth: settings.depth, enough, scoresOnly: options.scoresOnly };
    const generated = new Set(sorted.flatMap(({ kind, path }) => (kind === "generated" ? [path] : [])));
    const inCode = changedSymbols(comparison, graphs, limits, generated);
    const candidates = [
      ...inCode.candidates.filter(({ symbol, previous }) => isInside(symbol.file) || isInside(previous?.file)),
      ...files.filter((file) => standsAsOneSymbol(file, comparison, inCode.candidates, assessor)).map(wholeFile),
    ];

    const [scored, review, dependencies] = await Promise.all([
      scoreCandidates(candidates, assessor, history, logger),
      assessor.decisions.reviewChange({ mergeBase, head, files: change.files }),
      dependencyNotices(
        change,
        files.filter(({ kind }) => kind === "other"),
      ),
    ]);
    const unparsed = comparison.unparsed
      .map(({ file }) => file)
      .filter(({ path }) => isInside(path) && !generated.has(path));
    return concludeReport(change, {
      files: files.map(({ before: _before, after: _after, ...file }) => file),
      symbols: scored.symbols,
      unknownCallers: candidates.flatMap(({ symbol, unknown }) => (unknown.length > 0 ? [symbol.file] : [])),
      withdrawn: inCode.withdrawn.filter(({ file }) => isInside(file)),
      review,
      notices: [
        ...unparsed.map(unreadNotice),
        ...unsupportedNotices(files),
        ...oversizedNotices(comparison.head),
        ...scored.notices.filter(({ file }) => !unparsed.some(({ path }) => path === file)),
        ...assessor.notices,
        ...dependencies,
      ],
    });
  } finally {
    for (const resource of [assessor, baseStore, headStore]) resource.close();
  }
}

function standsAsOneSymbol(
  file: ClassifiedFile,
  comparison: Comparison,
  found: Candidate[],
  assessor: Assessor,
): boolean {
  if (file.kind === "unsupported") return true;
  if (file.kind === "other") {
    return assessor.declaredLinksOf(file.path, file.previousPath).length > 0;
  }
  const unparsed =
    file.kind === "source" && comparison.unparsed.some(({ pair }) => (pair.after ?? pair.before)?.path === file.path);
  return unparsed && !found.some(({ symbol }) => symbol.file === file.path || symbol.file === file.previousPath);
}

function unsupportedNotices(files: readonly ClassifiedFile[]): Notice[] {
  const paths = files.filter(({ kind }) => kind === "unsupported").map(({ path }) => path);
  if (paths.length === 0) return [];
  return [
    {
      code: "unsupported-language",
      message: `The language of ${listNames(paths)} is not supported, so callers are unknown.`,
    },
  ];
}
