// Compares the length of two builds' comments, outside their folds, on a sample of each clone's latest changes.
//
//   node bench/checks/comments.js CLONE... --against OLD_CLI [--cli CLI] [--last N] [--sample N]
import { execFileSync } from "node:child_process";
import { basename } from "node:path";
import { parseArgs } from "node:util";
import { DIST_CLI, median } from "../support/process.js";
import { shuffled } from "../support/sampling.js";
import { latestChanges } from "./changes.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    against: { type: "string" },
    cli: { type: "string", default: DIST_CLI },
    last: { type: "string", default: "300" },
    sample: { type: "string", default: "20" },
  },
});
if (positionals.length === 0 || !values.against) {
  throw new Error("Name a clone and another build: node bench/checks/comments.js CLONE --against OLD/dist/cli.js");
}

/** The characters of the Markdown, without the folds and the addresses of links. */
function visibleLength(cli, clone, commit) {
  const args = [cli, "report", "--repo", clone, "--base", `${commit}^`, "--head", commit, "--format", "markdown"];
  const markdown = execFileSync(process.execPath, args, { encoding: "utf8", stdio: ["ignore", "pipe", "ignore"] });
  const visible = markdown.replace(/<details>.*?<\/details>\s*/gs, "").replace(/\]\(http[^)]*\)/g, "]");
  return [...visible.trim()].length;
}

function show(name, lengths) {
  const [old, now] = [median(lengths.map(({ before }) => before)), median(lengths.map(({ after }) => after))];
  console.log(`${name}: median of ${lengths.length} comments ${now}, against ${old}`);
}

const all = positionals.flatMap((clone) => {
  const sample = shuffled(latestChanges(clone, values.last), (commit) => commit).slice(0, Number(values.sample));
  const lengths = sample.map((commit) => ({
    before: visibleLength(values.against, clone, commit),
    after: visibleLength(values.cli, clone, commit),
  }));
  show(basename(clone), lengths);
  return lengths;
});
show("All", all);
