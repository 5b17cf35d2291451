// Asks the product, as a report does, for the possible callers of each method that the graph missed a call of.
import { importProduct } from "../support/product.js";

const product = await importProduct(
  "config/settings.ts",
  "git/repository.ts",
  "graph/codebase.ts",
  "graph/search/possible-callers.ts",
  "source/file-kinds.ts",
  "source/source-cache.ts",
);

/** A missed triple is shown when a symbol of the calling file is among the possible callers of its method. */
export async function describePossible(clone, { correct, missed }) {
  const repository = await product.Repository.open(clone);
  const snapshot = await repository.snapshot(await repository.resolveCommit("HEAD"));
  const kinds = new product.FileKinds(product.DEFAULT_SETTINGS);
  const codebase = await product.Codebase.open(snapshot, new product.SourceCache(), kinds);
  const methodsOf = ({ to, name }) => codebase.file(to)?.entitiesNamed(name) ?? [];
  const callersOf = (method) => product.possibleCallersOf(codebase, method, new Set());
  const isShown = (triple) =>
    methodsOf(triple)
      .flatMap(callersOf)
      .some(({ file }) => file.path === triple.from);
  const shown = missed.filter(isShown).length;
  const undefinedOnes = missed.filter((triple) => methodsOf(triple).length === 0).length;
  return [
    `Of ${missed.length} missed triples outside tests, ${shown} are possible callers`,
    `and ${undefinedOnes} call a method that is no symbol;`,
    `${correct.length + shown} of ${correct.length + missed.length} are certain or possible`,
  ].join(" ");
}
