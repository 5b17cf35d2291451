import type { Level } from "./level.js";
import type { ReplaySummary } from "./replay.js";

/** A change to more source files, such as a release's merge, would take much of `init`'s minute. */
export const MOST_FILES_REPLAYED = 60;

/** A past change that would have waited for an approval. */
export interface HeldChange {
  commit: string;
  subject: string;
  /** Plain text. Names from the repository stand between backticks. */
  reason: string;
}

/** The thresholds that `init` chose, and what the gate would have done with them. */
export interface Calibration {
  levels: Record<Exclude<Level, "low">, number>;
  /** Why these. Only `nearer` departs from the defaults, and `configured` is a configuration that was there. */
  basis:
    | Exclude<ReplaySummary["suggestion"]["basis"], "too-few-changes">
    | "configured"
    | "shallow"
    | "young"
    | "large";
  /** The files that each replayed change touched. */
  changes: string[][];
  /** How many changes among them were too large to replay. */
  leftOut: number;
  /** The clock ended the replay, so a faster machine would have seen more changes. */
  ranOutOfTime: boolean;
  /** Newest first. */
  held: HeldChange[];
}

/** Code whose names say that a mistake in it is costly. */
export interface SuggestedRule {
  reason: string;
  paths: string[];
  /** How many of the replayed changes it covers. */
  changes: number;
}

/** Two folders side by side, of which only one uses the other. */
export interface Boundary {
  upper: string;
  lower: string;
  /** How many files of `upper` use `lower`. */
  users: number;
  /** How many source files `lower` has. */
  lowerFiles: number;
}

/** What CODEOWNERS says that bears on the setup. */
export interface Ownership {
  /** The logins and teams that own most of the repository. */
  mainOwners: string[];
  /** Whether an edit to a workflow has an owner. */
  coversWorkflows: boolean;
}

export interface NewFile {
  path: string;
  text: string;
}
