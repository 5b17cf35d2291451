// Measures how often the links of recent commits bear on the change, against the model-labelled
// samples in links-labels.json. Sampled links that have no label are written to --unlabelled as JSON.
//
//   node bench/links.js FOLDER [SAMPLE] [--unlabelled FILE]
//
// SAMPLE is unseen or tuning. FOLDER holds a full clone of each repository under its own name
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { git } from "./support/process.js";
import { importProduct } from "./support/product.js";
import { share, shuffled } from "./support/sampling.js";

// From each repository. `lowered` links had the evidence for points, and were judged to be about something else.
const SAMPLE = { confirmed: 15, likely: 15, lowered: 10 };

const { values, positionals } = parseArgs({ allowPositionals: true, options: { unlabelled: { type: "string" } } });
if (!positionals[0]) throw new Error("Name the folder that holds the clones: node bench/links.js FOLDER");
const [folder, wanted = "unseen"] = positionals;
const labelled = JSON.parse(readFileSync(new URL("links-labels.json", import.meta.url), "utf8"));
const repositories = Object.entries(labelled).filter(([, { sample }]) => sample === wanted);
if (repositories.length === 0) throw new Error(`There is no sample "${wanted}". Name tuning or unseen.`);
const {
  Assessor,
  Repository,
  SourceCache,
  changedSymbols,
  classifyFiles,
  diffCode,
  isInForce,
  openChange,
  wholeFiles,
} = await importProduct(
  "git/repository.ts",
  "source/source-cache.ts",
  "decisions/records/record.ts",
  "diff/files/classify-files.ts",
  "diff/diff-code.ts",
  "analysis/assessor.ts",
  "analysis/change.ts",
  "analysis/changed-symbols.ts",
  "analysis/whole-files.ts",
);

function kindOf({ link, scored, status, reason }) {
  if (scored) return link;
  return isInForce(status) && reason.endsWith("about something else") ? "lowered" : undefined;
}

/** The changed symbols and their links, as a report has them. Callers and history play no part, and are not looked for. */
async function linkedSymbols(change, sources, records) {
  const files = await classifyFiles(change, sources);
  const diff = await diffCode(change, files, sources);
  const atBase = await Assessor.open(change.base, change.repository.root, change.policy.settings, records);
  const assessor = await atBase.forChange(files.inside, diff);
  const inCode = changedSymbols(diff);
  const linked = [...inCode, ...wholeFiles(files.inside, diff, inCode, assessor)]
    .filter(({ harmless }) => !harmless)
    .map(({ symbol, previous, subject, change }) => ({
      symbol: { ...symbol, change },
      decisions: subject ? assessor.decisions.linksOf(subject) : assessor.linksOfFile(symbol.file, previous?.file),
    }));
  assessor.close();
  return linked;
}

async function linksIn(dir, tip, commits) {
  const repository = await Repository.open(dir);
  const [sources, records] = [new SourceCache(), new Map()];
  const links = [];
  for (const commit of git(dir, ["rev-list", "--first-parent", "--min-parents=1", `-${commits}`, tip]).split("\n")) {
    const change = await openChange(repository, { base: `${commit}^`, head: commit });
    for (const { symbol, decisions } of await linkedSymbols(change, sources, records)) {
      for (const link of decisions.filter(kindOf)) {
        const key = createHash("sha256").update(`${commit} ${symbol.id} ${link.path}`).digest("hex").slice(0, 8);
        links.push({ key, kind: kindOf(link), commit, symbol, link });
      }
    }
  }
  return links;
}

/** A symbol that changes often would otherwise fill the sample with one pair. */
function distinctPairs(links) {
  const pairs = new Map();
  for (const link of shuffled(links, ({ key }) => key)) {
    const pair = `${link.symbol.id} ${link.link.path}`;
    if (!pairs.has(pair)) pairs.set(pair, link);
  }
  return shuffled([...pairs], ([pair]) => pair).map(([, link]) => link);
}

const rows = [];
const unlabelled = [];
for (const [repository, { tip, commits, labels }] of repositories) {
  const links = await linksIn(join(folder, basename(repository)), tip, commits);
  for (const [kind, size] of Object.entries(SAMPLE)) {
    const ofKind = links.filter((link) => link.kind === kind);
    const pairs = distinctPairs(ofKind);
    const sample = pairs.slice(0, size);
    // A label stays in use when a change of the rules gives its link another kind.
    const count = (label) => ofKind.filter(({ key }) => labels[label].includes(key)).length;
    const [lines, symbol, no] = [count("lines"), count("symbol"), count("no")];
    rows.push({ repository, kind, pairs: pairs.length, labelled: lines + symbol + no, lines, symbol });
    const isLabelled = ({ key }) => Object.values(labels).some((keys) => keys.includes(key));
    unlabelled.push(...sample.filter((link) => !isLabelled(link)).map((link) => ({ repository, ...link })));
  }
  if (values.unlabelled) writeFileSync(values.unlabelled, JSON.stringify(unlabelled, null, 2));
}

const totals = Object.keys(SAMPLE).map((kind) => {
  const sum = (column) => rows.reduce((total, row) => (row.kind === kind ? total + row[column] : total), 0);
  const [pairs, labelled, lines, symbol] = ["pairs", "labelled", "lines", "symbol"].map(sum);
  return { repository: "all", kind, pairs, labelled, lines, symbol };
});
console.table([...rows, ...totals].map((row) => ({ ...row, precision: share(row.lines, row.labelled) })));
if (unlabelled.length > 0) console.log(`${unlabelled.length} sampled links have no label and are not counted.`);
