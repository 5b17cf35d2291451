import { groupBy } from "../../../model/collections.js";
import { listNames } from "../../../model/text.js";
import { formerPlaceOf, type Review } from "../drafts.js";
import type { ContractDraft } from "../rules.js";
import { breaks, mayBreak, removal } from "./breaks.js";
import type { Declaration, Member } from "./protobuf-reader.js";
import type { Sides } from "./sides.js";

type Contract = Sides<Declaration>;

const MEMBER_NOUNS = { message: "field", enum: "value", service: "method" };

export function compareProtobuf(sides: Contract): Review {
  const review: Review = { drafts: [], additions: [] };
  const removed: Declaration[] = [];
  for (const old of sides.old.filter((declaration) => sides.isChanged(declaration))) {
    const now = sides.successorOf(old);
    if (now?.kind !== old.kind) {
      removed.push(old);
      continue;
    }
    const added = now.members.filter((member) => !counterpartIn(old, member, now));
    review.drafts.push(...old.members.flatMap((member) => compareMember(member, old, now, sides)));
    review.drafts.push(...added.flatMap((member) => judgeAdded(member, old)));
    review.additions.push(...added.map((member) => ({ ...member, name: `${now.name}.${member.name}` })));
  }
  review.drafts.push(...judgeRemoved(removed, sides));
  review.additions.push(...sides.now.filter(({ id }) => !sides.had(id)));
  return review;
}

/** By its name, or else by its number, unless another of its own side's members has taken that. */
function counterpartIn({ members }: Declaration, { name, number }: Member, own: Declaration): Member | undefined {
  const isRenamed = (member: Member): boolean =>
    number !== undefined && member.number === number && !own.members.some((other) => other.name === member.name);
  return members.find((member) => member.name === name) ?? members.find(isRenamed);
}

function isReserved({ reserved }: Declaration, { number = Number.NaN }: Member): boolean {
  return reserved.some(
    (range) => typeof range !== "string" && number >= Number(range[0]) && number <= Number(range[1]),
  );
}

function compareMember(old: Member, owner: Declaration, successor: Declaration, sides: Contract): ContractDraft[] {
  const about = `${owner.id}.${old.name}`;
  const label = `\`${owner.name}.${old.name}\``;
  const now = counterpartIn(successor, old, owner);
  if (!now) return [removedMember(old, owner, successor)];
  if (now.number !== old.number) {
    const message = `Renumbers ${label} from ${old.number} to ${now.number}, so existing clients and stored messages misread it.`;
    return [breaks(about, message, now, "Keep its number.")];
  }
  const [oldType, newType] = [typeOf(old, owner, (id) => sides.had(id)), typeOf(now, successor, (id) => sides.has(id))];
  if (!isSameType(oldType, newType)) {
    const message = `Changes the type of ${label} from \`${old.type.join(" ")}\` to \`${now.type.join(" ")}\`.`;
    return [breaks(about, message, now, `Add a new ${MEMBER_NOUNS[owner.kind]}, and deprecate this one.`)];
  }
  if (now.required !== old.required) {
    return [
      breaks(about, `Makes ${label} ${now.required ? "required" : "optional, which existing readers require"}.`, now),
    ];
  }
  if (now.name !== old.name || now.jsonName !== old.jsonName) {
    const newName = now.name === old.name ? now.jsonName : now.name;
    return [mayBreak(about, `Renames ${label} to \`${newName}\`. Generated code and JSON clients may break.`, now)];
  }
  const sharedWith = (member: Member, { members }: Declaration): string =>
    members
      .filter((other) => member.oneof && other.oneof === member.oneof && other !== member)
      .filter((other) => counterpartIn(owner, other, successor) && counterpartIn(successor, other, owner))
      .map(({ number }) => number)
      .sort()
      .join();
  if (now.oneof === old.oneof || sharedWith(old, owner) === sharedWith(now, successor)) return [];
  const move = now.oneof ? `into the oneof \`${now.oneof}\`` : `out of the oneof \`${old.oneof}\``;
  return [breaks(about, `Moves ${label} ${move}, so one side drops a field that the other sets.`, now)];
}

function removedMember(old: Member, owner: Declaration, successor: Declaration): ContractDraft {
  const about = `${owner.id}.${old.name}`;
  const what = `the ${MEMBER_NOUNS[owner.kind]} \`${owner.name}.${old.name}\``;
  if (isReserved(successor, old) && !old.required) {
    return { rule: "retired", about, message: `Removes ${what}, and reserves its number.`, ...formerPlaceOf(old) };
  }
  const draft = removal(about, what, old, old.deprecated || owner.deprecated);
  return old.number === undefined ? draft : { ...draft, remedy: `Keep it, or add \`reserved ${old.number};\`.` };
}

function judgeAdded(member: Member, owner: Declaration): ContractDraft[] {
  const [about, label] = [`${owner.id}.${member.name}`, `\`${owner.name}.${member.name}\``];
  if (member.required) return [breaks(about, `Adds the required field ${label}.`, member, "Make it optional.")];
  if (!isReserved(owner, member)) return [];
  return [
    breaks(about, `Gives ${label} the number ${member.number}, which was reserved.`, member, "Take an unused number."),
  ];
}

/** One finding for each file. What only retired members used is retired with them. */
function judgeRemoved(removed: readonly Declaration[], sides: Contract): ContractDraft[] {
  if (removed.length === 0) return [];
  const ids = new Set(removed.map(({ id }) => id));
  const uses = sides.old.flatMap((owner) =>
    owner.members.flatMap((member) =>
      typeOf(member, owner, (id) => sides.had(id)).map(([id]) => ({ id, owner, member })),
    ),
  );
  const usesOf = groupBy(uses, ({ id }) => id);
  const retired = new Set(removed.filter(({ deprecated }) => deprecated).map(({ id }) => id));
  const isRetiredUse = ({ owner, member }: (typeof uses)[number]): boolean => {
    const successor = sides.successorOf(owner);
    if (retired.has(owner.id) || retired.has(owner.scope)) return true;
    return member.deprecated || (successor !== undefined && isReserved(successor, member));
  };
  for (let known = -1; known < retired.size; ) {
    known = retired.size;
    for (const id of ids) if (usesOf.get(id)?.every(isRetiredUse)) retired.add(id);
  }
  const worthSaying = removed.filter(
    ({ id, scope, deprecated }) => !ids.has(scope) && (deprecated || !retired.has(id)),
  );
  return [...groupBy(worthSaying, ({ file, deprecated }) => `${deprecated} ${file}`).values()].map((group) => {
    const first = group[0] as Declaration;
    const what =
      group.length > 1
        ? `${listNames(group.map(({ name }) => name))} from the protobuf schema`
        : `the ${first.kind} \`${first.name}\``;
    return removal(first.id, what, first, first.deprecated);
  });
}

/** For each word, the full names that it may stand for: one, unless it is a scalar or comes from outside. */
function typeOf({ type }: Member, owner: Declaration, isDeclared: (id: string) => boolean): string[][] {
  const scopes = owner.id.split(".");
  return type.map((word) => {
    if (word.startsWith(".")) return [word.slice(1)];
    const candidates = [...scopes.map((_, up) => [...scopes.slice(0, scopes.length - up), word].join(".")), word];
    const declared = candidates.find(isDeclared);
    return declared ? [declared] : candidates;
  });
}

function isSameType(old: string[][], now: string[][]): boolean {
  return old.length === now.length && old.every((names, at) => names.some((name) => now[at]?.includes(name)));
}
