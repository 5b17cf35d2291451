import type { Finding } from "../../model/finding.js";
import { qualifiedName } from "../../model/symbol.js";
import { quoted } from "../panel.js";
import { type Difference, isAsApproved, levelRose } from "./difference.js";

/** The reviews of one commit that is no longer the head. */
export interface EarlierReview {
  commit: string | null;
  approvers: string[];
  /** Those whose review was dismissed. */
  dismissed: string[];
  /** Undefined when the commit could not be compared. */
  difference: Difference | undefined;
  /** Whether the approvals still count. */
  kept: boolean;
}

const FINDINGS_SHOWN = 3;
const COMMIT_DIGITS = 7;

/** Tells earlier reviewers whether their approval stands, and otherwise what to look at again. */
export function notesOn({ commit, approvers, dismissed, difference, kept }: EarlierReview): string[] {
  const id = commit === null ? "a commit that GitHub no longer has" : `\`${commit.slice(0, COMMIT_DIGITS)}\``;
  if (kept) return [`${quoted(approvers)} approved ${id}, and the change is still the same.`];
  if (approvers.length === 0) {
    const details = difference ? describe(difference) : [];
    return details.length > 0 ? [`${quoted(dismissed)} last reviewed ${id}.`, ...details] : [];
  }
  const lapsed = `Approved an earlier commit, which no longer counts: ${quoted(approvers)} at ${id}.`;
  if (!difference) return [lapsed, "It could not be compared with this one."];
  if (!isAsApproved(difference)) return [lapsed, ...describe(difference)];
  return [lapsed, "The change is still the same, so `approvals.keepAcrossRebase` would have kept the approval."];
}

function describe(difference: Difference): string[] {
  const { files, symbols, newFindings, goneFindings, levels } = difference;
  const otherFiles = files.filter((path) => !symbols.some(({ file }) => file === path));
  const edited = [...symbols.map(qualifiedName), ...otherFiles];
  return [
    ...(edited.length > 0 ? [`Different since then: ${quoted(edited)}.`] : []),
    ...(levelRose(difference) ? [`The level rose from ${levels.before} to ${levels.now}.`] : []),
    ...listFindings("New since then", newFindings),
    ...listFindings("No longer found", goneFindings),
  ];
}

/** By title and place. A new finding's own words are in the comment already. */
function listFindings(heading: string, findings: readonly Finding[]): string[] {
  if (findings.length === 0) return [];
  const items = [...new Set(findings.map(({ title, file }) => `${title} (\`${file}\`)`))];
  const rest = items.length > FINDINGS_SHOWN ? ` and ${items.length - FINDINGS_SHOWN} more` : "";
  return [`${heading}: ${items.slice(0, FINDINGS_SHOWN).join(", ")}${rest}.`];
}
