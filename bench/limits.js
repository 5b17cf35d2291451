// Runs the worst pull requests at full size and at a tenth of it, under caps on time and memory.
//
//   node bench/limits.js [--only TEXT] [--cli PATH]
//
// Needs GNU time and timeout.
import { parseArgs } from "node:util";
import { EXTREMES, importStream } from "./support/extremes.js";
import { DIST_CLI, git, measure, scratchFolder } from "./support/process.js";

const CAP_SECONDS = 120;
const CAP_HEAP_MEGABYTES = 1536;

const { values } = parseArgs({
  options: { only: { type: "string", default: "" }, cli: { type: "string", default: DIST_CLI } },
});

function run(extreme, size) {
  const dir = scratchFolder();
  const sample = extreme.build(size);
  git(dir, ["init", "--quiet", "--bare"]);
  git(dir, ["fast-import", "--quiet"], importStream(sample));
  const node = [process.execPath, `--max-old-space-size=${CAP_HEAP_MEGABYTES}`];
  const report = [values.cli, "report", "--base", "main", "--head", "topic", "--format", "json"];
  const { status, stdout, seconds, megabytes } = measure("timeout", [String(CAP_SECONDS), ...node, ...report], {
    cwd: dir,
  });
  const right = status === 0 && sample.holds(JSON.parse(stdout));
  if (!right) process.exitCode = 1;
  return {
    seconds,
    text: `${size}: ${seconds.toFixed(2)} s, ${megabytes.toFixed(0)} MB${right ? "" : ` (FAILED, exit ${status})`}`,
  };
}

for (const [name, extreme] of Object.entries(EXTREMES).filter(([name]) => name.includes(values.only))) {
  const [tenth, full] = [run(extreme, extreme.size / 10), run(extreme, extreme.size)];
  console.log(`${name}  ${tenth.text}  ${full.text}  ${(full.seconds / tenth.seconds).toFixed(1)}×`);
}
