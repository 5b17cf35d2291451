import { pathsOf } from "../git/changed-files.js";
import { Codebase, loadFiles } from "../graph/codebase.js";
import type { Language } from "../languages/language.js";
import { familiesOf, languageOf } from "../languages/registry.js";
import type { BrokenCaller, ChangedFile } from "../model/report.js";
import type { Entity } from "../source/entity.js";
import type { FileKinds } from "../source/file-kinds.js";
import type { SourceCache } from "../source/source-cache.js";
import type { SourceFile } from "../source/source-file.js";
import type { WeighedBreak } from "./breaks/doubts/doubts.js";
import { findBreaks } from "./breaks/find-breaks.js";
import { mayBreakCallers } from "./breaks/may-break.js";
import { type WithdrawnExport, withdrawnExports } from "./breaks/published-exports.js";
import type { Change } from "./change.js";
import { Comparison } from "./comparison.js";
import type { ClassifiedFiles } from "./files/classify-files.js";
import { distantTests } from "./files/distant-tests.js";
import { type FileDiff, readFileDiffs } from "./files/file-diff.js";
import { exportEdits } from "./imports/export-edits.js";
import { importEdits } from "./imports/import-edits.js";
import { withOtherMeanings } from "./meaning/other-meanings.js";
import { valuesWritten } from "./meaning/writes.js";
import { leftBehind, unfollowedRenames } from "./symbols/followed-renames.js";
import { diffSymbols, type SymbolChange } from "./symbols/symbol-diff.js";

/** A symbol of production code that differs, with what follows from that. */
export interface DiffedSymbol extends SymbolChange {
  readonly brokenCallers: readonly BrokenCaller[];
  /** Layout, or a rename or move that every reference followed. */
  readonly harmless: boolean;
  /** What its edited exports stand for now, and the values that its edited statements change. Their callers are its callers. */
  readonly standsFor: readonly Entity[];
}

/** What a change does to the code. */
export interface CodeDiff {
  /** Both codebases, and what each symbol of one is in the other. */
  readonly comparison: Comparison;
  readonly symbols: readonly DiffedSymbol[];
  /** The lines that fail because of the change, certainly or possibly. */
  readonly breaks: readonly WeighedBreak[];
  /** The texts and facts read so far, for a check that compares other snapshots. */
  readonly sources: SourceCache;
  readonly withdrawn: readonly WithdrawnExport[];
  /** The versions and hunks of changed files of any kind. */
  read<File extends ChangedFile>(files: readonly File[]): Promise<FileDiff<File>[]>;
}

/** Compares the changed files by their syntax, then by what their names mean, and finds what that breaks. */
export async function diffCode(change: Change, files: ClassifiedFiles, sources: SourceCache): Promise<CodeDiff> {
  const bySyntax = await compareSyntax(change, files, sources);
  const byRenames = bySyntax.withModified(unfollowedRenames(bySyntax));
  const imports = importEdits(byRenames);
  const byImports = byRenames.withModified(imports.modified);
  const exports = exportEdits(byImports);
  const byExports = byImports.withModified(exports.modified);
  const broken = await findBreaks(change, files.kinds, sources, byExports, {
    exports: exports.lost,
    imports: imports.suspects,
  });
  const blamed = byExports.with(broken.blamedFiles);
  const unreadSource = (): Promise<SourceFile[]> =>
    loadFiles(
      sources,
      change.head,
      [...change.head.files.keys()].filter((path) => files.kinds.of(path) === "unsupported"),
    );
  const byMeaning = await withOtherMeanings(blamed, new Set(broken.callers.keys()), unreadSource);
  const comparison = byMeaning.with(layoutChanges(byMeaning));

  const generated = new Set(files.all.flatMap(({ kind, path }) => (kind === "generated" ? [path] : [])));
  const isGenerated = ({ before, after }: SymbolChange): boolean => generated.has((after ?? before)?.file.path ?? "");
  const symbols = comparison.changes
    .filter((found) => broken.callers.has(found) || !(goesWithItsType(found, comparison) || isGenerated(found)))
    .filter(({ before, after }) => !(before ?? after)?.isTest)
    .map((found) => ({
      ...found,
      brokenCallers: broken.callers.get(found) ?? [],
      harmless: !broken.callers.has(found) && keepsItsMeaning(found, comparison),
      standsFor: [...((found.after && exports.redirected.get(found.after)) ?? []), ...valuesWritten(comparison, found)],
    }));
  return {
    comparison,
    symbols,
    breaks: broken.all,
    sources,
    withdrawn: withdrawnExports(comparison, exports.lost).filter(({ file }) => !generated.has(file)),
    read: (wanted) => readFileDiffs(change, wanted, sources),
  };
}

