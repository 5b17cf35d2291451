// Lists every break that is found in a clone's latest commits, one JSON line for each commit that has any.
// A merge commit is judged as its pull request was: the first parent is the base, and the second the head.
//
//   node bench/breaks/history.js CLONE [--commits N] [--merges N] [--commit HASH]...
import { parseArgs } from "node:util";
import { git } from "../support/process.js";
import { breaksOf, product } from "./findings.js";

const count = { type: "string", default: "0" };
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { commits: count, merges: count, commit: { type: "string", multiple: true, default: [] } },
});
const [clone] = positionals;
if (!clone) throw new Error("Name a clone: node bench/breaks/history.js CLONE --commits 100");

const list = (...args) =>
  git(clone, ["rev-list", "--parents", ...args])
    .split("\n")
    .filter(Boolean);
const commits = [
  ...list("--no-merges", "--min-parents=1", `--max-count=${values.commits}`, "HEAD"),
  ...list("--merges", `--max-count=${values.merges}`, "HEAD"),
  ...values.commit.flatMap((hash) => list("--max-count=1", hash)),
];
const repository = await product.Repository.open(clone);
const sources = new product.SourceCache();
let diverged = 0;
for (const [commit, base, head = commit] of commits.map((line) => line.split(" "))) {
  const change = await product.openChange(repository, { base, head });
  if (change.base.commit !== change.mergeBase.commit) diverged++;
  const findings = (await breaksOf(change, sources)).map(
    ({ check, level, file, line, message }) => `${level} ${check} ${file}:${line} ${message}`,
  );
  if (findings.length > 0) console.log(JSON.stringify({ commit, isMerge: head !== commit, findings }));
  if (change.files.length > 0) sources.sweep(new Set(change.head.files.values()));
}
const seconds = Math.round((process.cpuUsage().user + process.cpuUsage().system) / 1e6);
console.log(
  JSON.stringify({ tip: git(clone, ["rev-parse", "--short", "HEAD"]), commits: commits.length, diverged, seconds }),
);
