import type { SourceFile } from "../../source/source-file.js";
import type { Comparison, SymbolPair } from "../comparison.js";
import { editedExportLists } from "../imports/export-lists.js";
import { editedEffectImports } from "../imports/import-effects.js";
import { editedImportForms } from "../imports/import-forms.js";
import { switchesLibrary } from "../imports/switched-wildcards.js";
import { leftBehind } from "../symbols/followed-renames.js";
import type { SymbolChange } from "../symbols/symbol-diff.js";
import { goesByName } from "./found-by-name.js";
import { placeTest } from "./found-by-place.js";
import { reorderedSymbols } from "./order.js";
import { reorderedRoutes, shiftedMembers } from "./positions.js";
import { stillNamedInText } from "./standing-names.js";
import { editedFiles, modulesOf } from "./structure.js";
import { testsOfLostNames } from "./tested-names.js";

const RULES = [
  reorderedSymbols,
  reorderedRoutes,
  shiftedMembers,
  editedEffectImports,
  editedImportForms,
  editedExportLists,
  testsOfLostNames,
  switchedUnseen,
];

/**
 * Marks as modified what reads the same, but may do something else because of its place, name, imports or exports.
 * @param breaking These stay as they are, since the callers that they break say more.
 */
export async function withOtherMeanings(
  comparison: Comparison,
  breaking: ReadonlySet<SymbolChange | undefined>,
  unreadSource: () => Promise<readonly SourceFile[]>,
): Promise<Comparison> {
  const relocated = comparison.changes.flatMap((found) => {
    const { change, before, after } = found;
    if (!before || !after || (change !== "renamed" && change !== "moved") || breaking.has(found) || before.isTest)
      return [];
    return leftBehind(comparison, before, after) ? [] : [{ before, after }];
  });
  const goesByPlace = placeTest(comparison);
  // A member goes where its type goes.
  const isUnproved = (pair: SymbolPair): boolean =>
    isRenamed(comparison, pair)
      ? goesByName(comparison, pair) || goesByPlace(pair)
      : !pair.before.parent?.parent && goesByPlace(pair);
  const unproved = new Set(relocated.filter(isUnproved));
  const renamed = relocated.filter((pair) => !unproved.has(pair) && pair.before.name !== pair.after.name);
  const stillNamed = await stillNamedInText(comparison, renamed, unreadSource);
  const others = RULES.flatMap((rule) => rule(comparison)).filter(
    ({ before }) => !breaking.has(comparison.changeOf(before)),
  );
  return comparison.withModified([...unproved, ...stillNamed, ...others]);
}

/** It has another name, or belongs to another type. A constructor only follows its class. */
function isRenamed(comparison: Comparison, { before, after }: SymbolPair): boolean {
  const owner = before.parent?.parent && before.parent.kind !== "extension" ? before.parent : undefined;
  const keepsOwner =
    !owner || comparison.successorOf(owner) === after.parent || before.qualifiedName === after.qualifiedName;
  return (before.name !== after.name || !keepsOwner) && !before.definition.constructs;
}

/** Another library may bring other extension methods or macros, which no name in the file shows. */
function switchedUnseen(comparison: Comparison): SymbolPair[] {
  const modified = new Set(
    comparison.changes.flatMap(({ change, after }) => (change === "modified" ? [after?.file] : [])),
  );
  return editedFiles(comparison)
    .filter(({ before, after }) => !modified.has(after) && switchesLibrary(comparison, before, after))
    .map(modulesOf);
}
