import { type Commit, type FileEdit, readFileEdits, readFirstParentsSaying } from "../../git/log/commits.js";
import type { Git } from "../../git/process/git.js";
import { isoDate } from "../../git/repository.js";
import { remember } from "../../model/collections.js";
import { wordingOf } from "../fixes/fix-wording.js";
import { parseMessage } from "./message.js";

export interface Revert {
  commit: string;
  parent: string;
  /** ISO 8601. */
  date: string;
  title: string;
  /** The first paragraph that its author wrote under the title. Empty when there is none. */
  reason: string;
  /** The commits that its message says it reverts, as written. */
  targets: string[];
  edits: readonly FileEdit[];
}

// Lets git pass over most commits. The title then decides.
const MAY_REVERT = "revert|roll(ed)?.?back|back(ed)?.?out";

const NAMES_ITS_COMMIT = /^This reverts commit /;
const TARGET = /(?<=This reverts commit )[\da-f]{7,}/g;

// What git and forges write, which gives no reason.
const BOILERPLATE =
  /^(?:\* )?(?:This reverts commit \w+(?:, reversing\s+changes made to \w+)?\.?|Reverts? (?:".*|\S*#\d+)|[\w-]+-(?:by|id): .*|-{3,})/gim;

// A replay asks about the same commits again and again.
const editsByRepository = new WeakMap<Git, Map<string, readonly FileEdit[]>>();

/**
 * The reverts that landed on the line of `tip`, newest first. What an author took back inside a pull request
 * never landed, and is left out.
 */
export async function readReverts(git: Git, tip: string): Promise<Revert[]> {
  return withEdits(git, await findReverts(git, tip));
}

/** The same from the commits alone, which reads no tree. */
export async function findReverts(git: Git, tip: string): Promise<Omit<Revert, "edits">[]> {
  const commits = await readFirstParentsSaying(git, tip, MAY_REVERT);
  return commits.flatMap(({ id, parents: [parent], time, message }) => {
    const { title, body } = parseMessage(message);
    const wording = wordingOf(title);
    const isRevert = wording === "revert" || (wording !== "other" && NAMES_ITS_COMMIT.test(body));
    if (!parent || !isRevert) return [];
    const targets = body.match(TARGET) ?? [];
    return [{ commit: id, parent, date: isoDate(time), title, reason: reasonIn(body), targets }];
  });
}

/** Adds what each revert did to the files. */
export async function withEdits(git: Git, reverts: readonly Omit<Revert, "edits">[]): Promise<Revert[]> {
  const known = remember(editsByRepository, git, () => new Map<string, readonly FileEdit[]>());
  const unread = reverts.filter(({ commit }) => !known.has(commit));
  const edits = await readFileEdits(git, unread);
  for (const [position, { commit }] of unread.entries()) known.set(commit, edits[position] ?? []);
  return reverts.map((revert) => ({ ...revert, edits: known.get(revert.commit) ?? [] }));
}

/** By its id, or by its title in quotes, which is all that a squashed or merged revert keeps. */
export function takesBack(revert: Revert, { id, parents, time, message }: Commit): boolean {
  const ids = [id, ...parents.slice(1)];
  if (revert.targets.some((target) => ids.some((own) => own.startsWith(target)))) return true;
  const title = parseMessage(message).title.replace(/ \(#\d+\)$/, "");
  const isQuoted = revert.title.includes(`"${title}"`) || revert.title.includes(`"${title} (#`);
  return title !== "" && isQuoted && revert.date > isoDate(time);
}

function reasonIn(body: string): string {
  const [paragraph = ""] = body
    .replace(BOILERPLATE, "")
    .trim()
    .split(/\n\s*\n/, 1);
  return paragraph.replace(/\s+/g, " ");
}
