import type { Codebase } from "../../graph/codebase.js";
import type { Write } from "../../languages/meaning.js";
import { tokensIn } from "../../languages/toolkit/meaning/conditions.js";
import { contains } from "../../languages/toolkit/meaning/locals.js";
import type { Entity } from "../../source/entity.js";
import type { SourceFile } from "../../source/source-file.js";
import type { Comparison } from "../comparison.js";
import type { SymbolChange } from "../symbols/symbol-diff.js";
import { structureOf } from "./structure.js";

/** The values at the head that a symbol's edited statements change as the program loads. Their users are its users. */
export function valuesWritten(comparison: Comparison, { change, before, after }: SymbolChange): Entity[] {
  // A route adds itself to its router, which does nothing to the routes beside it.
  if (change !== "modified" || !before || !after || after.kind === "route") return [];
  const [old, now] = [writesOf(before), writesOf(after)];
  const [oldTexts, newTexts] = [old.map(({ text }) => text), now.map(({ text }) => text)];
  const [kept, stayed] = [
    oldTexts.filter((text) => newTexts.includes(text)),
    newTexts.filter((text) => oldTexts.includes(text)),
  ];
  const isEdited = ({ text }: { text: string }): boolean =>
    !kept.includes(text) || kept.indexOf(text) !== stayed.indexOf(text);
  const written = [
    ...old
      .filter(isEdited)
      .flatMap((write) => targetsOf(comparison.base, before.file, write))
      .flatMap((value) => comparison.successorOf(value) ?? []),
    ...now.filter(isEdited).flatMap((write) => targetsOf(comparison.head, after.file, write)),
  ];
  return [...new Set(written)].filter((value) => value !== after);
}

function writesOf(symbol: Entity): (Write & { text: string })[] {
  const { file } = symbol;
  const { writes = [] } = structureOf(file);
  const isOwn = ({ offset }: { offset: number }): boolean => file.symbolAt(offset) === symbol;
  return writes
    .filter(({ start }) => isOwn({ offset: start }))
    .map((write) => ({
      ...write,
      text: tokensIn(file.source.tokens, write)
        .filter(isOwn)
        .map(({ text }) => text)
        .join("\0"),
    }));
}

/** In `config.limits.daily = 1`, the last name that leads to a variable or a class. */
function targetsOf(codebase: Codebase, file: SourceFile, { targets }: Write): Entity[] {
  const search = codebase.searchFor(file);
  return targets.flatMap((target) => {
    const references = file.referencesIn(file.symbolAt(target.start)).filter(({ offset }) => contains(target, offset));
    const named = references.flatMap((reference) =>
      search.resolve(file, reference).targets.map(({ entity }) => entity),
    );
    return named.findLast(({ kind }) => kind === "variable" || kind === "class") ?? [];
  });
}
