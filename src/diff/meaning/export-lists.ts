import type { Codebase } from "../../graph/codebase.js";
import type { SourceFile } from "../../source/source-file.js";
import type { Comparison, SymbolPair } from "../comparison.js";
import { exported } from "../export-edits.js";
import { spell } from "../import-edits.js";
import { conventionsOf, type EditedFile, editedFiles, modulesOf } from "./structure.js";

/** The modules that export more or less than they did, for a reason that no other symbol's change gives. */
export function editedExportLists(comparison: Comparison): SymbolPair[] {
  const changed = comparison.changes.filter(({ change }) => change !== "cosmetic");
  const explained = new Set(changed.flatMap(({ before, after }) => [before?.name, after?.name]));
  const { base, head } = comparison;
  const differs = (file: EditedFile): boolean => {
    const { before, after } = file;
    const { importsLeak, readsNamesIn } = conventionsOf(head, after);
    if (importsLeak) return false;
    const [old, now] = [namesExportedBy(before), namesExportedBy(after)];
    const lacks = (side: Codebase, lacking: SourceFile, name: string): boolean =>
      !explained.has(name) && exported(side, lacking, name).is === "missing";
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

function namesExportedBy(file: SourceFile): Set<string> {
  const bound = file.facts.bindings.filter(({ visible, within }) => visible !== "inside" && within === undefined);
  const defined = file.entities.filter(({ isTopLevel, definition }) => isTopLevel && definition.exported);
  return new Set([...bound, ...defined].map(({ name }) => name));
}

/** Leaves out the files that the change adds or removes, whose symbols are reported themselves. */
function starsDiffer(comparison: Comparison, { before, after }: EditedFile): boolean {
  const starsOf = (side: Codebase, file: SourceFile, pathOf: (target: SourceFile) => string | undefined): string => {
    const { resolver, project } = side.searchFor(file);
    // One that is seen from both sides and has no place in the text is the language's own.
    const stars = file.facts.wildcards.filter(
      ({ visible, offset, within }) =>
        within === undefined && (visible === "outside" || (visible === "both" && offset > 0)),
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
