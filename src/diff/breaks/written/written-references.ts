import type { UseSearch } from "../../../graph/search/use-search.js";
import type { Reference } from "../../../languages/facts.js";
import type { SourceFile } from "../../../source/source-file.js";
import type { Comparison } from "../../comparison.js";
import { spell } from "../../imports/import-edits.js";
import { type BreakList, nameOf } from "../break-list.js";
import { missingName } from "./missing-name.js";
import { wrongCall } from "./wrong-call.js";

// Enough to learn whether the repository already writes it that way.
const MAX_PRECEDENT_FILES = 20;

/** Finds the calls and imports that the change itself writes, and that cannot work. */
export function findWrittenBreaks(breaks: BreakList): void {
  const { comparison } = breaks;
  for (const { before, after } of comparison.pairs) {
    if (!after || after.templateOf || comparison.head.kindOf(after.path) !== "source") continue;
    for (const reference of writtenReferences(before, after)) {
      const symbol = after.symbolAt(reference.offset);
      if (breaks.has(after, reference.offset) || symbol.isTest) continue;
      const fault = faultOf(comparison.head.searchFor(after), after, reference);
      if (!fault || hasPrecedent(comparison, after, reference)) continue;
      const blame = comparison.changeOf(symbol) ?? breaks.blameFile(before, after);
      breaks.addReference({ ...fault, blame }, after, reference);
    }
  }
}

/** The references that the file did not have in this form. Only these are resolved, which keeps the search cheap. */
function writtenReferences(before: SourceFile | undefined, after: SourceFile): Reference[] {
  if (after.source.problem !== undefined || after.facts.unparsed?.length) return [];
  const known = new Set(before?.source.references.map(formOf));
  return after.source.references.filter((reference) => !known.has(formOf(reference)));
}

function faultOf(
  search: UseSearch,
  file: SourceFile,
  reference: Reference,
): { reason: string; invented: boolean } | undefined {
  const missing = missingName(search, file, reference);
  const reason = missing ?? wrongCall(search, file, reference);
  return reason === undefined ? undefined : { reason, invented: missing !== undefined };
}

function formOf({ kind, target, arguments: args }: Reference): string {
  return `${kind} ${spell(target)} ${args?.positional.length} ${args?.keywords ?? ""}`;
}

/** What fails in the same way at the base either was broken already, or works by means that cannot be seen. */
function hasPrecedent({ base }: Comparison, file: SourceFile, reference: Reference): boolean {
  const search = base.languageSearch(file.path);
  if (!search) return false;
  const name = nameOf(file, reference);
  const word = reference.target.op === "module" ? (reference.target.specifier.match(/\w+/g)?.at(-1) ?? "") : name;
  const isAlike = (other: SourceFile, old: Reference): boolean =>
    formOf(old) === formOf(reference) && faultOf(search, other, old) !== undefined;
  return search.project
    .filesMentioning(word, "production")
    .slice(0, MAX_PRECEDENT_FILES)
    .some((other) => other.source.referencesNamed(name).some((old) => isAlike(other, old)));
}
