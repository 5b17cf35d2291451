// The two checks for breaks, run without history or scoring.
import { importProduct } from "../support/product.js";

export const product = await importProduct(
  "analysis/change.ts",
  "checks/broken-caller.ts",
  "checks/broken-on-merge.ts",
  "checks/run-checks.ts",
  "diff/files/classify-files.ts",
  "diff/diff-code.ts",
  "git/repository.ts",
  "graph/codebase.ts",
  "model/symbol.ts",
  "source/source-cache.ts",
);

export async function breaksOf(change, sources) {
  const files = await product.classifyFiles(change, sources);
  const diff = await product.diffCode(change, files, sources);
  const symbols = [
    ...diff.symbols.map(({ before, after }) => after ?? before),
    ...change.files.map(({ path }) => product.fileSymbol(path, 1)),
  ];
  return product.runChecks([product.brokenCaller, product.brokenOnMerge], { change, files, diff, symbols });
}
