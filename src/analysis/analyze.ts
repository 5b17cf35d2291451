import type { Change } from "../diff/change.js";
import { classifyFiles } from "../diff/classify-files.js";
import { diffCode } from "../diff/diff-code.js";
import { silentLogger } from "../model/logger.js";
import type { Report } from "../model/report.js";
import { SourceCache } from "../source/source-cache.js";
import { buildReport } from "./build-report.js";
import { fileNotices } from "./file-notices.js";
import { Scorer, type ScoringOptions } from "./scorer.js";

export interface AnalysisOptions extends Partial<ScoringOptions> {
  /** Score only the changes under this folder. Callers anywhere still count. */
  workingDirectory?: string | undefined;
}

/** The whole analysis, from two snapshots to the report. Each stage takes the finished results of those before it. */
export async function analyze(change: Change, options: AnalysisOptions = {}): Promise<Report> {
  const { logger = silentLogger, sources = new SourceCache() } = options;
  const scorer = new Scorer(change, { ...options, logger, sources });
  try {
    logger.progress("Reading files");
    const files = await classifyFiles(change, sources, options.workingDirectory);
    logger.progress("Comparing symbols");
    const diff = await diffCode(change, files, sources);
    const { symbols, decisions, notices } = await scorer.scoreSymbols(files, diff);
    const review = await decisions.reviewChange(change);
    const unparsed = new Set(diff.comparison.unparsed.flatMap(({ pair }) => [pair.before?.path, pair.after?.path]));
    const unread = symbols.filter(({ kind, file }) => kind === "file" || unparsed.has(file));
    return buildReport(change, {
      files: files.inside,
      symbols,
      unknownCallers: unread.filter(({ unknown }) => unknown.includes("blastRadius")).map(({ file }) => file),
      withdrawn: diff.withdrawn.filter(({ file }) => files.isInside(file)),
      review,
      notices: await fileNotices(change, files, diff, notices),
    });
  } finally {
    await scorer.close();
  }
}
