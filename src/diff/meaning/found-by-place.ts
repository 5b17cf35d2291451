import type { Codebase } from "../../graph/codebase.js";
import { folderOf } from "../../languages/toolkit/folders.js";
import { remember } from "../../model/collections.js";
import type { SourceFile } from "../../source/source-file.js";
import type { Comparison, SymbolPair } from "../comparison.js";
import { ownLines } from "../symbols/own-code.js";
import { isAnnotated, usersOf } from "./found-by-name.js";
import { conventionsOf } from "./structure.js";

/** Gives the test for whether something may find a moved symbol by its place, where no reference can follow. */
export function placeTest(comparison: Comparison): (pair: SymbolPair) => boolean {
  const { base } = comparison;
  const used = new Map<SourceFile, boolean>();
  const isUsed = (file: SourceFile): boolean => remember(used, file, () => isUsedElsewhere(base, file));
  return (pair) => {
    const { before, after } = pair;
    if (placeHasMeaning(comparison, pair)) return true;
    if (keepsItsAddress(pair)) return false;
    const { folderIsPackage, decoratorsSeeModule } = conventionsOf(before.file);
    if (decoratorsSeeModule && before.kind === "function" && isAnnotated(before)) return true;
    const isNeighbour = ({ path }: SourceFile): boolean => folderOf(path) === folderOf(before.file.path);
    const unit = folderIsPackage ? base.searchFor(before.file).project.files.filter(isNeighbour) : [before.file];
    // A file that others import takes its unused symbols along.
    if (comparison.headFileOf(before.file) === after.file && unit.some(isUsed)) return false;
    return usersOf(base, before).length === 0;
  };
}

function placeHasMeaning({ base, head }: Comparison, { before, after }: SymbolPair): boolean {
  const [from, to] = [before.file.path, after.file.path];
  if (from === to) return false;
  const { names, placeOf, ownPlace, folderIsPackage } = conventionsOf(before.file);
  if (base.kindOf(from) !== head.kindOf(to)) return true;
  // What a framework finds in a file is what the file exports.
  const isOffered = !before.isTopLevel || before.definition.exported || usersOf(base, before).length === 0;
  if (isOffered && placeOf?.(from) !== placeOf?.(to)) return true;
  // A package runs its initialisers in the order of their files' names.
  if (folderIsPackage && before.kind === "function" && names?.test(before.name)) return true;
  return folderOf(from) !== folderOf(to) && ownLines(before).some(({ text }) => ownPlace?.test(text));
}

/** Whether other code names it as it did. */
function keepsItsAddress({ before, after }: SymbolPair): boolean {
  const [from, to] = [before.file.path, after.file.path];
  const { namespace } = before.definition;
  if (namespace !== undefined) return namespace === after.definition.namespace;
  return conventionsOf(before.file).folderIsPackage ? folderOf(from) === folderOf(to) : from === to;
}

function isUsedElsewhere(codebase: Codebase, file: SourceFile): boolean {
  const search = codebase.searchFor(file);
  const importers = search.imports?.importersOf(file, search.project.filesIn("production"));
  if (importers) return importers.some((importer) => importer !== file);
  return file.symbols.some((symbol) => search.usesOf(symbol, "production").uses.some((use) => use.file !== file));
}
