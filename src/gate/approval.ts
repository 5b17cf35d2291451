import { sortedUnique } from "../model/collections.js";
import { counted } from "../model/text.js";
import type { Approvers, Shortfall, Verdict } from "../model/verdict.js";
import { choosePanel, isAuthor, knownWriters, type Panel, type People, panelOf, quoted } from "./panel.js";
import { nameKey } from "./reviews.js";
import type { Requirement } from "./tiers.js";

/** How one part of the change stands with its panel. */
interface Tally {
  panel: Panel;
  needed: number;
  given: number;
}

/** Whether the change has the approvals that it needs, and whose are missing. */
export function decide(requirement: Requirement, people: People): Verdict {
  const { count, parts, configured } = requirement;
  const panels = parts.map((tiers) => choosePanel(tiers, people, configured));
  // With nobody else to ask, an agent's work is better read by the person who asked for it than by no one.
  const hasNobody = panels.some(({ size }) => size === 0);
  if (hasNobody && people.requesters.length > 0) return decide(requirement, { ...people, requesters: [] });

  const approvers = sortedUnique(people.approvers);
  const approvedBy = approvers.filter((login) => panels.some((panel) => panel.includes(login)));
  const tallies = panels.map((panel): Tally => {
    return { panel, needed: Math.min(count, panel.size), given: approvers.filter(panel.includes).length };
  });
  const required = tallies.filter(({ needed }) => needed > 0);
  const shortfalls = shortfallsOf(required);
  const adrReview = pendingAdrReview(requirement, people, panels, shortfalls);
  const uncounted = shortfalls.length > 0 ? approvers.filter((login) => !approvedBy.includes(login)) : [];
  const notes = [
    ...(count > 0 ? tallies.flatMap((tally) => notesOn(tally, count, people)) : []),
    ...whyUncounted(uncounted, people),
    ...(adrReview?.notes ?? []),
  ];
  const spare = Math.min(approvedBy.length, ...required.map(({ given, needed }) => given - needed));
  return {
    state: required.length === 0 ? "not-required" : shortfalls.length > 0 ? "waiting" : "approved",
    shortfalls,
    approvedBy,
    quorum: approvedBy.length - spare,
    adrReviewPending: adrReview !== undefined,
    notes: [...new Set(notes)],
  };
}

/** One that is made up along with another is left out, so that nobody seems to be asked twice. */
function shortfallsOf(tallies: readonly Tally[]): Shortfall[] {
  const covers = (one: Shortfall, other: Shortfall) =>
    one.missing >= other.missing && isAmong(one.approvers, other.approvers);
  let kept: Shortfall[] = [];
  for (const { panel, needed, given } of tallies) {
    const shortfall = { approvers: panel.approvers, missing: needed - given };
    if (shortfall.missing <= 0 || kept.some((other) => covers(other, shortfall))) continue;
    kept = [...kept.filter((other) => !covers(shortfall, other)), shortfall];
  }
  return kept;
}

/** Whether everyone in `some` is sure to be in `all`. */
function isAmong(some: Approvers, all: Approvers): boolean {
  if (all.source === "write-access" || (some.unread && all.unread)) return true;
  const keys = new Set(all.names.map(nameKey));
  return some.names.length > 0 && some.names.every((name) => keys.has(nameKey(name)));
}

function notesOn({ panel, needed, given }: Tally, count: number, people: People): string[] {
  return [
    ...panel.notes,
    ...(needed < count ? [loweredCount(count, needed)] : []),
    ...(given < needed ? fewWritersSeen(needed, panel, people) : []),
  ];
}

function loweredCount(count: number, needed: number): string {
  return needed === 0
    ? "The author is the only person with write access, so the gate asks for no approval."
    : `The configuration asks for ${count} approvals, but only ${counted(needed, "person", "people")} can give one.`;
}

/** Says why an approval that a reader can see on the page did not open the gate. */
function whyUncounted(uncounted: readonly string[], people: People): string[] {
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
  { adrReview, configured }: Requirement,
  people: People,
  levelPanels: readonly Panel[],
  shortfalls: readonly Shortfall[],
): { notes: string[] } | undefined {
  if (!adrReview) return undefined;
  const owners = panelOf(adrReview.owners, people, configured);
  const panels = owners.size > 0 ? [owners] : [...levelPanels, choosePanel(adrReview.highTiers, people, configured)];
  if (people.approvers.some((login) => panels.some((panel) => panel.includes(login)))) return undefined;
  const alreadyNamed = shortfalls.some(({ approvers }) => isAmong(approvers, owners.approvers));
  if (owners.size === 0 || alreadyNamed) return { notes: [] };
  return { notes: [`The decisions wait for one of their owners: ${quoted(owners.approvers.names)}.`, ...owners.notes] };
}
