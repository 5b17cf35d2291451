import type { UseSearch } from "../../../graph/search/use-search.js";
import { type Expr, lastName } from "../../../languages/expression.js";
import type { Reference } from "../../../languages/facts.js";
import type { ChangedFile } from "../../../model/report.js";
import type { SourceFile } from "../../../source/source-file.js";
import type { CodeDiff } from "../../diff-code.js";
import { hunksOf } from "../../files/hunks.js";

/**
 * Those of the edited files on which the change's own code depends. The base branch may have moved by thousands
 * of files, and only these are worth parsing.
 */
export function filesLeanedOn({ comparison }: CodeDiff, edits: readonly ChangedFile[]): Set<ChangedFile> {
  const { head, base } = comparison;
  const paths = new Set<string>();
  const isEdited = (file: SourceFile): boolean => base.file(file.path) !== file;
  for (const search of head.searches) {
    for (const file of search.project.filesIn("all").filter(isEdited)) {
      paths.add(file.path);
      for (const reference of onAddedLines(base.file(file.path), file)) {
        for (const path of filesBehind(search, file, reference)) paths.add(path);
      }
    }
  }
  return new Set(edits.filter(({ path, previousPath = path }) => paths.has(previousPath)));
}

/** What the file already used, the base branch has kept working. A base class concerns all of its heir. */
function onAddedLines(before: SourceFile | undefined, { source }: SourceFile): Reference[] {
  const hunks = hunksOf(before?.source.text ?? "", source.text);
  const lines = new Set(hunks.flatMap(({ added }) => added.map(({ number }) => number)));
  const isAdded = ({ offset }: Reference): boolean => lines.has(source.lineAt(offset));
  const names = new Set(
    source.references.filter(isAdded).map(({ target }) => lastName(target, source.facts.definitions)),
  );
  const bringsName = ({ kind, target }: Reference): boolean =>
    kind === "import" && names.has(lastName(target, source.facts.definitions));
  return source.references.filter(
    (reference) => isAdded(reference) || bringsName(reference) || reference.kind === "inherit",
  );
}

function filesBehind(search: UseSearch, file: SourceFile, reference: Reference): string[] {
  const { hierarchy } = search.resolver;
  const found = search.resolve(file, reference).targets.map(({ entity }) => entity);
  const types = reference.kind === "inherit" ? found.flatMap((type) => [...hierarchy.ancestorsOf(type)]) : [];
  return [...[...found, ...types].map((entity) => entity.file.path), ...importedFiles(search, file, reference.target)];
}

/** The module that an import names, which may only pass the name on. */
function importedFiles({ project }: UseSearch, file: SourceFile, target: Expr): readonly string[] {
  const [source, name] = target.op === "member" ? [target.of, target.name] : [target, ""];
  const module = source.op === "module" ? project.resolveModule(source.specifier, file) : undefined;
  return typeof module === "object" ? module.files(name) : [];
}
