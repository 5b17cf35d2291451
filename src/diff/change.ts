import type { Policy } from "../config/policy.js";
import type { Repository } from "../git/repository.js";
import type { Snapshot } from "../git/snapshot.js";
import type { ChangedFile } from "../model/report.js";

export type CommitSnapshot = Snapshot & { commit: string };

/** A pull request, or anything like one, before any source is read. */
export interface Change {
  repository: Repository;
  /** The tip of the base branch, which supplies the settings and the decisions. */
  base: CommitSnapshot;
  /** In a stack, `base` is the stack's base, and this is the tip of the branch that the change merges into. */
  below?: CommitSnapshot | undefined;
  mergeBase: CommitSnapshot;
  mergeBaseDate: string;
  head: Snapshot;
  files: ChangedFile[];
  policy: Policy;
}
