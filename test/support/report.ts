import { type AnalysisOptions, analyze } from "../../src/analysis/analyze.js";
import { openChange } from "../../src/analysis/change.js";
import { Repository } from "../../src/git/repository.js";
import type { Report } from "../../src/model/report.js";
import { SourceCache } from "../../src/source/source-cache.js";
import { type Files, TestRepository } from "./repository.js";

const sources = new SourceCache();

/** The report on a repository's working tree against `main`. */
export async function reportOnRepository(repository: TestRepository, options: AnalysisOptions = {}) {
  return analyze(await openChange(await Repository.open(repository.dir), { base: "main" }), { sources, ...options });
}

/** The report on a change from the files `before` to those with `edits` made (null deletes). */
export function reportOn(before: Files, edits: Files, options: AnalysisOptions = {}) {
  const repository = new TestRepository(before);
  repository.write(edits);
  return reportOnRepository(repository, options);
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
