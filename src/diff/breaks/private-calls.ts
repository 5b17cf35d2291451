import type { SymbolChange } from "../symbols/symbol-diff.js";
import { type BreakList, isEditedTest, rulesFor } from "./break-list.js";

// Enough of the text before a name to hold the end of its receiver.
const RECEIVER_LENGTH = 20;

/** Finds the calls from outside of a method that is now private, where only the form of a call decides. */
export function findPrivateCalls(breaks: BreakList, change: SymbolChange): void {
  const { before, after } = change;
  const outsideReceiver = after && rulesFor(after.file).outsideReceiver;
  if (!before || !outsideReceiver || before.definition.internal || !after.definition.internal) return;
  // A type that answers for any name also answers for a private one.
  if (after.definition.constructs || after.parent?.definition.open) return;
  const { comparison } = breaks;
  const search = comparison.head.searchFor(after.file);
  const cause = { reason: `\`${after.qualifiedName}\` is now private`, blame: change };
  for (const { file, reference, target } of search.usesOf(after, "all").uses) {
    const ahead = file.source.text.slice(Math.max(0, reference.offset - RECEIVER_LENGTH), reference.offset);
    const isOnlyTarget = target.entity === after && search.resolve(file, reference).targets.length === 1;
    if (isOnlyTarget && outsideReceiver.test(ahead) && !isEditedTest(comparison, file))
      breaks.addReference(cause, file, reference);
  }
}
