// Runs the checks on the last changes of each clone, and says how many changes each check speaks of and holds.
// Every finding above `low` is written to --findings as a line of JSON, to be read against its diff.
//
//   node bench/checks.js CLONE... [--last N] [--findings FILE] [--no-merges] [--only FILE]
//
// A change is a first-parent commit. With --no-merges it is any commit that is no merge, which suits a project whose
// merges are whole releases. --only takes an earlier run's findings, and runs only the changes that had some.
// Past fixes earn points but make no finding, so they are not traced.
import { appendFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { parseArgs } from "node:util";
import { latestChanges, readFindings } from "./checks/changes.js";
import { importProduct } from "./support/product.js";

const COMMITS_PER_SWEEP = 30;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    last: { type: "string", default: "300" },
    findings: { type: "string" },
    "no-merges": { type: "boolean" },
    only: { type: "string" },
  },
});
if (positionals.length === 0) throw new Error("Name at least one clone: node bench/checks.js CLONE");
const { Repository, SourceCache, analyze, historyOf, isAtLeast, openChange } = await importProduct(
  "git/repository.ts",
  "source/source-cache.ts",
  "model/level.ts",
  "history/history.ts",
  "analysis/analyze.ts",
  "analysis/change.ts",
);

async function findingsIn(dir, commits) {
  const repository = await Repository.open(dir);
  const [sources, records] = [new SourceCache(), new Map()];
  const findings = [];
  for (const [position, commit] of commits.entries()) {
    const change = await openChange(repository, { base: `${commit}^`, head: commit });
    const history = historyOf(repository, sources, change.mergeBase.commit, 0);
    const report = await analyze(change, { sources, records, history, scoresOnly: true });
    const found = report.findings
      .filter(({ level }) => level !== "low")
      .map((finding) => ({ repository: basename(dir), commit, ...finding }));
    if (values.findings)
      appendFileSync(values.findings, found.map((finding) => `${JSON.stringify(finding)}\n`).join(""));
    findings.push(...found);
    if (position % COMMITS_PER_SWEEP === 0) sources.sweep(new Set(change.head.files.values()));
  }
  return findings;
}

const changesOf = (findings) => new Set(findings.map(({ commit }) => commit)).size;
const heldOf = (findings) => changesOf(findings.filter(({ level }) => isAtLeast(level, "high")));

const earlier = values.only && new Set(readFindings(values.only).map(({ commit }) => commit));
if (values.findings) writeFileSync(values.findings, "");
for (const dir of positionals) {
  const commits = latestChanges(dir, values.last, values["no-merges"]);
  const findings = await findingsIn(dir, earlier ? commits.filter((commit) => earlier.has(commit)) : commits);
  console.log(
    `${basename(dir)} at ${commits[0].slice(0, 9)}: findings hold ${heldOf(findings)} of ${commits.length} changes`,
  );
  for (const check of new Set(findings.map((finding) => finding.check).sort())) {
    const own = findings.filter((finding) => finding.check === check);
    console.log(`  ${check}: speaks of ${changesOf(own)}, holds ${heldOf(own)}`);
  }
}
