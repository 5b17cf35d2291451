import type { Finding } from "./finding.js";
import type { Level } from "./level.js";
import type { Factor, Notice, Points } from "./report.js";

/** The first finding of a rule, and how many the rule had. */
export interface ReplayedFinding extends Pick<Finding, "check" | "rule" | "level" | "message" | "file"> {
  count: number;
}

/** One past commit, scored as if it were a pull request. */
export interface ReplayedChange {
  commit: string;
  date: string;
  subject: string;
  score: number;
  level: Level;
  /** The highest finding's level; `low` when there was none. */
  escalatedTo: Level;
  /** Whether the gate would have waited for an approval. */
  held: boolean;
  /** What set its level, as plain text. Empty for `low`. */
  reason: string;
  findings: ReplayedFinding[];
  /** Of its riskiest symbol. */
  points: Points;
  adrReviewNeeded: boolean;
  /** Added and deleted, in all files. */
  linesChanged: number;
  sourceLinesChanged: number;
  sourceFilesChanged: number;
  isFix: boolean;
  /** Whether a later fix changed lines that it wrote. Null when none has yet, and it is too recent to say. */
  fixedLater: boolean | null;
  revertedLater: boolean;
}

/** A figure with its 95% confidence interval. */
export interface Estimate {
  value: number;
  low: number;
  high: number;
}

export interface Share {
  count: number;
  /** From 0 to 1. */
  share: number;
}

export type Predictor = "score" | Factor | "linesChanged" | "sourceLinesChanged";

/** Over the changes that touch source and are old enough to have been fixed. */
export interface Outcomes {
  sample: number;
  fixed: number;
  tooRecent: number;
  withoutSource: number;
  byLevel: Record<Level, { changes: number; fixed: number; rate: Estimate | null }>;
  /** ROC AUC. Null without at least two fixed and two unfixed changes. */
  auc: Record<Predictor, Estimate | null>;
}

export interface ReplaySummary {
  changes: number;
  levels: Record<Level, Share>;
  /** The gate would have waited for an approval. */
  blocked: Share;
  /** For each check that found something: its findings, the changes that had one, and the changes that it held. */
  checks: { check: string; findings: number; changes: number; held: number }[];
  /** The changes that were reverted later, and how many of them the gate would have held. */
  reverted: { count: number; held: number };
  adrReviewNeeded: Share;
  /** The most frequent first. */
  decisions: { path: string; title: string; changes: number }[];
  months: { month: string; changes: number; meanScore: number; levels: Record<Level, number> }[];
  /** Symbols that were medium or above in more than one change. */
  riskySymbols: { id: string; changes: number; highestScore: number }[];
  outcomes: Outcomes;
  /** The thresholds that come closest to sending a tenth of the changes to senior review, and the share that they send. */
  suggestion: {
    levels: Record<Exclude<Level, "low">, number>;
    share: number;
    /** Unless it is `nearer`, the changes give no ground for other thresholds, and `levels` are today's. */
    basis: "nearer" | "none-better" | "too-few-changes";
  };
  notices: Notice[];
}

export interface Replay {
  schemaVersion: 1;
  head: string;
  /** Newest first. */
  changes: ReplayedChange[];
  summary: ReplaySummary;
}

/** A change younger than this may simply not have been fixed yet. */
export const DAYS_TO_BE_FIXED = 30;
