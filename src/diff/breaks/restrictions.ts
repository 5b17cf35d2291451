import { NO_BASES } from "../../graph/search/type-holders.js";
import type { UseSearch } from "../../graph/search/use-search.js";
import type { Reference } from "../../languages/facts.js";
import { contains } from "../../languages/toolkit/meaning/locals.js";
import type { Entity } from "../../source/entity.js";
import type { SourceFile } from "../../source/source-file.js";
import type { SymbolChange } from "../symbols/symbol-diff.js";
import { type BreakList, headerOf, isEditedTest, rulesFor } from "./break-list.js";
import { hasOneMeaning } from "./written/one-meaning.js";

/** Finds the uses that a symbol's new modifiers forbid, such as calling a method that is now private. */
export function findForbiddenUses(breaks: BreakList, blame: SymbolChange): void {
  const { before, after, change } = blame;
  if (!before || !after) return;
  const { comparison } = breaks;
  for (const { news, header, use } of rulesFor(after.file).restrictions ?? []) {
    const isNew = header ? change === "modified" && gainsModifier(before, after, header) : turnsInternal(before, after);
    if (!isNew) continue;
    const search = comparison.head.searchFor(after.file);
    const isForbidden = header ? isFromUnrelatedType : hasOneTarget;
    for (const { file, reference, target } of search.usesOf(after, "all", NO_BASES).uses) {
      use.lastIndex = reference.offset;
      if (target.entity !== after || isEditedTest(comparison, file) || !use.test(file.source.text)) continue;
      if (isForbidden(search, file, reference, after))
        breaks.addReference({ reason: `\`${after.qualifiedName}\` ${news}`, blame }, file, reference);
    }
  }
}

function gainsModifier(before: Entity, after: Entity, header: RegExp): boolean {
  return header.test(wordsOf(after)) && !header.test(wordsOf(before));
}

function turnsInternal(before: Entity, { definition, parent }: Entity): boolean {
  if (before.definition.internal || !definition.internal) return false;
  // A type that answers for any name also answers for a private one.
  return !definition.constructs && !parent?.definition.open;
}

function hasOneTarget(search: UseSearch, file: SourceFile, reference: Reference): boolean {
  return search.resolve(file, reference).targets.length === 1;
}

/** Whether the use certainly means the symbol, and stands where a modifier shuts it out. */
function isFromUnrelatedType(search: UseSearch, file: SourceFile, reference: Reference, symbol: Entity): boolean {
  if (!symbol.isType && isInRelative(search, file, reference, symbol)) return false;
  return hasOneMeaning(search, file, reference.target) && !mayBeAnsweredOtherwise(search, file, reference, symbol);
}

/** Its header without the strings in its attributes, which may say anything. */
function wordsOf(symbol: Entity): string {
  return headerOf(symbol).replace(/"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'/gs, "");
}

/** Whether a type around the use, which may be anonymous, shares an ancestor with the member's. */
function isInRelative({ resolver }: UseSearch, file: SourceFile, { offset }: Reference, member: Entity): boolean {
  const { hierarchy } = resolver;
  const family = hierarchy.ancestorsOf(hierarchy.ownerOf(member) ?? member);
  const around = file.entities.filter(({ definition }) => definition.bases && contains(definition, offset));
  return around.some((type) => [...hierarchy.ancestorsOf(type)].some((ancestor) => family.has(ancestor)));
}

/** A subclass may offer the member, and a library's base or a catch-all method may take the call. */
function mayBeAnsweredOtherwise(
  { resolver }: UseSearch,
  file: SourceFile,
  { target }: Reference,
  member: Entity,
): boolean {
  if (target.op !== "member" || target.of.op === "module") return false;
  const receiver = resolver.read(target.of, resolver.frameOf(file));
  const below = receiver.is === "instance" ? resolver.hierarchy.membersBelow(receiver.type, target.name) : [];
  if (below.some((other) => other !== member)) return true;
  return resolver.members.of(receiver, target.name, 0, () => false).is !== "missing";
}
