import { sortedUnique } from "../model/collections.js";
import { counted } from "../model/text.js";
import type { Verdict } from "../model/verdict.js";
import { choosePanel, type Panel, type People, panelOf, quoted } from "./panel.js";
import type { Requirement } from "./tiers.js";

/** Whether the change has the approvals that it needs, and whose are missing. */
export function decide(requirement: Requirement, people: People): Verdict {
  const panel = choosePanel(requirement.tiers, people, requirement.configured);
  const approvedBy = sortedUnique(people.approvals.current.filter(panel.includes));
  const needed = Math.min(requirement.count, panel.size);
  const missing = Math.max(0, needed - approvedBy.length);
  const adrReview = pendingAdrReview(requirement, people, panel);
  const notes = [
    ...(requirement.count > 0 ? panel.notes : []),
    ...(needed < requirement.count ? [loweredCount(requirement.count, needed)] : []),
    ...(missing > 0 ? uncountedApprovals(panel, people) : []),
    ...(adrReview?.notes ?? []),
  ];
  return {
    state: needed === 0 ? "not-required" : missing > 0 ? "waiting" : "approved",
    missing,
    approvers: panel.approvers,
    approvedBy,
    adrReviewPending: adrReview !== undefined,
    notes: [...new Set(notes)],
  };
}

function loweredCount(count: number, needed: number): string {
  return needed === 0
    ? "The author is the only person with write access, so the gate asks for no approval."
    : `The configuration asks for ${count} approvals, but only ${counted(needed, "person", "people")} can give one.`;
}

/** Says why an approval that a reader can see on the page did not open the gate. */
function uncountedApprovals(panel: Panel, { approvals }: People): string[] {
  const outdated = approvals.outdated.filter(panel.includes);
  const outsiders = approvals.current.filter((login) => !panel.includes(login));
  return [
    outdated.length > 0 && `Approved an earlier commit, which no longer counts: ${quoted(outdated)}.`,
    outsiders.length > 0 && `Approved, but not among those whose approval counts here: ${quoted(outsiders)}.`,
  ].filter((note) => note !== false);
}

/** Undefined when the decisions need no review, or have had it. */
function pendingAdrReview(
  { adrReview, configured, count }: Requirement,
  people: People,
  levelPanel: Panel,
): { notes: string[] } | undefined {
  if (!adrReview) return undefined;
  const owners = panelOf(adrReview.owners, people, configured);
  const panels = owners.size > 0 ? [owners] : [levelPanel, choosePanel(adrReview.highTiers, people, configured)];
  if (people.approvals.current.some((login) => panels.some((panel) => panel.includes(login)))) return undefined;
  const alreadyNamed = count > 0 && levelPanel.approvers.source === "decision-owners";
  if (owners.size === 0 || alreadyNamed) return { notes: [] };
  return { notes: [`The decisions wait for one of their owners: ${quoted(owners.approvers.names)}.`, ...owners.notes] };
}
