import type { Codebase } from "../../graph/codebase.js";
import type { Wildcard } from "../../languages/facts.js";
import { contains } from "../../languages/toolkit/meaning/locals.js";
import type { SourceFile } from "../../source/source-file.js";
import type { Comparison, SymbolPair } from "../comparison.js";
import { conventionsOf, type EditedFile, editedFiles, modulesOf, structureOf } from "../meaning/structure.js";
import { exported } from "./export-edits.js";
import { spell } from "./import-edits.js";

/** The modules that export more or less than they did, for a reason that no other symbol's change gives. */
export function editedExportLists(comparison: Comparison): SymbolPair[] {
  const changed = comparison.changes.filter(({ change }) => change !== "cosmetic");
  const explained = new Set(changed.flatMap(({ before, after }) => [before?.name, after?.name]));
  // A module's name comes and goes with its file.
  for (const { before, after } of comparison.pairs) {
    if (before?.path === after?.path) continue;
    for (const part of `${before?.path ?? ""}/${after?.path ?? ""}`.split(/[/.]/)) explained.add(part);
  }
  const { base, head } = comparison;
  const differs = (file: EditedFile): boolean => {
    const { before, after } = file;
    const { reexportsIn, readsNamesIn } = conventionsOf(after);
    if (reexportsIn && !reexportsIn.test(after.path)) return false;
    const [old, now] = [namesExportedBy(before, Boolean(reexportsIn)), namesExportedBy(after, Boolean(reexportsIn))];
    const lacks = (side: Codebase, lacking: SourceFile, name: string): boolean =>
      !explained.has(name) && (exported(side, lacking, name).is === "missing" || isKeptPrivate(lacking, name));
    // An export that another file names was added for that file.
    const isUnasked = (name: string): boolean =>
      Boolean(readsNamesIn?.test(after.path)) ||
      head
        .searchFor(after)
        .project.filesMentioning(name)
        .every((user) => user === after);
    return (
      [...old].some((name) => !now.has(name) && lacks(head, after, name)) ||
      [...now].some((name) => !old.has(name) && lacks(base, before, name) && isUnasked(name)) ||
      starsDiffer(comparison, file)
    );
  };
  return editedFiles(comparison).filter(differs).map(modulesOf);
}

function isReexport(file: SourceFile, { visible, within, offset }: Wildcard): boolean {
  const { reexports } = structureOf(file);
  return visible !== "inside" && within === undefined && (reexports?.some((span) => contains(span, offset)) ?? true);
}

/** The file's own modules still see it, but it is not offered to others. */
function isKeptPrivate(file: SourceFile, name: string): boolean {
  const namesakes = file.facts.bindings.filter((binding) => binding.name === name && binding.visible === "both");
  return namesakes.length > 0 && !namesakes.some((binding) => isReexport(file, binding));
}

function namesExportedBy(file: SourceFile, onlyUnused: boolean): Set<string> {
  const used = new Set(onlyUnused ? file.source.tokens.map(({ text }) => text) : []);
  const bound = file.facts.bindings.filter((binding) => isReexport(file, binding) && !used.has(binding.name));
  const defined = file.entities.filter(({ isTopLevel, definition }) => isTopLevel && definition.exported);
  return new Set([...bound, ...defined].map(({ name }) => name));
}

/** Leaves out the files that the change adds or removes, whose symbols are reported themselves. */
function starsDiffer(comparison: Comparison, { before, after }: EditedFile): boolean {
  const starsOf = (side: Codebase, file: SourceFile, pathOf: (target: SourceFile) => string | undefined): string => {
    const { resolver, project } = side.searchFor(file);
    // One that is seen from both sides and has no place in the text is the language's own.
    const stars = file.facts.wildcards.filter(
      (star) => isReexport(file, star) && (star.visible === "outside" || star.offset > 0),
    );
    const sources = stars.flatMap(({ value }) => {
      const from = resolver.evaluate(value, resolver.frameOf(file));
      if (from.is !== "module") return [spell(value)];
      return from.module
        .files("")
        .flatMap((path) => project.file(path) ?? [])
        .flatMap((target) => pathOf(target) ?? []);
    });
    return [...new Set(sources)].sort().join("\n");
  };
  const old = starsOf(comparison.base, before, (target) => comparison.headFileOf(target)?.path);
  return (
    old !== starsOf(comparison.head, after, (target) => (comparison.existedAtBase(target) ? target.path : undefined))
  );
}
