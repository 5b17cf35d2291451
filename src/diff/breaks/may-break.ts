import type { SourceFile } from "../../source/source-file.js";
import { spell } from "../imports/import-edits.js";
import type { FilePair, SymbolChange } from "../symbols/symbol-diff.js";

/** False when all that changed is bodies and additions, which cannot break a reference in another file. */
export function mayBreakCallers(changes: readonly SymbolChange[], pairs: readonly FilePair[]): boolean {
  const keepsExports = (before: SourceFile, after: SourceFile | undefined): boolean => {
    if (after?.path !== before.path) return false;
    const kept = new Set(exportsOf(after));
    return exportsOf(before).every((entry) => kept.has(entry));
  };
  return changes.some(altersInterface) || pairs.some(({ before, after }) => before && !keepsExports(before, after));
}

function altersInterface({ change, before, after, signatureChanged }: SymbolChange): boolean {
  if (!before) return Boolean(after?.definition.constructs || after?.definition.abstract);
  if (change === "cosmetic") return false;
  const keepsItsPlace = after?.id === before.id && after.definition.exported === before.definition.exported;
  return change !== "modified" || !keepsItsPlace || signatureChanged || before.isType;
}

function exportsOf({ facts }: SourceFile): string[] {
  const shown = [...facts.bindings, ...facts.wildcards].filter(({ visible }) => visible !== "inside");
  return [
    ...shown.map((entry) => `${"name" in entry ? entry.name : "*"} ${spell(entry.value)}`),
    ...(facts.advertised ?? []),
  ];
}
