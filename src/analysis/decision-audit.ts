import { CHECKS } from "../checks/registry.js";
import { type ConfigLocation, readSettings } from "../config/policy.js";
import { emptyScope, upkeepProblems } from "../decisions/audit/upkeep.js";
import type { DecisionRecord } from "../decisions/decisions.js";
import { namesOf, symbolKey } from "../decisions/links/scopes.js";
import type { Problem } from "../decisions/records/record.js";
import { isInForce } from "../decisions/records/record.js";
import type { Repository } from "../git/repository.js";
import { Codebase } from "../graph/codebase.js";
import { compareText } from "../model/collections.js";
import type { Logger } from "../model/logger.js";
import { FileKinds } from "../source/file-kinds.js";
import { SourceCache } from "../source/source-cache.js";
import { Assessor } from "./assessor.js";
import { type ScopeSuggestion, suggestScopes } from "./scope-suggestions.js";

export type ListedDecision = Omit<
  DecisionRecord,
  "file" | "line" | "source" | "sentences" | "supersedes" | "supersededBy" | "successor" | "hasContentRules"
> & {
  /** The path of the record that now stands in its place. */
  supersededBy?: string;
};

export interface DecisionAudit {
  decisions: ListedDecision[];
  problems: Problem[];
  /** When asked for. */
  suggestions?: ScopeSuggestion[];
}

/** The decisions of the working tree, and what is wrong with them. */
export async function auditDecisions(
  repository: Repository,
  options: ConfigLocation & { suggest: boolean; logger: Logger },
): Promise<DecisionAudit> {
  options.logger.progress("Reading records");
  const tree = await repository.workingTree();
  const settings = await readSettings(tree, { ...options, checks: CHECKS });
  const assessor = await Assessor.open(tree, repository.root, settings);
  try {
    const { decisions } = assessor;
    const { records } = decisions;
    const needsCode = records.some(({ scope }) => options.suggest || scope.symbols.length > 0);
    const codebase = await Codebase.open(
      tree,
      new SourceCache(),
      new FileKinds(settings),
      needsCode ? {} : { languages: [] },
    );
    const problems: Problem[] = [
      ...assessor.notices.flatMap(({ code, file, message }) =>
        code === "knowledge-unreadable" && file ? [{ code, file, message }] : [],
      ),
      ...decisions.problems,
      ...upkeepProblems(records, tree),
      ...records.flatMap((record) => (isInForce(record.status) ? missingSymbols(record, codebase) : [])),
    ];
    return {
      decisions: records.map(listed).sort((a, b) => compareText(a.path, b.path)),
      problems: problems.sort((a, b) => compareText(a.file, b.file) || (a.line ?? 0) - (b.line ?? 0)),
      suggestions: options.suggest
        ? await suggestScopes({ repository, tree, codebase, decisions }, options.logger)
        : undefined,
    };
  } finally {
    assessor.close();
  }
}

function listed(record: DecisionRecord): ListedDecision {
  const { file, line, source, sentences, supersedes, supersededBy, successor, hasContentRules, ...shown } = record;
  return { ...shown, supersededBy: successor };
}

function missingSymbols(record: DecisionRecord, codebase: Codebase): Problem[] {
  const exists = (pattern: string): boolean => {
    const key = symbolKey(pattern);
    const name = key.split("(", 1)[0]?.split(/[.#]/).at(-1) ?? key;
    // A route's name is not a word in its file, so it cannot be looked for.
    if (/\s/.test(name)) return true;
    const files = codebase.searches.flatMap(({ project }) => project.filesMentioning(name));
    return files.some((file) => file.entitiesNamed(name).some(({ symbol }) => namesOf(symbol).includes(key)));
  };
  return record.scope.symbols
    .filter((pattern) => !exists(pattern))
    .map((pattern) => emptyScope(record, pattern, "symbol"));
}
