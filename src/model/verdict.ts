/** Who may approve, and why them. */
export interface Approvers {
  source: "configuration" | "finding-owners" | "decision-owners" | "code-owners" | "write-access";
  /** Logins and `org/team` names, without `@`. Empty for `write-access`. */
  names: string[];
  /** For `code-owners`, the files that they own. */
  files: string[];
}

/** What the gate decided for one commit. */
export interface Verdict {
  /** `not-required`: the level asks for no approval, or nobody but the author could give it. */
  state: "not-required" | "waiting" | "approved";
  /** How many more approvals are needed. */
  missing: number;
  approvers: Approvers;
  approvedBy: string[];
  /** Whether the decisions still wait for their review. */
  adrReviewPending: boolean;
  /** Plain text. Names stand between backticks. */
  notes: string[];
}
