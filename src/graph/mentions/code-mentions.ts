import type { Reference } from "../../languages/facts.js";
import type { PossibleUse } from "../../model/report.js";
import type { Entity } from "../../source/entity.js";
import { looksLikeComment } from "../../source/guessed-comments.js";
import type { SourceFile } from "../../source/source-file.js";
import { bindingsNamed } from "../resolve/names.js";
import type { Use, UseSearch } from "../search/use-search.js";
import { hitAt, hitsIn, possibleUse } from "./hits.js";
import { isCompound } from "./qualified-names.js";

/** The first line of each of these files that names the symbol in a part that no parser read. */
export function namedInUnparsed(files: readonly SourceFile[], symbol: Entity): PossibleUse[] {
  return files.flatMap((file) => {
    // Another language's file was found by its words alone, and one common word proves nothing.
    if (!file.language && symbol.isTopLevel && !symbol.isType && !isCompound(symbol.name)) return [];
    const isUnread = (offset: number): boolean =>
      file.source.problem !== undefined ||
      Boolean(file.facts.unparsed?.some(({ start, end }) => start <= offset && offset < end));
    const hit = hitsIn(file, symbol.name).find(({ offset, before }) => isUnread(offset) && !looksLikeComment(before));
    return hit ? [possibleUse(hit, "unparsed")] : [];
  });
}

/** Where a name under which a framework offered the symbol is still used, now that nothing here offers it. */
export function usesOfLostOffers(base: UseSearch, head: UseSearch, before: Entity): PossibleUse[] {
  return base.offersOf(before.file, before).flatMap((offer) => {
    const files = new Set(offer.words.flatMap((word) => head.project.filesMentioning(word, "production")));
    const sawIt = (file: SourceFile): boolean =>
      base.project.offers.named(offer.name, file.path).includes(offer) && bindingsNamed(file, offer.name).length === 0;
    return [...files].filter(sawIt).flatMap((file) => {
      const isLost = (reference: Reference): boolean =>
        reference.target.op === "name" && !head.resolve(file, reference).found;
      const isInString = before.file.templateOf && !file.templateOf;
      const kind = offer.words.includes(offer.name) ? "import" : isInString ? "string" : "template";
      return file.source
        .referencesNamed(offer.name)
        .filter(isLost)
        .map(({ offset }) => possibleUse(hitAt(file, "", offset), kind));
    });
  });
}

/** Of a symbol's uses at the base, those in templates that still stand at the head and lead nowhere. */
export function usesLeftInTemplates(atBase: readonly Use[], head: UseSearch, name: string): PossibleUse[] {
  if (head.project.modules.isAmbient?.(name)) return [];
  const paths = new Set(atBase.flatMap(({ file }) => (file.templateOf ? [file.path] : [])));
  return [...paths].flatMap((path) => {
    const file = head.project.file(path);
    const left = file?.source.referencesNamed(name).filter((reference) => !head.resolve(file, reference).found) ?? [];
    return file ? left.map(({ offset }) => possibleUse(hitAt(file, "", offset), "template")) : [];
  });
}
