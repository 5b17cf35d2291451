import { CHECKS } from "../checks/registry.js";
import { runChecks } from "../checks/run-checks.js";
import type { Change } from "../diff/change.js";
import { diffCode } from "../diff/diff-code.js";
import { classifyFiles } from "../diff/files/classify-files.js";
import { silentLogger } from "../model/logger.js";
import type { ChangedFile, ChangedSymbol, Report } from "../model/report.js";
import { SourceCache } from "../source/source-cache.js";
import { withBrokenConventions } from "./broken-conventions.js";
import { buildReport } from "./build-report.js";
import { fileNotices } from "./file-notices.js";
import { Scorer, type ScoringOptions } from "./scorer.js";
import { unmatchedPatterns } from "./unmatched-settings.js";

export interface AnalysisOptions extends Partial<ScoringOptions> {
  /** Score only the changes under this folder. Callers anywhere still count. */
  workingDirectory?: string | undefined;
}

const isReadByCheck = (path: string, changed: readonly ChangedFile[]): boolean =>
  CHECKS.some((check) => check.reads?.(path, changed));

const isWorthListing = ({ file, score, brokenCallers }: ChangedSymbol): boolean =>
  score > 0 || brokenCallers.length > 0 || !CHECKS.some((check) => check.isBoilerplate?.(file));

/** The whole analysis, from two snapshots to the report. Each stage takes the finished results of those before it. */
export async function analyze(change: Change, options: AnalysisOptions = {}): Promise<Report> {
  const { logger = silentLogger, sources = new SourceCache() } = options;
  const scorer = new Scorer(change, { ...options, logger, sources });
  try {
    logger.progress("Reading files");
    const files = await classifyFiles(change, sources, options.workingDirectory, isReadByCheck);
    logger.progress("Comparing symbols");
    const diff = await diffCode(change, files, sources);
    const { notices, ...scores } = await scorer.scoreSymbols(files, diff);
    const review = await scores.decisions.reviewChange(change);
    const context = { change, files, diff, sources, ...scores, symbols: scores.symbols.filter(isWorthListing), review };
    logger.progress("Running checks");
    const findings = await runChecks(CHECKS, { ...context, change: { ...change, base: change.below ?? change.base } });
    const unseen = await fileNotices(change, files, diff, notices);
    const unmatched = options.scoresOnly ? [] : await unmatchedPatterns(context);
    const symbols = withBrokenConventions(context.symbols, findings, context.decisions, change.policy.settings.levels);
    return buildReport({ ...context, symbols }, findings, [...unseen, ...unmatched]);
  } finally {
    await scorer.close();
  }
}
