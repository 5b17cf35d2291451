import type { UseSearch } from "../../graph/search/use-search.js";
import type { Reference } from "../../languages/facts.js";
import type { Entity } from "../../source/entity.js";
import type { SourceFile } from "../../source/source-file.js";
import type { SymbolChange } from "../symbols/symbol-diff.js";
import { type BreakList, headerOf, isEditedTest, rulesFor } from "./break-list.js";
import { hasOneMeaning } from "./written/one-meaning.js";

/** Finds the uses that a symbol's new modifiers forbid, such as constructing a class that is now abstract. */
export function findForbiddenUses(breaks: BreakList, blame: SymbolChange): void {
  const { before, after, change } = blame;
  if (change !== "modified" || !before || !after) return;
  const { comparison } = breaks;
  for (const { news, header, use } of rulesFor(after.file).restrictions ?? []) {
    if (!header.test(headerOf(after)) || header.test(headerOf(before))) continue;
    const search = comparison.head.searchFor(after.file);
    for (const { file, reference, target } of search.usesOf(after, "all").uses) {
      use.lastIndex = reference.offset;
      if (target.entity !== after || isEditedTest(comparison, file) || !use.test(file.source.text)) continue;
      if (!after.isType && isRelated(search, file.symbolAt(reference.offset), after)) continue;
      if (!hasOneMeaning(search, file, reference.target) || mayBeAnsweredOtherwise(search, file, reference, after))
        continue;
      breaks.addReference({ reason: `\`${after.qualifiedName}\` ${news}`, blame }, file, reference);
    }
  }
}

/** Whether the user's type and the member's share an ancestor. */
function isRelated({ resolver: { hierarchy } }: UseSearch, user: Entity, member: Entity): boolean {
  const [own, owner] = [user.isType ? user : hierarchy.ownerOf(user), hierarchy.ownerOf(member)];
  return Boolean(own && owner && [...hierarchy.ancestorsOf(own)].some((it) => hierarchy.ancestorsOf(owner).has(it)));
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
