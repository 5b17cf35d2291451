// Measures the fix recogniser against the model-labelled commits in fixes-labels.json.
// Usage: node bench/fixes.js FOLDER, where FOLDER holds full clones named hono, flask, gin and gson.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "esbuild";

const root = fileURLToPath(new URL("..", import.meta.url));
const labels = JSON.parse(readFileSync(join(root, "bench/fixes-labels.json"), "utf8"));

async function importProduct() {
  const outfile = join(root, "node_modules/.cache/bench-fixes.mjs");
  const contents = 'export * from "./src/git/repository.ts"; export * from "./src/history/change-log.ts";';
  const stdin = { contents, resolveDir: root };
  await build({ stdin, outfile, bundle: true, platform: "node", format: "esm", packages: "external" });
  return import(pathToFileURL(outfile).href);
}

function figures(sample, repository, rows) {
  const count = (labelled, recognised) =>
    rows.filter((row) => row.labelled === labelled && row.recognised === recognised).length;
  const [found, mistaken, missed] = [count(true, true), count(false, true), count(true, false)];
  const share = (wrong) => Number((found / (found + wrong)).toFixed(2));
  return {
    sample,
    repository,
    commits: rows.length,
    found,
    mistaken,
    missed,
    precision: share(mistaken),
    recall: share(missed),
  };
}

const [folder] = process.argv.slice(2);
if (!folder) throw new Error("Name the folder that holds the clones: node bench/fixes.js FOLDER");
const { Repository, ChangeLog } = await importProduct();

const rows = [];
for (const [repository, { tip, samples }] of Object.entries(labels.repositories)) {
  const { changes } = await ChangeLog.read(await Repository.open(join(folder, repository)), tip, labels.days);
  for (const [sample, { fix, other }] of Object.entries(samples)) {
    for (const commit of [...fix, ...other]) {
      const change = changes.find(({ landing }) => landing.commit.id.startsWith(commit));
      if (!change) throw new Error(`${commit} is not in the log of ${repository}`);
      const row = { repository, sample, labelled: fix.includes(commit), recognised: change.fix !== undefined };
      if (row.labelled !== row.recognised) {
        console.log(sample, repository, commit, row.labelled ? "missed:" : "mistaken:", change.landing.message.title);
      }
      rows.push(row);
    }
  }
}

console.table(
  [...new Set(rows.map(({ sample }) => sample))].flatMap((sample) => {
    const inSample = rows.filter((row) => row.sample === sample);
    const inRepository = (name) =>
      figures(
        sample,
        name,
        inSample.filter((row) => row.repository === name),
      );
    return [...Object.keys(labels.repositories).map(inRepository), figures(sample, "all", inSample)];
  }),
);
