import { type AnalysisOptions, analyze } from "../../src/analysis/analyze.js";
import { openChange } from "../../src/analysis/change.js";
import { Repository } from "../../src/git/repository.js";
import type { Report } from "../../src/model/report.js";
import { SourceCache } from "../../src/source/source-cache.js";
import { type Files, type TestRepository, temporaryFolder } from "./repository.js";
import { sidesOf } from "./snapshots.js";

type ReportOptions = AnalysisOptions & { landed?: Files };

const NO_FIXES = {
  fixesOf: async () => ({ fixes: new Map(), unknown: new Set(), notices: [] }),
  reverts: async () => [],
  latestEdits: async () => [],
};

const sources = new SourceCache();

/** The report on a repository's working tree against `main`. */
export async function reportOnRepository(repository: TestRepository, options: AnalysisOptions = {}) {
  return analyze(await openChange(await Repository.open(repository.dir), { base: "main" }), { sources, ...options });
}

/**
 * The change from the files `before` to a working tree with `edits` made (null deletes), in memory.
 * `landed` reaches the base branch after the fork. Its repository has no git and no history.
 */
export async function changeOf(before: Files, edits: Files, landed: Files = {}) {
  const { base, mergeBase, head } = await sidesOf(before, edits, landed);
  const repository = {
    root: temporaryFolder(),
    resolveCommit: async (ref: string) => (ref === "main" ? base : head).commit,
    mergeBase: async () => mergeBase.commit,
    commitDate: async () => "2026-01-01T01:00:00Z",
    snapshot: async (commit: string) => [base, mergeBase, head].find((side) => side.commit === commit),
    workingTree: async () => ({ ...head, commit: null }),
    get git() {
      throw new Error("A change in memory has no git. Use a TestRepository and reportOnRepository.");
    },
  };
  return openChange(repository, { base: "main" });
}

/** The report on `changeOf` these files. */
export async function reportOn(before: Files, edits: Files, { landed, ...options }: ReportOptions = {}) {
  return analyze(await changeOf(before, edits, landed), { sources, history: NO_FIXES, ...options });
}

/** Each symbol's kind of change, by id. */
export function changesIn(report: Report) {
  return Object.fromEntries(report.symbols.map(({ id, change }) => [id, change]));
}

/** Every broken caller, as `file:line`. */
export function brokenIn(report: Report) {
  const places = report.symbols.flatMap(({ brokenCallers }) =>
    brokenCallers.map(({ file, line }) => `${file}:${line}`),
  );
  return [...new Set(places)].sort();
}

export function symbolIn(report: Report, id: string) {
  const symbol = report.symbols.find((found) => found.id === id);
  if (!symbol) throw new Error(`${id} is not among ${report.symbols.map((found) => found.id).join(", ")}`);
  return symbol;
}
