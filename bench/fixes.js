// Measures the fix recogniser against the model-labelled changes in fixes-labels.json.
// Usage: node bench/fixes.js FOLDER [SAMPLE], where FOLDER holds a full clone of each repository under its own name.
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { importProduct } from "./support/product.js";
import { share, shuffled } from "./support/sampling.js";

const labels = JSON.parse(readFileSync(new URL("fixes-labels.json", import.meta.url), "utf8"));

function figures(repository, rows) {
  const count = (labelled, recognised) =>
    rows.filter((row) => row.labelled === labelled && row.recognised === recognised).length;
  const [found, mistaken, missed] = [count(true, true), count(false, true), count(true, false)];
  const [precision, recall] = [share(found, found + mistaken), share(found, found + missed)];
  return { repository, changes: rows.length, found, mistaken, missed, precision, recall };
}

const [folder, sample = "unseen"] = process.argv.slice(2);
if (!folder) throw new Error("Name the folder that holds the clones: node bench/fixes.js FOLDER");
const repositories = Object.entries(labels.repositories).filter(([, { samples }]) => sample in samples);
if (repositories.length === 0) throw new Error(`There is no sample "${sample}". Name tuning or unseen.`);
const { Repository, ChangeLog } = await importProduct("git/repository.ts", "history/log/change-log.ts");

const table = [];
const everyRow = [];
for (const [name, { tip, samples }] of repositories) {
  const { from, to, fixes } = samples[sample];
  const log = await ChangeLog.read(await Repository.open(join(folder, basename(name))), tip, labels.days);
  const changes = log.changes.filter(({ landing }) => !landing.joinsBranches);
  const rows = shuffled(changes, ({ landing }) => landing.commit.id)
    .slice(from, to)
    .map(({ landing, fix }) => {
      const commit = landing.commit.id.slice(0, 10);
      return { commit, title: landing.message.title, labelled: fixes.includes(commit), recognised: fix !== undefined };
    });
  const stray = fixes.split(" ").find((id) => !rows.some(({ commit }) => commit === id));
  if (stray) throw new Error(`${stray} is no longer in the sample of ${name}, so its labels do not fit.`);
  for (const { commit, title, labelled, recognised } of rows) {
    if (labelled !== recognised) console.log(name, commit, labelled ? "missed:" : "mistaken:", title);
  }
  table.push(figures(name, rows));
  everyRow.push(...rows);
}
console.table([...table, figures("all", everyRow)]);
