import { posix } from "node:path";
import { languageOf } from "../../../languages/registry.js";
import { wordPattern } from "../../../languages/toolkit/guards.js";
import { remember } from "../../../model/collections.js";
import type { Comparison } from "../../comparison.js";
import { type Break, nameOf, rulesFor } from "../break-list.js";
import { mayComeFromElsewhere, otherSourceOfLost } from "./other-sources.js";
import { type Surroundings, stemOf } from "./unread-files.js";

export interface WeighedBreak extends Break {
  /** Why it is not certain, as a clause that follows "but". */
  doubt: string | undefined;
}

/** Looks for what could make each break harmless. A new name that is in doubt is no news at all, and is dropped. */
export function weighBreaks(comparison: Comparison, around: Surroundings, breaks: readonly Break[]): WeighedBreak[] {
  const guards = new Map(breaks.map((found) => [found, guardOf(found)]));
  const guardedImports = breaks.filter((found) => found.reference?.kind === "import" && guards.get(found));
  const sources = new Map<string, string | undefined>();
  const unlisted = new Map<string, string | undefined>();
  const doubtOf = (found: Break): string | undefined => {
    const { file, lost, blame, reference } = found;
    // The uses of a name are as optional as its import.
    const guardedImport = guardedImports.find(
      (other) =>
        other.file === file &&
        other.lost?.file === lost?.file &&
        (other.lost === lost || !around.change.head.files.has(lost?.file.path ?? "")),
    );
    const guard = guards.get(found) ?? (lost && guardedImport && guards.get(guardedImport));
    if (guard) return `this use stands ${guard}`;
    if (typeof blame === "string" || found.path) return builtFile(around, found.path ?? "");
    const unlisting = remember(unlisted, file.path, () => stopsListing(around, file.path));
    if (unlisting) return `\`${unlisting}\` may no longer build this file`;
    const provider = (blame.before ?? blame.after)?.file.path ?? "";
    if (comparison.head.searchFor(file).project.modules.usesRelease?.(file.path, provider))
      return "this module is built against a published release";
    const key = `${lost?.id} ${file.path} ${reference && nameOf(file, reference)}`;
    return remember(sources, key, () => otherSourceOfLost(comparison, around, found));
  };
  return breaks
    .map((found) => ({ ...found, doubt: doubtOf(found) }))
    .filter((found) => !found.invented || !(found.doubt || mayComeFromElsewhere(comparison, around, found)));
}

function guardOf({ file, offset, reference }: Break): string | undefined {
  return rulesFor(file).guardOf?.({
    path: file.path,
    text: file.source.text,
    offset,
    name: (reference && nameOf(file, reference)) || "default",
    symbolStart: file.symbolAt(offset).definition.start,
    readsMember: reference?.kind === "reference" && reference.target.op === "member",
  });
}

/** A build file that stops naming the file, or a Rust module that stops declaring it. */
function stopsListing({ edits }: Surroundings, path: string): string | undefined {
  const [listed, declared] = [wordPattern(posix.basename(path)), `\\bmod ${wordPattern(stemOf(path))};`];
  return edits.find(({ file, before, after }) => {
    const entry = new RegExp(languageOf(file.path) ? declared : listed);
    return entry.test(before?.source.text ?? "") && !entry.test(after?.source.text ?? "");
  })?.file.path;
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
