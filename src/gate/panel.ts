import type { Approvers } from "../model/verdict.js";
import { nameKey } from "./reviews.js";

/** What GitHub said about people. Maps are keyed by `nameKey`; a missing key means that nothing is known. */
export interface People {
  author: string;
  /** Those who had an agent write the pull request, and so stand in its author's place. */
  requesters: readonly string[];
  /** Those whose approval holds for the head, and whose write access GitHub has confirmed. */
  approvers: readonly string[];
  /** Whether a login is a person with write access. */
  access: ReadonlyMap<string, boolean>;
  /** Whether `access` is proven to hold everyone with write access. */
  accessComplete: boolean;
  /** The workflow's word that one person has write access. */
  soleMaintainer: boolean;
  /** Members, or `hidden` when the token may not see the team. */
  teams: ReadonlyMap<string, readonly string[] | "hidden">;
}

/** The people behind one tier. */
export interface Panel {
  approvers: Approvers;
  /** How many could approve. Infinite when that is not known, so that doubt never lowers the count. */
  size: number;
  includes(login: string): boolean;
  notes: string[];
}

export const isTeam = (name: string): boolean => name.includes("/");

/** CODEOWNERS allows addresses, which the API cannot turn into accounts. */
export const isAddress = (name: string): boolean => name.includes("@");

/** The first tier that holds someone besides the author, or else everyone with write access. */
export function choosePanel(tiers: readonly Approvers[], people: People, configured: ReadonlySet<string>): Panel {
  const notes: string[] = [];
  for (const tier of tiers) {
    const panel = panelOf(tier, people, configured);
    for (const note of panel.notes) notes.push(note);
    if (panel.size > 0) return { ...panel, notes };
  }
  return { ...writers(people), notes };
}

export function panelOf(tier: Approvers, people: People, configured: ReadonlySet<string>): Panel {
  if (tier.unread)
    return { approvers: tier, size: Number.POSITIVE_INFINITY, includes: () => false, notes: [tier.unread] };
  const hidden = tier.names.filter((name) => people.teams.get(nameKey(name)) === "hidden");
  if (tier.source === "code-owners" && hidden.length > 0 && !hidden.some((team) => configured.has(nameKey(team)))) {
    const note = `${cannotRead(hidden)} Until then, anyone with write access may approve for its code owners.`;
    return { approvers: tier, size: 0, includes: () => false, notes: [note] };
  }
  const members = new Map(tier.names.map((name) => [name, eligibleMembers(name, people)]));
  const known = new Set([...members.values()].flatMap((logins) => logins ?? []));
  const names = tier.names.filter((name) => members.get(name)?.length !== 0);
  const withoutAccess = tier.names.filter((name) => people.access.get(nameKey(name)) === false);
  const addresses = tier.names.filter(isAddress);
  return {
    approvers: { ...tier, names },
    size: [...members.values()].includes(undefined) ? Number.POSITIVE_INFINITY : known.size,
    includes: (login) => known.has(nameKey(login)),
    notes: [
      hidden.length > 0 && cannotRead(hidden),
      withoutAccess.length > 0 && `Left out, as only a person with write access can approve: ${quoted(withoutAccess)}.`,
      addresses.length > 0 && `Left out, as an address cannot be matched to an account: ${quoted(addresses)}.`,
    ].filter((note) => note !== false),
  };
}

/** Undefined for a team whose members are not known. */
function eligibleMembers(name: string, people: People): string[] | undefined {
  if (isAddress(name)) return [];
  const logins = isTeam(name) ? people.teams.get(nameKey(name)) : [name];
  if (logins === undefined || logins === "hidden") return undefined;
  return logins.map(nameKey).filter((key) => !isAuthor(key, people) && people.access.get(key) !== false);
}

export function isAuthor(login: string, { author, requesters }: People): boolean {
  return [author, ...requesters].some((name) => nameKey(name) === nameKey(login));
}

/** Those known to have write access. */
export function knownWriters(people: People): { authors: number; others: number } {
  const writers = [...people.access].filter(([, writes]) => writes);
  const authors = writers.filter(([key]) => isAuthor(key, people)).length;
  return { authors, others: writers.length - authors };
}

function writers(people: People): Panel {
  return {
    approvers: { source: "write-access", names: [], files: [] },
    size: otherWriters(people),
    includes: (login) => people.access.get(nameKey(login)) === true && !isAuthor(login, people),
    notes: [],
  };
}

function otherWriters(people: People): number {
  const { authors, others } = knownWriters(people);
  // A second writer in plain sight outweighs the workflow's word.
  if (people.soleMaintainer && authors + others <= 1) return 1 - authors;
  // Every repository has a writer, so a list with none is a list that the token could not see.
  return people.accessComplete && authors + others > 0 ? others : Number.POSITIVE_INFINITY;
}

function cannotRead(teams: readonly string[]): string {
  return (
    `The token cannot read the members of ${quoted(teams)}. ` +
    "Check the name, and set `team-token` to a token with the organisation permission Members: read."
  );
}

const NAMES_SHOWN = 10;

export function quoted(names: readonly string[]): string {
  const shown = names.slice(0, NAMES_SHOWN).map((name) => `\`${name}\``);
  return shown.join(", ") + (names.length > NAMES_SHOWN ? ` and ${names.length - NAMES_SHOWN} more` : "");
}
