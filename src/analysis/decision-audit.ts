import { CHECKS } from "../checks/registry.js";
import { type ConfigLocation, readSettings } from "../config/policy.js";
import { hasSymbol } from "../decisions/audit/symbol-finder.js";
import { emptyConstraint, emptyScope, upkeepProblems } from "../decisions/audit/upkeep.js";
import { describeTarget, type ForbiddenUse, forbiddenUses } from "../decisions/constraints/forbidden-uses.js";
import { constraintPatterns } from "../decisions/constraints/patterns.js";
import type { DecisionRecord } from "../decisions/decisions.js";
import { pathFinder } from "../decisions/links/scopes.js";
import type { Problem } from "../decisions/records/record.js";
import { isInForce } from "../decisions/records/record.js";
import type { Repository } from "../git/repository.js";
import { Codebase } from "../graph/codebase.js";
import { compareText, groupBy } from "../model/collections.js";
import type { Logger } from "../model/logger.js";
import { FileKinds } from "../source/file-kinds.js";
import { SourceCache } from "../source/source-cache.js";
import { Assessor } from "./assessor.js";
import { type ScopeSuggestion, suggestScopes } from "./scope-suggestions.js";

export type ListedDecision = Omit<
  DecisionRecord,
  "file" | "line" | "source" | "sentences" | "supersedes" | "supersededBy" | "successor" | "rules"
> & {
  /** Its scope is so wide that it earns no points and sets no label. */
  convention: boolean;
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
    const needsCode = records.some(
      ({ scope, constraints }) => options.suggest || scope.symbols.length + constraints.length > 0,
    );
    const codebase = await Codebase.open(
      tree,
      new SourceCache(),
      new FileKinds(settings),
      needsCode ? {} : { languages: [] },
    );
    const inForce = records.filter(({ status }) => isInForce(status));
    const hasFile = pathFinder(tree.files.keys());
    const unmatched = inForce
      .flatMap(constraintPatterns)
      .filter((pattern) => !hasFile(pattern) && !hasSymbol(codebase, pattern));
    const problems: Problem[] = [
      ...assessor.notices.flatMap(({ code, file, message }) =>
        code === "knowledge-unreadable" && file ? [{ code, file, message }] : [],
      ),
      ...decisions.problems,
      ...upkeepProblems(records, tree),
      ...inForce.flatMap((record) => [
        ...missingSymbols(record, codebase),
        ...emptyConstraint(record, unmatched),
        ...oldViolations(record, codebase),
      ]),
    ];
    return {
      decisions: records
        .map((record) => listed(record, decisions.isConvention(record)))
        .sort((a, b) => compareText(a.path, b.path)),
      problems: problems.sort((a, b) => compareText(a.file, b.file) || (a.line ?? 0) - (b.line ?? 0)),
      suggestions: options.suggest
        ? await suggestScopes({ repository, tree, codebase, decisions }, options.logger)
        : undefined,
    };
  } finally {
    assessor.close();
  }
}

function listed(record: DecisionRecord, convention: boolean): ListedDecision {
  const { file, line, source, sentences, supersedes, supersededBy, successor, rules, ...shown } = record;
  return { ...shown, convention, supersededBy: successor };
}

function missingSymbols(record: DecisionRecord, codebase: Codebase): Problem[] {
  return record.scope.symbols
    .filter((pattern) => !hasSymbol(codebase, pattern))
    .map((pattern) => emptyScope(record, pattern, "symbol"));
}

/** They never block a change, so this is where a team sees them. One for each file and entry of `neverUses`. */
function oldViolations(record: DecisionRecord, codebase: Codebase): Problem[] {
  const files = codebase.searches
    .flatMap(({ project }) => project.filesIn("production"))
    .filter(({ path }) => codebase.kindOf(path) === "source");
  const uses = record.constraints.flatMap((constraint) =>
    constraint.neverUses.length > 0 ? forbiddenUses(constraint, codebase, files) : [],
  );
  return [...groupBy(uses, ({ user, pattern }) => `${user.file.path} ${pattern}`).values()].map((alike) => {
    const use = alike.find(({ isImport }) => !isImport) ?? (alike[0] as ForbiddenUse);
    const message = `It uses ${describeTarget(use)}, against \`${record.path}\`.`;
    return { code: "violation", file: use.user.file.path, line: use.line, message };
  });
}
