// Judges each migration in a folder as if a change added it to the earlier ones, and lists its findings.
//
//   node bench/migrations.js CLONE FOLDER
import { importProduct } from "./support/product.js";

const [clone, folder] = process.argv.slice(2);
if (!folder) throw new Error("Name a clone and a folder: node bench/migrations.js CLONE db/migrate");
const { Repository, SourceCache, classifyFiles, compareMigrationPaths, diffCode, migration, openChange, runChecks } =
  await importProduct(
    "analysis/change.ts",
    "checks/migration/check.ts",
    "checks/migration/paths.ts",
    "checks/run-checks.ts",
    "diff/diff-code.ts",
    "diff/files/classify-files.ts",
    "git/repository.ts",
    "source/source-cache.ts",
  );

const unchanged = await openChange(await Repository.open(clone), { base: "HEAD", head: "HEAD" });
const paths = [...unchanged.head.files.keys()].filter((path) => path.startsWith(folder)).sort(compareMigrationPaths);

/** Only the migrations, since the rest of the tree is of a later time. */
function snapshotOf(count) {
  const files = new Map(paths.slice(0, count).map((path) => [path, unchanged.head.files.get(path)]));
  return { ...unchanged.head, commit: null, files };
}

const sources = new SourceCache();
let held = 0;
for (const [position, path] of paths.entries()) {
  const [base, head] = [snapshotOf(position), snapshotOf(position + 1)];
  const change = { ...unchanged, base, mergeBase: base, head, files: [{ path, status: "added" }] };
  const files = await classifyFiles(change, sources);
  const diff = await diffCode(change, files, sources);
  const findings = await runChecks([migration], { change, files, diff, sources, symbols: [] });
  held += Number(findings.some(({ level }) => level === "high"));
  console.log([path, ...findings.map(({ level, rule, message }) => `${level} ${rule}: ${message}`)].join("\n  "));
}
console.log(`${held} of ${paths.length} held`);
