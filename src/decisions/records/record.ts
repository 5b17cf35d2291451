import type { Constraint } from "../../config/settings.js";
import type { DecisionStatus, Severity } from "../../model/report.js";

/** Text from a record, on one line. Inline code stands between backticks. */
export interface Quote {
  line: number;
  text: string;
}

/**
 * What a sentence's section is for. `aside` covers alternatives, references and changelogs,
 * which name code without governing it.
 */
export type Role = "preamble" | "status" | "context" | "decision" | "rationale" | "body" | "aside";

/** A path or file name in a record's text or links. */
export interface NamedPath {
  path: string;
  /** Taken from a URL, which may lead to another repository or to an old commit. */
  remote: boolean;
}

export interface Sentence extends Quote {
  role: Role;
  paths: NamedPath[];
}

export interface Scope {
  paths: string[];
  symbols: string[];
  /** Paths or symbols. */
  exclude: string[];
}

/** How one record names another: a link, a number or a slug. */
export interface Reference {
  target: string;
  line: number;
}

export interface DecisionRecord {
  /** Its identity: the file, and `#ID` when the file holds several decisions. */
  path: string;
  file: string;
  /** The file's name without its ending, or the entry's own id. */
  id: string;
  source: "record" | "guardian" | "knowledge";
  number?: number;
  title: string;
  /** The title's line. */
  line: number;
  status: DecisionStatus;
  date?: string;
  decision: string;
  rationale?: string;
  type?: string;
  confidence?: number;
  tags: string[];
  /** `@login` and `@org/team`. */
  owners: string[];
  severity: Severity;
  scope: Scope;
  /** It scores and labels however wide its scope is. */
  always: boolean;
  constraints: Constraint[];
  /** Decision Guardian's `Rules` as JSON, or the path of a file that holds them. Its scope then applies only when they match. */
  rules?: string;
  supersedes: Reference[];
  supersededBy: Reference[];
  /** The path of the record that now stands in its place. */
  successor?: string;
  sentences: Sentence[];
}

/** Something wrong with the records, for their maintainers. */
export interface Problem {
  code: string;
  file: string;
  line?: number;
  /** Plain text. Names from the repository stand between backticks. */
  message: string;
}

export const NO_RECORDS =
  "No decision records were found. Add them as Markdown files in `docs/adr/`, or name their folder under `decisions.paths` in the configuration.";

export function isInForce(status: DecisionStatus): boolean {
  return status === "accepted" || status === "unknown";
}

/** A record that declares nothing beyond `known`. */
export function newRecord(
  known: Pick<DecisionRecord, "path" | "file" | "id" | "source" | "title"> & Partial<DecisionRecord>,
): DecisionRecord {
  return {
    line: 1,
    status: "unknown",
    decision: known.title,
    tags: [],
    owners: [],
    severity: "info",
    scope: { paths: [], symbols: [], exclude: [] },
    always: false,
    constraints: [],
    supersedes: [],
    supersededBy: [],
    sentences: [],
    ...known,
  };
}
