import type { Finding } from "./finding.js";
import type { Level } from "./level.js";
import type { AssessedSymbol, Caller, Notice, PastIssue } from "./report.js";

/** A finding that any edit of a symbol would get. */
export type Floor = Pick<Finding, "check" | "rule" | "level" | "title">;

export interface Gate {
  /** The score's level, or the highest floor's if that is higher. */
  level: Level;
  /** Highest first. */
  floors: Floor[];
}

export interface GatedSymbol extends AssessedSymbol {
  gate: Gate;
}

/** What a change to a symbol or a file would be up against. */
export interface Impact {
  /** The path, when a whole file was asked about. */
  file?: string;
  /** Riskiest first; never empty. */
  symbols: [GatedSymbol, ...GatedSymbol[]];
  /** For an edit of them all. */
  gate: Gate;
  /** Each once. For a file, also the fixes that belong to none of its symbols. */
  history: PastIssue[];
  /** Each caller once, at its nearest hop. A file's own symbols are not among its callers. */
  callers: Caller[];
  /** The date from which the age of a past fix is counted. */
  asOf: string;
  notices: Notice[];
}
