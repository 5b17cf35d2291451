import { posix } from "node:path";
import { DEFAULT_EXPORT, type Expr, lastName } from "../../languages/expression.js";
import type { Reference } from "../../languages/facts.js";
import type { PossibleUse } from "../../model/report.js";
import type { Entity } from "../../source/entity.js";
import { looksLikeComment } from "../../source/guessed-comments.js";
import type { SourceFile } from "../../source/source-file.js";
import { bindingsNamed } from "../resolve/names.js";
import type { UseSearch } from "../search/use-search.js";
import { hitAt, hitsIn, possibleUse } from "./hits.js";
import { isCompound } from "./qualified-names.js";

/**
 * Where the symbol is taken from a module that is neither a file nor a declared dependency, as through an alias
 * that could not be read. The module must be named like the symbol's file or folder, or the symbol's name be rare.
 */
export function importsOutOfSight(search: UseSearch, symbol: Entity): PossibleUse[] {
  const { project } = search;
  const top = symbol.isTopLevel ? symbol : symbol.parent;
  if (!top?.isTopLevel || !project.modules.mayBeAlias) return [];
  const { dir, name: stem } = posix.parse(top.file.path);
  const fileName = /^(?:index|__init__)$/.test(stem) ? posix.basename(dir) : stem;
  const isDefault = top.name === DEFAULT_EXPORT || isDefaultExport(top);
  if (!top.definition.exported && !top.file.facts.bindings.some(({ value }) => nameIn(top.file, value) === top.name))
    return [];

  const usesIn = (file: SourceFile): PossibleUse[] => {
    const isUnseen = (specifier: string): boolean =>
      Boolean(project.modules.mayBeAlias?.(specifier, file.path)) &&
      project.resolveModule(specifier, file) === "outside";
    if (file.path === top.file.path || !file.source.importSpecifiers.some(isUnseen)) return [];
    const takes = (name: string, fits: (lastPart: string) => boolean): Reference | undefined =>
      file.source
        .referencesNamed(name)
        .find(({ target }) => specifiersBehind(file, target).some((from) => isUnseen(from) && fits(lastPartOf(from))));
    const imported =
      (top.name === DEFAULT_EXPORT
        ? undefined
        : takes(top.name, (part) => isCompound(top.name) || [stem, ...dir.split("/")].includes(part))) ??
      (isDefault ? takes(DEFAULT_EXPORT, (part) => part === fileName) : undefined);
    const isUnexplained = (reference: Reference): boolean =>
      reference.target.op === "member" && !search.resolve(file, reference).found;
    const use = imported && top !== symbol ? file.source.referencesNamed(symbol.name).find(isUnexplained) : imported;
    return use ? [possibleUse(hitAt(file, "", use.offset), "import")] : [];
  };
  const words =
    top !== symbol
      ? [symbol.name]
      : [...(top.name === DEFAULT_EXPORT ? [] : [top.name]), ...(isDefault ? [fileName] : [])];
  return [...new Set(words.flatMap((word) => project.filesMentioning(word, "production")))].flatMap(usesIn);
}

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

function isDefaultExport({ file, name }: Entity): boolean {
  return bindingsNamed(file, DEFAULT_EXPORT).some(({ value }) => nameIn(file, value) === name);
}

function nameIn(file: SourceFile, expr: Expr): string | undefined {
  return lastName(expr, file.facts.definitions);
}

/** The modules that a chain such as `fees.lateFee` starts from. */
function specifiersBehind(file: SourceFile, expr: Expr, followsNames = true): string[] {
  if (expr.op === "module") return [expr.specifier];
  if (expr.op === "member") return specifiersBehind(file, expr.of, followsNames);
  if (expr.op !== "name" || !followsNames) return [];
  return bindingsNamed(file, expr.name).flatMap(({ value }) => specifiersBehind(file, value, false));
}

/** `fees` of `@lib/fees.js`, `~fees` and `desk.fees`. */
function lastPartOf(specifier: string): string {
  const last = specifier.includes("/") ? posix.parse(specifier).name : specifier.slice(specifier.lastIndexOf(".") + 1);
  return last.replace(/^[@~#$]/, "");
}
