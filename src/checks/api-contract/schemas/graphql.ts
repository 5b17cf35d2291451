import { groupBy, sortedUnique } from "../../../model/collections.js";
import type { Review } from "../drafts.js";
import type { ContractDraft } from "../rules.js";
import { breaks, mayBreak, removal, schemaGone } from "./breaks.js";
import type { Element } from "./graphql-reader.js";
import type { Sides } from "./sides.js";

const ROOT_TYPES = new Set(["Query", "Mutation", "Subscription"]);

/**
 * The library's own comparison needs one complete and valid schema and gives no lines. A repository often has
 * several schemas, or part of a federated one, so the declarations are compared instead.
 */
export function compareGraphql(sides: Sides<Element>): Review {
  const changed = sides.old.filter((element) => sides.isChanged(element));
  if (sides.now.length === 0) {
    const files = sortedUnique(changed.map(({ file }) => file));
    return { drafts: files.map((file) => schemaGone("GraphQL schema", file)), additions: [] };
  }
  const added = sides.now.filter(({ id, parent }) => !sides.had(id) && (!parent || sides.had(parent)));
  const gone = changed.filter((old) => (old.kind === "type" ? !sides.has(old.id) : !sides.successorOf(old)));
  const edits = changed.flatMap((old) => compareElement(old, sides.successorOf(old)));
  return {
    drafts: [...edits, ...judgeRemoved(gone, sides), ...added.filter(isRequired).map(newlyRequired)],
    additions: added.map(({ id, file, line }) => ({ name: id, file, line })),
  };
}

const isInput = ({ kind }: Element): boolean => kind === "argument" || kind === "input field";

const isRequired = (element: Element): boolean =>
  isInput(element) && element.type.endsWith("!") && element.defaultValue === undefined;

function newlyRequired(element: Element): ContractDraft {
  const message = `Requires the ${element.kind} \`${element.id}\`, which existing clients need not send.`;
  return breaks(element.id, message, element, "Make it optional, or give it a default.");
}

/** A type that goes with all the fields that led to it is no news of its own. */
function judgeRemoved(gone: readonly Element[], sides: Sides<Element>): ContractDraft[] {
  const ids = new Set(gone.map(({ id }) => id));
  const usersOf = groupBy(sides.old, ({ type }) => type.replace(/\W/g, ""));
  const isNews = ({ id, kind, parent = "" }: Element): boolean => {
    if (kind !== "type") return !ids.has(parent);
    const users = usersOf.get(id) ?? [];
    return ROOT_TYPES.has(id) || users.length === 0 || !users.every((user) => ids.has(user.id));
  };
  return gone.filter(isNews).map((old) => removal(old.id, `the ${old.kind} \`${old.id}\``, old, old.deprecated));
}

function compareElement(old: Element, now: Element | undefined): ContractDraft[] {
  if (!now) return [];
  if (isRequired(now) && !isRequired(old)) return [newlyRequired(now)];
  // With a default, an input may be left out whether or not it takes null.
  const accepted = now.defaultValue === undefined ? now.type : now.type.replace(/!$/, "");
  if (!(isInput(old) ? fits(old.type, accepted) : fits(now.type, old.type))) {
    return [breaks(old.id, `Changes the type of \`${old.id}\` from \`${old.type}\` to \`${now.type}\`.`, now)];
  }
  if (old.defaultValue === undefined || old.defaultValue === now.defaultValue) return [];
  const message = `Changes the default of \`${old.id}\`. Clients that leave it out may get other results.`;
  return [mayBreak(old.id, message, now)];
}

/** Whether every value of one type is a value of the other: they differ at most in where `wide` allows null. */
function fits(narrow: string, wide: string): boolean {
  if (narrow.endsWith("!")) return fits(narrow.slice(0, -1), wide.replace(/!$/, ""));
  const areLists = narrow.endsWith("]") && wide.endsWith("]");
  return areLists ? fits(narrow.slice(1, -1), wide.slice(1, -1)) : narrow === wide;
}
