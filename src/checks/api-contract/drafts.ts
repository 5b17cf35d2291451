import type { Location } from "../../model/finding.js";
import { listNames } from "../../model/text.js";
import { Unreadable } from "../input/text.js";
import type { ContractDraft } from "./rules.js";

/** Something new in a contract. */
export interface Addition extends Location {
  name: string;
}

/** What one kind of contract makes of a change. */
export interface Review {
  drafts: ContractDraft[];
  additions: Addition[];
}

export function joinReviews(reviews: readonly Review[]): Review {
  return { drafts: reviews.flatMap(({ drafts }) => drafts), additions: reviews.flatMap(({ additions }) => additions) };
}

/** All additions share one line. */
export function draftsOf({ drafts, additions }: Review): ContractDraft[] {
  const [first] = additions;
  if (!first) return drafts;
  const message = `Adds ${listNames([...new Set(additions.map(({ name }) => name))])} to the API.`;
  return [...drafts, { rule: "added", about: "", message, file: first.file, line: first.line }];
}

export function unreadable(where: Location, error: Unreadable): ContractDraft {
  const message = `What \`${where.file}\` changes is unknown, because ${error.message}.`;
  return { rule: "unreadable", about: where.file, message, ...where, line: error.line };
}

export function placeOf({ file, line }: Location): Location {
  return line === undefined ? { file } : { file, line };
}

/** For what the head no longer has. */
export function formerPlaceOf(where: Location): Location {
  return { ...placeOf(where), at: "mergeBase" };
}

export function attempt<T>(read: () => T): T | Unreadable {
  try {
    return read();
  } catch (error) {
    if (error instanceof RangeError) return new Unreadable("it is nested too deeply");
    if (error instanceof Unreadable) return error;
    throw error;
  }
}
