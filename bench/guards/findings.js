// The checks for guards and sensitive code, run without history or scoring.
import { importProduct } from "../support/product.js";

export const product = await importProduct(
  "analysis/change.ts",
  "checks/guards/check.ts",
  "checks/run-checks.ts",
  "checks/sensitive-code/check.ts",
  "diff/diff-code.ts",
  "diff/files/classify-files.ts",
  "git/repository.ts",
  "graph/walk/call-graph.ts",
  "source/source-cache.ts",
  "store/graph-store.ts",
);

export async function findingsOf(change, sources) {
  const files = await product.classifyFiles(change, sources);
  const diff = await product.diffCode(change, files, sources);
  const symbols = diff.symbols.map(({ before, after, change: kind }) => ({
    ...(after ?? before).symbol,
    change: kind,
  }));
  const store = await product.GraphStore.open();
  try {
    const graphs = { head: new product.CallGraph(diff.comparison.head, store) };
    const context = { change, files, diff, symbols, graphs };
    const findings = await product.runChecks([product.guardRemoved, product.sensitiveCode], context);
    return findings.map(
      ({ level, check, rule, file, line, message }) => `${level} ${check}/${rule} ${file}:${line} ${message}`,
    );
  } finally {
    store.close();
  }
}
