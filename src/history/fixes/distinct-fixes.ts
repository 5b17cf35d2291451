import { compareText } from "../../model/collections.js";
import type { PastIssue } from "../../model/report.js";
import type { PastChange } from "../log/change-log.js";

/** One entry for each pull request, issue or merged branch, and for a commit with its cherry-picks. Newest first. */
export function distinctFixes(changes: Iterable<PastChange>): PastIssue[] {
  const seen = new Set<string>();
  const committedAt = new Map<string, number>();
  const fixes: PastIssue[] = [];
  for (const { fix, landing } of [...changes].sort(newestFirst)) {
    if (!fix) continue;
    const { commit, mergedBy } = landing;
    const names = [fix.reference, mergedBy?.commit.id, commit.parents[1]];
    const keys = names.flatMap((name) => (name ? `${fix.type} ${name}` : []));
    const original = `${commit.authorTime} ${fix.summary}`;
    const isCopy = (committedAt.get(original) ?? commit.time) !== commit.time;
    if (!isCopy && !keys.some((key) => seen.has(key))) fixes.push(fix);
    committedAt.set(original, commit.time);
    for (const key of keys) seen.add(key);
  }
  return fixes;
}

function newestFirst({ landing: { commit: a } }: PastChange, { landing: { commit: b } }: PastChange): number {
  return b.time - a.time || b.authorTime - a.authorTime || compareText(a.id, b.id);
}
