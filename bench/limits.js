// Runs the worst pull requests at full size and at a tenth of it, under caps on time and memory.
// It fails when a report is wrong, or when ten times the input takes more than twelve times the CPU time.
//
//   node bench/limits.js [--only TEXT] [--scale FACTOR] [--cli PATH]
//
// Needs GNU time and prlimit.
import { parseArgs } from "node:util";
import { EXTREMES, importStream } from "./extremes/extremes.js";
import { DIST_CLI, git, measure, scratchFolder } from "./support/process.js";

const CAP_CPU_SECONDS = 120;
const CAP_HEAP_MEGABYTES = 1536;
const MOST_GROWTH = 12;

const { values } = parseArgs({
  options: {
    only: { type: "string", default: "" },
    scale: { type: "string", default: "1" },
    cli: { type: "string", default: DIST_CLI },
  },
});

function run(extreme, size) {
  const dir = scratchFolder();
  const sample = extreme.build(size);
  git(dir, ["init", "--quiet", "--bare"]);
  git(dir, ["fast-import", "--quiet"], importStream(sample));
  const node = [process.execPath, `--max-old-space-size=${CAP_HEAP_MEGABYTES}`];
  const report = [values.cli, "report", "--base", "main", "--head", "topic", "--format", "json"];
  const capped = [`--cpu=${CAP_CPU_SECONDS}`, ...node, ...report];
  const { status, stdout, cpuSeconds, megabytes } = measure("prlimit", capped, { cwd: dir });
  const right = status === 0 && sample.holds(JSON.parse(stdout));
  if (!right) process.exitCode = 1;
  const failure = right ? "" : ` (FAILED, exit ${status})`;
  return { cpuSeconds, text: `${size}: ${cpuSeconds.toFixed(1)} s, ${megabytes.toFixed(0)} MB${failure}` };
}

for (const [name, extreme] of Object.entries(EXTREMES).filter(([name]) => name.includes(values.only))) {
  const size = extreme.size * Number(values.scale);
  const [tenth, full] = [run(extreme, size / 10), run(extreme, size)];
  const growth = full.cpuSeconds / tenth.cpuSeconds;
  if (growth > MOST_GROWTH) process.exitCode = 1;
  console.log(
    `${name}  ${tenth.text}  ${full.text}  ${growth.toFixed(1)}×${growth > MOST_GROWTH ? " (TOO STEEP)" : ""}`,
  );
}
