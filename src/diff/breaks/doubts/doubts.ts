import { posix } from "node:path";
import { languageOf } from "../../../languages/registry.js";
import { wordPattern } from "../../../languages/toolkit/guards.js";
import { groupBy, remember } from "../../../model/collections.js";
import { Word } from "../../../source/word-index.js";
import type { Comparison } from "../../comparison.js";
import type { FileDiff } from "../../files/file-diff.js";
import { type Break, excusesFor, nameOf, rulesFor } from "../break-list.js";
import { isOriginalMethod, leadsNowhere } from "../dead-references.js";
import { mayComeFromElsewhere, otherSourceOfLost } from "./other-sources.js";
import { type Surroundings, stemOf } from "./unread-files.js";

export interface WeighedBreak extends Break {
  /** Why it is not certain, as a clause that follows "but". */
  doubt: string | undefined;
}

/** Looks for what could make each break harmless. A new name that is in doubt is no news at all, and is dropped. */
export function weighBreaks(comparison: Comparison, around: Surroundings, breaks: readonly Break[]): WeighedBreak[] {
  const guards = new Map(breaks.map((found) => [found, guardOf(found)]));
  const isGuardedImport = (found: Break): boolean => found.reference?.kind === "import" && Boolean(guards.get(found));
  const guardedImports = groupBy(breaks.filter(isGuardedImport), ({ file }) => file);
  const sources = new Map<string, string | undefined>();
  const unlisted = new Map<string, string | undefined>();
  const listingEdits = listingEditsAmong(around.edits);
  const doubtOf = (found: Break): string | undefined => {
    const { file, lost, blame, reference } = found;
    // The uses of a name are as optional as its import.
    const guardedImport = guardedImports
      .get(file)
      ?.find(
        (other) =>
          other.lost?.file === lost?.file &&
          (other.lost === lost || !around.change.head.files.has(lost?.file.path ?? "")),
      );
    const guard = guards.get(found) ?? (lost && guardedImport && guards.get(guardedImport));
    if (guard) return `this use stands ${guard}`;
    if (typeof blame === "string" || found.path) return builtFile(around, found.path ?? "");
    const unlisting = remember(unlisted, file.path, () => stopsListing(listingEdits, file.path));
    if (unlisting) return `\`${unlisting}\` may no longer build this file`;
    const provider = (blame.before ?? blame.after)?.file.path ?? "";
    if (comparison.head.searchFor(file).project.modules.usesRelease?.(file.path, provider))
      return "this module is built against a published release";
    if (lost && reference && isOriginalMethod(lost) && !leadsNowhere(comparison.head.searchFor(file), file, reference))
      return "a library, or code that runs as the class loads, may supply it";
    const key = `${lost?.id} ${file.path} ${reference && nameOf(file, reference)}`;
    return remember(sources, key, () => otherSourceOfLost(comparison, around, found));
  };
  return breaks
    .map((found) => ({ ...found, doubt: doubtOf(found) }))
    .filter((found) => !found.invented || !(found.doubt || mayComeFromElsewhere(comparison, around, found)));
}

function guardOf({ file, offset, reference }: Break): string | undefined {
  return excusesFor(file).guardOf?.({
    path: file.path,
    text: file.source.text,
    offset,
    name: (reference && nameOf(file, reference)) || "default",
    symbolStart: file.symbolAt(offset).definition.start,
    readsMember: reference?.kind === "reference" && reference.target.op === "member",
  });
}

interface ListingEdit {
  edit: FileDiff;
  isSource: boolean;
}

/** The edits that can stop a file from being built. Source does so only through `mod name;`. */
function listingEditsAmong(edits: Surroundings["edits"]): ListingEdit[] {
  return edits
    .map((edit) => ({ edit, isSource: languageOf(edit.file.path) !== undefined }))
    .filter(({ edit, isSource }) => !isSource || edit.before?.source.text.includes("mod "));
}

/** A build file that stops naming the file, or a Rust module that stops declaring it. */
function stopsListing(listingEdits: readonly ListingEdit[], path: string): string | undefined {
  const [name, stem] = [posix.basename(path), stemOf(path)];
  const listed = { word: new Word(name), entry: new RegExp(wordPattern(name)) };
  const declared = { word: new Word(`mod ${stem};`), entry: new RegExp(`\\bmod ${wordPattern(stem)};`) };
  const stops = ({ before, after }: FileDiff, { word, entry }: typeof listed): boolean =>
    Boolean(before?.source.words.has(word) && entry.test(before.source.text) && !entry.test(after?.source.text ?? ""));
  return listingEdits.find(({ edit, isSource }) => stops(edit, isSource ? declared : listed))?.edit.file.path;
}

function builtFile({ change, edits, isIgnoredByGit }: Surroundings, path: string): string | undefined {
  const name = posix.basename(path);
  const hasTemplate = [...change.head.files.keys()].some((other) => other.startsWith(`${path}.`));
  const isNewlyNamed = edits.some(
    ({ file, before, after }) =>
      !rulesFor(file).loadedFiles &&
      file.previousPath !== path &&
      after?.source.text.includes(name) &&
      !before?.source.text.includes(name),
  );
  return isIgnoredByGit(path) || hasTemplate || isNewlyNamed ? "the build may write it" : undefined;
}
