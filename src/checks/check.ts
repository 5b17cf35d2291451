import type { RecordReview } from "../decisions/audit/record-changes.js";
import type { Decisions } from "../decisions/decisions.js";
import type { Change } from "../diff/change.js";
import type { CodeDiff } from "../diff/diff-code.js";
import type { ClassifiedFiles } from "../diff/files/classify-files.js";
import type { Codebase } from "../graph/codebase.js";
import type { Graphs } from "../graph/walk/call-graph.js";
import type { History } from "../history/history.js";
import type { CheckInfo, Finding, Location, RuleInfo } from "../model/finding.js";
import type { AssessedSymbol, ChangedFile, ChangedSymbol, FileKind } from "../model/report.js";
import type { SourceCache } from "../source/source-cache.js";

/** The finished results of the stages before the checks. */
export interface CheckContext {
  /** The snapshots, the settings and the repository. Its `base` is the branch that it merges into, also in a stack. */
  readonly change: Change;
  readonly files: ClassifiedFiles;
  /** `diff.read` gives both texts and the hunks of any changed file. */
  readonly diff: CodeDiff;
  /** For `loadFiles`, to read files that the change leaves alone. */
  readonly sources: SourceCache;
  /** Scored, riskiest first. */
  readonly symbols: readonly ChangedSymbol[];
  /** They hold the languages whose source the change touches. */
  readonly graphs: Graphs;
  /** As the base branch has them. */
  readonly decisions: Decisions;
  /** Up to the merge base. */
  readonly history: History;
  /** What the change does to the decision records. */
  readonly review: RecordReview;
}

/** A finding as a check states it. What is left out comes from its rule, and `causes` is its file. */
export interface Draft<RuleId extends string = string>
  extends Location,
    Pick<Finding, "message" | "remedy" | "symbol">,
    Partial<Pick<Finding, "level" | "title" | "evidence" | "causes" | "owners">> {
  rule: RuleId;
  /** What tells it from the rule's other findings, without lines or counts: `users.email`. Its key comes from this. */
  about: string;
}

/** A symbol or file that somebody is about to edit. */
export interface Prospect {
  symbol: AssessedSymbol;
  kind: FileKind;
  codebase: Codebase;
  policy: Change["policy"];
}

export interface Rule extends RuleInfo {
  /** Its findings ask for a review of the decisions, and so set that label. */
  needsDecisionReview?: boolean;
  /** Makes one of the report's `escalations` out of many findings. Without it each finding is one. */
  summarise?: (findings: readonly Finding[]) => string;
}

export interface Check<RuleId extends string = string> extends CheckInfo {
  rules: Readonly<Record<RuleId, Rule>>;
  /**
   * Whether it judges such a file itself, as with a SQL migration. The file's kind is then `other` where it would
   * have been `unsupported`, so `unknown-callers` says nothing of it.
   */
  reads?(path: string, changed: readonly ChangedFile[]): boolean;
  /** Whether its findings say all there is to say of such a file. Its symbols are then listed only when they score. */
  isBoilerplate?(path: string): boolean;
  /** Cheap, since every change pays for it. A check loads its parser in `run`, with `import()`. */
  concerns(context: CheckContext): boolean;
  /** Input that it cannot read is a finding, never an empty list. */
  run(context: CheckContext): Draft<NoInfer<RuleId>>[] | Promise<Draft<NoInfer<RuleId>>[]>;
  /** The rules that any edit of the symbol would meet, for the tools' `gate_level`. Most checks depend on the edit. */
  forecast?(prospect: Prospect): Pick<Draft<NoInfer<RuleId>>, "rule" | "level" | "title">[];
}

/** Lets the type checker hold a check's findings to its own rules. */
export function defineCheck<RuleId extends string>(check: Check<RuleId>): Check {
  return check;
}
