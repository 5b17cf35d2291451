/** Who may approve, and why them. */
export interface Approvers {
  source: "configuration" | "finding-owners" | "decision-owners" | "code-owners" | "write-access";
  /** Logins and `org/team` names, without `@`. Empty for `write-access`. */
  names: string[];
  /** For `code-owners`, the files that they own. */
  files: string[];
  /** For `code-owners`, why CODEOWNERS was not read. Nobody can then approve in their name. */
  unread?: string;
}

/** The approvals that one set of people has yet to give. */
export interface Shortfall {
  approvers: Approvers;
  missing: number;
}

/** What the gate decided for one commit. */
export interface Verdict {
  /** `not-required`: the level asks for no approval, or nobody but the author could give it. */
  state: "not-required" | "waiting" | "approved";
  /** Every one must be made up. Empty unless it is `waiting`. */
  shortfalls: Shortfall[];
  approvedBy: string[];
  /** The approval holds while this many of `approvedBy` are left, whichever they are. */
  quorum: number;
  /** Whether the decisions still wait for their review. */
  adrReviewPending: boolean;
  /** Plain text. Names stand between backticks. */
  notes: string[];
}
