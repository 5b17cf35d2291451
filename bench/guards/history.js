// Lists the findings about guards and sensitive code in a clone's latest commits.
//
//   node bench/guards/history.js CLONE [--commits N] [--commit HASH]...
import { parseArgs } from "node:util";
import { git } from "../support/process.js";
import { findingsOf, product } from "./findings.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { commits: { type: "string", default: "0" }, commit: { type: "string", multiple: true, default: [] } },
});
const [clone] = positionals;
if (!clone) throw new Error("Name a clone: node bench/guards/history.js CLONE --commits 150");

const latest = git(clone, ["rev-list", "--no-merges", "--min-parents=1", `--max-count=${values.commits}`, "HEAD"]);
const commits = [...values.commit, ...latest.split("\n").filter(Boolean)];
const repository = await product.Repository.open(clone);
const sources = new product.SourceCache();
for (const commit of commits) {
  const change = await product.openChange(repository, { base: `${commit}^`, head: commit });
  const findings = await findingsOf(change, sources);
  if (findings.length > 0) console.log([git(clone, ["log", "-1", "--format=%h %s", commit]), ...findings].join("\n  "));
  if (change.files.length > 0) sources.sweep(new Set(change.head.files.values()));
}
console.log(`${commits.length} commits up to ${git(clone, ["rev-parse", "--short", "HEAD"])}`);
