import type { Codebase } from "../../graph/codebase.js";
import type { Span } from "../../languages/facts.js";
import type { Step } from "../../languages/meaning.js";
import { contains } from "../../languages/toolkit/meaning/locals.js";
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

/** Whether one `#include` brings a macro that the header of another asks about, and does not include itself. */
export function answersTestsOf(codebase: Codebase, file: SourceFile, cause: Step, step: Step): boolean {
  if (cause.effect !== "imports" || step.effect !== "imports" || !structureOf(file).tested) return false;
  const sources = headersOf(codebase, file, cause);
  return headersOf(codebase, file, step).some((header) => {
    const included = headersOf(codebase, header, { start: 0, end: header.source.text.length });
    const unseen = sources.filter((source) => !included.includes(source));
    const { tested = [] } = structureOf(header);
    return tested.some(({ name }) => unseen.some((source) => source.entitiesNamed(name).length > 0));
  });
}

/** The files whose paths end as the quoted includes in this part of a file do. */
function headersOf(codebase: Codebase, file: SourceFile, span: Span): SourceFile[] {
  const { files } = codebase.searchFor(file).project;
  return file.facts.wildcards.flatMap(({ value, offset }) => {
    if (value.op !== "module" || !value.specifier.startsWith('"') || !contains(span, offset)) return [];
    const ending = `/${value.specifier.slice(1, -1).replace(/^(?:\.\.?\/)+/, "")}`;
    return files.filter(({ path }) => `/${path}`.endsWith(ending));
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
