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
  /** For source, the word that declares a module. A build file has none. */
  keyword: string | undefined;
}

/** The edits that can stop a file from being built. Source does so only where it declares its modules. */
function listingEditsAmong(edits: Surroundings["edits"]): ListingEdit[] {
  return edits.flatMap((edit): ListingEdit[] => {
    if (!languageOf(edit.file.path)) return [{ edit, keyword: undefined }];
    const keyword = rulesFor(edit.file).moduleKeyword;
    return keyword && edit.before?.source.text.includes(`${keyword} `) ? [{ edit, keyword }] : [];
  });
}

/** The path of a build file that stops naming the file, or of source that stops declaring it as a module. */
function stopsListing(listingEdits: readonly ListingEdit[], path: string): string | undefined {
  const listings = new Map<string | undefined, Listing>();
  const stops = ({ edit: { before, after }, keyword }: ListingEdit): boolean => {
    const { word, entry } = remember(listings, keyword, () => listingOf(path, keyword));
    if (!before?.source.words.has(word)) return false;
    return entry.test(before.source.text) && !entry.test(after?.source.text ?? "");
  };
  return listingEdits.find(stops)?.edit.file.path;
}

/** What lists a file. The word rules most texts out before the pattern is tried. */
interface Listing {
  word: Word;
  entry: RegExp;
}

function listingOf(path: string, keyword: string | undefined): Listing {
  const [name, stem] = [posix.basename(path), stemOf(path)];
  if (!keyword) return { word: new Word(name), entry: new RegExp(wordPattern(name)) };
  return { word: new Word(`${keyword} ${stem};`), entry: new RegExp(`\\b${keyword} ${wordPattern(stem)};`) };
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
