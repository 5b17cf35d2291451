import type { Codebase } from "../../graph/codebase.js";
import type { SourceFile } from "../../source/source-file.js";
import type { Comparison, SymbolPair } from "../comparison.js";
import { spell } from "../imports/import-edits.js";
import { editedFiles, structureOf, withSuccessor } from "./structure.js";

/** The symbols with an `#ifdef` whose answer changes, because the header that defines the name came or went. */
export function testsOfLostNames(comparison: Comparison): SymbolPair[] {
  return editedFiles(comparison).flatMap(({ before, after }) => {
    const { tested = [] } = structureOf(before);
    if (tested.length === 0 || importsOf(before) === importsOf(after)) return [];
    return tested
      .filter(({ name }) => isImported(comparison.base, before, name) !== isImported(comparison.head, after, name))
      .flatMap(({ offset }) => withSuccessor(comparison, before.symbolAt(offset)));
  });
}

function importsOf({ facts }: SourceFile): string {
  return facts.wildcards
    .map(({ value }) => spell(value))
    .sort()
    .join();
}

function isImported(codebase: Codebase, file: SourceFile, name: string): boolean {
  const { project } = codebase.searchFor(file);
  return file.facts.wildcards.some(({ value }) => {
    const module = value.op === "module" ? project.resolveModule(value.specifier, file) : undefined;
    const paths = typeof module === "object" ? module.files(name) : [];
    return paths.some((path) => project.file(path)?.entitiesNamed(name).length);
  });
}
