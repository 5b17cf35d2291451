import type { Finding } from "./finding.js";
import type { Level } from "./level.js";
import type { CodeSymbol, Proximity, SymbolKind } from "./symbol.js";

export interface Notice {
  code: string;
  /** Plain text. Names from the repository stand between backticks. */
  message: string;
  file?: string;
  /** The check whose findings say more than this. Formats for people leave the notice out beside them. */
  check?: string;
}

/** The findings that set a floor under the level, in short. */
export interface Escalation {
  level: Level;
  /** Plain text. Names from the repository stand between backticks. */
  reason: string;
  /** The changed files that caused it, whose code owners may approve. */
  files: string[];
}

export interface Caller {
  id: string;
  name: string;
  kind: SymbolKind;
  file: string;
  /** For a route, or a handler that stands for one: its method and full path. */
  route?: string;
  /** Where it uses `via`. */
  line: number;
  hop: number;
  proximity: Proximity;
  /** The id of the symbol one hop nearer to the change. */
  via: string;
}

/** A line that names a symbol in a way that the call graph cannot follow. It earns no points. */
export interface PossibleUse {
  /** An `import` leads to neither a file nor a declared dependency. `unparsed` code could not be read. */
  kind: "import" | "template" | "configuration" | "string" | "unparsed";
  file: string;
  line: number;
  /** The line, or the part of a long one around the name. */
  text: string;
  /** It goes by a name, a place or parameters that the symbol no longer has. */
  mayBreak?: true;
}

export interface BrokenCaller {
  file: string;
  line: number;
  /** Plain text. Names from the repository stand between backticks. */
  reason: string;
}

export type DecisionStatus = "accepted" | "proposed" | "rejected" | "deprecated" | "superseded" | "unknown";

export type Severity = "info" | "warning" | "critical";

export interface DecisionLink {
  path: string;
  title: string;
  status: DecisionStatus;
  link: "confirmed" | "likely" | "related";
  /** From 0 to 1. */
  relevance: number;
  evidence: { file: string; line: number; text: string };
  /** Why it is linked, to follow the title: "governs `src/billing/**`". */
  reason?: string;
  /** Whether it earns points: in force on the base branch, and confirmed or likely. */
  scored: boolean;
  severity: Severity;
  owners: string[];
  /** For a retired record, the path of the one that replaced it. */
  supersededBy?: string;
}

export interface PastIssue {
  type: "fix" | "revert" | "error" | "discussion";
  summary: string;
  commit?: string;
  /** ISO 8601. */
  date?: string;
  /** The pull request, issue or ticket that the message names: `#12`, `PAY-7`. */
  reference?: string;
  errorType?: string;
}

export interface Points {
  blastRadius: number;
  decisions: number;
  history: number;
}

export type Factor = keyof Points;

/** A symbol with its score and the evidence for every point. */
export interface AssessedSymbol extends CodeSymbol {
  score: number;
  level: Level;
  points: Points;
  /** Nearest first. */
  callers: Caller[];
  /** False when the walk stopped past the top band. */
  callersComplete: boolean;
  possibleCallers: number;
  /** At the head. It may be absent when there are none. */
  possibleUses?: PossibleUse[];
  /** Factors that could not be seen. */
  unknown: Factor[];
  /** The routes that it stands for or that reach it, by method and full path. */
  routes: string[];
  /** Those of them whose paths are known only in part. */
  partialRoutes?: string[];
  /** For a route, or a handler that stands for one: its method and full path. */
  route?: string;
  tests: string[];
  decisions: DecisionLink[];
  history: PastIssue[];
}

export type ChangeKind = "added" | "modified" | "removed" | "renamed" | "moved" | "cosmetic";

export interface LineRange {
  start: number;
  end: number;
}

/** A removed symbol's lines are those at the merge base; every other location is at the head. */
export interface ChangedSymbol extends AssessedSymbol {
  change: ChangeKind;
  previousId?: string;
  signatureChanged: boolean;
  /** From its first to its last changed line at the head. Absent for a removed symbol. */
  changedLines?: LineRange;
  brokenCallers: BrokenCaller[];
}

/** The decisions that a changed symbol is certainly bound by. */
export function confirmedLinks({ change, decisions }: Pick<ChangedSymbol, "change" | "decisions">): DecisionLink[] {
  return change === "cosmetic" ? [] : decisions.filter(({ link, scored }) => link === "confirmed" && scored);
}

/** Only `source` and `unsupported` files are scored in full; the rest meet declared scopes and path rules. */
export type FileKind = "source" | "unsupported" | "test" | "generated" | "vendored" | "ignored" | "other";

export type FileStatus = "added" | "modified" | "removed" | "renamed";

export interface ChangedFile {
  path: string;
  previousPath?: string;
  status: FileStatus;
}

export interface ChangedRecord {
  path: string;
  title: string;
  change: "added" | "edited" | "deleted";
  /** From the base branch. */
  owners: string[];
}

export interface Report {
  schemaVersion: 1;
  base: string;
  mergeBase: string;
  /** Null for the working tree. */
  head: string | null;
  /** The merge base's commit date, from which the age of a past fix is counted. */
  mergeBaseDate: string;
  score: number;
  /** The score's level, or the highest finding's if that is higher. */
  level: Level;
  adrReviewNeeded: boolean;
  /** Highest level first. */
  findings: Finding[];
  escalations: Escalation[];
  files: (ChangedFile & { kind: FileKind })[];
  /** Riskiest first. A test file is here only as a whole, when a declared scope covers it. */
  symbols: ChangedSymbol[];
  /** Decision records that the change adds, edits or deletes. */
  records: ChangedRecord[];
  notices: Notice[];
}