/** Reads only the families that the change touches. */
async function compareSyntax(change: Change, files: ClassifiedFiles, sources: SourceCache): Promise<Comparison> {
  const { kinds } = files;
  const paths = change.files.flatMap(pathsOf);
  const ofTemplates = files.all.flatMap(({ before, after }) => before?.templateOf ?? after?.templateOf ?? []);
  const languages = familiesOf([...languagesOf(paths, kinds), ...ofTemplates]).flat();
  // A side that is not read has gone to another family, or moved among vendored files.
  const ifRead = (side: SourceFile | undefined): SourceFile | undefined =>
    side && languages.includes(side.language as Language) && kinds.isRead(side.path) ? side : undefined;
  const pairs = files.all
    .filter(({ kind, before }) => kind === "source" || (kind === "generated" && before))
    .map(({ before, after }) => ({ before: ifRead(before), after: ifRead(after) }));
  const edited = files.all.filter(({ kind, status }) => kind === "source" && status === "modified");
  for (const side of edited.flatMap(({ before, after }) => [before, after])) side?.source.keepControlFlow();
  const diff = diffSymbols(pairs);
  const distant = distantTests(change.head, kinds, languages, paths);
  const without = distant.size > 0 && mayBreakCallers(diff.changes, pairs) ? undefined : distant;
  // One after the other, so that the base finds most of its files already read.
  const head = await Codebase.open(change.head, sources, kinds, { languages, without });
  const base = await Codebase.open(change.mergeBase, sources, kinds, { languages, without });
  return new Comparison({ base, head, pairs, files: change.files }, diff);
}

function languagesOf(paths: readonly string[], kinds: FileKinds): Language[] {
  const code = paths.filter((path) => ["source", "generated"].includes(kinds.of(path)) && kinds.isRead(path));
  return [...new Set(code.flatMap((path) => languageOf(path) ?? []))];
}

/** The files that differ although none of their symbols does. */
function layoutChanges({ changes, pairs, unparsed }: Comparison): SymbolChange[] {
  const touched = new Set([
    ...changes.flatMap(({ before, after }) => [before?.file, after?.file]),
    ...unparsed.map(({ pair }) => pair.after),
  ]);
  return pairs.flatMap(({ before, after }): SymbolChange[] => {
    if (!before || !after || before.source === after.source || touched.has(before) || touched.has(after)) return [];
    return [{ change: "cosmetic", before: before.module, after: after.module, signatureChanged: false }];
  });
}

function keepsItsMeaning({ change, before, after }: SymbolChange, comparison: Comparison): boolean {
  // Production code cannot follow it into the tests.
  if (after && comparison.head.kindOf(after.file.path) === "test" && before?.file.path !== after.file.path)
    return false;
  return change !== "modified" && Boolean(before && after && !leftBehind(comparison, before, after));
}

/** The methods of a class that was renamed or moved are not news of their own. */
function goesWithItsType({ change, before, after }: SymbolChange, comparison: Comparison): boolean {
  if ((change !== "renamed" && change !== "moved") || !before?.parent?.parent || before.name !== after?.name)
    return false;
  return comparison.changeOf(before.parent)?.after === after.parent;
}
