import { sortedUnique } from "../model/collections.js";
import { counted } from "../model/text.js";
import type { Verdict } from "../model/verdict.js";
import { choosePanel, isAuthor, knownWriters, type Panel, type People, panelOf, quoted } from "./panel.js";
import type { Requirement } from "./tiers.js";

/** Whether the change has the approvals that it needs, and whose are missing. */
export function decide(requirement: Requirement, people: People): Verdict {
  const panel = choosePanel(requirement.tiers, people, requirement.configured);
  // With nobody else to ask, an agent's work is better read by the person who asked for it than by no one.
  if (panel.size === 0 && people.requesters.length > 0) return decide(requirement, { ...people, requesters: [] });
  const approvedBy = sortedUnique(people.approvers.filter(panel.includes));
  const needed = Math.min(requirement.count, panel.size);
  const missing = Math.max(0, needed - approvedBy.length);
  const adrReview = pendingAdrReview(requirement, people, panel);
  const notes = [
    ...(requirement.count > 0 ? panel.notes : []),
    ...(needed < requirement.count ? [loweredCount(requirement.count, needed)] : []),
    ...(missing > 0 ? [...uncountedApprovals(panel, people), ...fewWritersSeen(needed, panel, people)] : []),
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
function uncountedApprovals(panel: Panel, people: People): string[] {
  const uncounted = people.approvers.filter((login) => !panel.includes(login));
  const requesters = uncounted.filter((login) => isAuthor(login, people));
  const outsiders = uncounted.filter((login) => !isAuthor(login, people));
  return [
    requesters.length > 0 && `Asked Copilot for this change, and so cannot approve it: ${quoted(requesters)}.`,
    outsiders.length > 0 && `Approved, but not among those whose approval counts here: ${quoted(outsiders)}.`,
  ].filter((note) => note !== false);
}

/** Says what to set when the gate may be waiting for people who do not exist. */
function fewWritersSeen(needed: number, panel: Panel, people: People): string[] {
  const { authors, others } = knownWriters(people);
  const unproven = panel.approvers.source === "write-access" && panel.size === Number.POSITIVE_INFINITY;
  if (!unproven || others >= needed || authors + others === 0) return [];
  const seen = `The token sees ${counted(authors + others, "person", "people")} with write access`;
  const remedy =
    authors + others === 1
      ? "If there is no other, set the action's input `sole-maintainer: true`."
      : "If there is no other, set `team-token` or lower the level's `count`.";
  return [`${seen}, but an organisation can hide its members. ${remedy}`];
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
  if (people.approvers.some((login) => panels.some((panel) => panel.includes(login)))) return undefined;
  const alreadyNamed = count > 0 && levelPanel.approvers.source === "decision-owners";
  if (owners.size === 0 || alreadyNamed) return { notes: [] };
  return { notes: [`The decisions wait for one of their owners: ${quoted(owners.approvers.names)}.`, ...owners.notes] };
}
