import type { AssessedSymbol, Caller, Notice } from "./report.js";

/** What a change to a symbol or a file would be up against. */
export interface Impact {
  /** The path, when a whole file was asked about. */
  file?: string;
  /** Riskiest first; never empty. */
  symbols: [AssessedSymbol, ...AssessedSymbol[]];
  /** Each caller once, at its nearest hop. A file's own symbols are not among its callers. */
  callers: Caller[];
  /** The date from which the age of a past fix is counted. */
  asOf: string;
  notices: Notice[];
}
