import type { DecisionLink, LineRange } from "../../model/report.js";
import type { SymbolVersion } from "../../model/subject.js";
import type { DecisionRecord, Quote, Role } from "../records/record.js";

/** Related links earn no points, and hundreds of records may name one folder. */
export const MAX_RELATED = 5;

// Puts a mention of the file before one of its folder.
export const FILE_RANK = 0.5;

/** `exact` when the scope names the symbol or the record insists on it, and `broad` when it covers many files. */
export type ScopeReach = "exact" | "narrow" | "broad";

/** What a piece of evidence rests on. */
export type Basis =
  | { kind: "scope"; reach: ScopeReach }
  /** In or directly above the symbol. Without a `passage` it describes the symbol as a whole. */
  | { kind: "citation"; version: SymbolVersion; passage: LineRange | undefined }
  | { kind: "header" }
  /** The record gives the symbol's own name, in a section with this role. The title counts as the decision. */
  | { kind: "name"; role: Role }
  /** The decision names a file that is not code, or its folder. */
  | { kind: "data" }
  /** The record names its file, folder or type, or has the words of its name in the title. */
  | { kind: "surroundings" };

/** One reason to link a record to a symbol. */
export interface LinkEvidence {
  record: DecisionRecord;
  link: DecisionLink["link"];
  basis: Basis;
  reason: string;
  quote: Quote;
  /** Where the quote is, when not in the record. */
  file?: string;
  /** The full-text rank, from 0 to 1. */
  rank?: number;
}

/** A place where a record speaks of code. */
export interface Mention extends LinkEvidence {
  link: "likely" | "related";
  rank: number;
}
