// Times a cold `faultline report` on a clone's last commits that change source.
//
//   node bench/speed.js CLONE [--last N] [--exhaustive] [--peer COMMAND] [--copies N] [--cli PATH]
//
//   --peer    A shell command that indexes the checked-out commit from cold and analyses it against
//             $BASE. It runs in a scratch clone, which is cleaned before each run.
//   --copies  Also times each change in a repository of N copies of the clone, no two sharing a blob.
//
// Needs GNU time.
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { addCopies } from "./support/copies.js";
import { DIST_CLI, git, measure, median, scratchClone } from "./support/process.js";

const SOURCE = /\.(?:[cm]?[jt]sx?|py|go|java|rs|[ch]|cs)$/;
const TEST = /(?:^|\/)(?:tests?|__tests__|e2e)\/|[._](?:test|spec)\.\w+$/;
const PHASES = new URL("support/phases.js", import.meta.url).href;

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    last: { type: "string", default: "20" },
    exhaustive: { type: "boolean" },
    peer: { type: "string" },
    copies: { type: "string" },
    cli: { type: "string", default: DIST_CLI },
  },
});
const dir = scratchClone(resolve(positionals[0] ?? "."));

function sourceChangingCommits() {
  const log = git(dir, ["log", "--first-parent", "--min-parents=1", "-m", "--name-only", "--format=%x00%H", "-2000"]);
  const commits = log.split("\0").map((entry) => entry.split("\n"));
  const changing = commits.filter(([, ...paths]) => paths.some((path) => SOURCE.test(path) && !TEST.test(path)));
  return changing.slice(0, Number(options.last)).map(([commit]) => commit);
}

function succeeded(run) {
  if (run.status !== 0) throw new Error(`A timed command failed:\n${run.stderr}`);
  return run;
}

function report(base, head, ...flags) {
  const args = [
    "--import",
    PHASES,
    options.cli,
    "report",
    "--base",
    base,
    "--head",
    head,
    "--format",
    "json",
    ...flags,
  ];
  const run = succeeded(measure(process.execPath, args, { cwd: dir, stdio: ["ignore", "pipe", "pipe", "pipe"] }));
  return { ...run, phases: JSON.parse(run.output[3]), score: JSON.parse(run.stdout).score };
}

function peer(commit) {
  git(dir, ["checkout", "--quiet", "--force", commit]);
  git(dir, ["clean", "--quiet", "-fdx"]);
  return succeeded(measure("sh", ["-c", options.peer], { cwd: dir, env: { ...process.env, BASE: `${commit}^` } }));
}

const commits = sourceChangingCommits();
const withCopies = options.copies && addCopies(dir, commits[0], Number(options.copies) - 1);

function enlarged(commit) {
  const date = git(dir, ["log", "-1", "--format=%cI", commit]);
  process.env.GIT_COMMITTER_DATE = date;
  const base = git(dir, ["commit-tree", "-m", "Add copies", "-p", `${commit}^`, withCopies(`${commit}^`)]);
  return report(base, git(dir, ["commit-tree", "-m", "The change", "-p", base, withCopies(commit)]));
}

const rows = commits.map((commit) => {
  const runs = {
    faultline: report(`${commit}^`, commit),
    ...(options.exhaustive && { exhaustive: report(`${commit}^`, commit, "--exhaustive") }),
    ...(options.peer && { peer: peer(commit) }),
    ...(withCopies && { copies: enlarged(commit) }),
  };
  const cells = Object.entries(runs).map(
    ([name, run]) => `${name} ${run.seconds.toFixed(2)} s ${run.megabytes.toFixed(0)} MB`,
  );
  console.log(`${commit.slice(0, 8)}  score ${String(runs.faultline.score).padStart(3)}  ${cells.join("  ")}`);
  return runs;
});

const spread = (values, digits) =>
  `median ${median(values).toFixed(digits)}, ${Math.min(...values).toFixed(digits)} to ${Math.max(...values).toFixed(digits)}`;
for (const name of Object.keys(rows[0])) {
  console.log(`\n${name}`);
  console.log(
    `  seconds: ${spread(
      rows.map((row) => row[name].seconds),
      2,
    )}`,
  );
  console.log(
    `  megabytes: ${spread(
      rows.map((row) => row[name].megabytes),
      0,
    )}`,
  );
  if (name !== "faultline")
    console.log(
      `  times as long as faultline: ${spread(
        rows.map((row) => row[name].seconds / row.faultline.seconds),
        2,
      )}`,
    );
  for (const phase of new Set(rows.flatMap((row) => Object.keys(row[name].phases ?? {})))) {
    console.log(
      `  ms in "${phase}": ${spread(
        rows.map((row) => row[name].phases[phase] ?? 0),
        0,
      )}`,
    );
  }
}
