// Times a cold `faultline report` on each clone's last commits that change source.
//
//   node bench/speed.js CLONE[@COMMIT,…]… [--last N] [--exhaustive] [--peer COMMAND] [--copies N] [--cli PATH]
//
//   @COMMIT   Times these commits in place of the last ones.
//   --peer    A shell command that indexes the checked-out commit from cold and analyses it against
//             $BASE. It runs in a scratch clone, which is cleaned before each run.
//   --copies  Also times each change in a repository of N copies of the clone, no two sharing a blob.
//
// Prints each run as it ends, then tables of medians. Needs GNU time.
import { basename, resolve } from "node:path";
import { parseArgs } from "node:util";
import { addCopies } from "./support/copies.js";
import { DIST_CLI, git, measure, median, scratchClone } from "./support/process.js";

const SOURCE = /\.(?:[cm]?[jt]s|[jt]sx|vue|svelte|pyi?|go|java|kts?|rs|[ch]|cs|rb|rake|ru|php)$/;
const TEST = /(?:^|\/)(?:tests?|spec|__tests__|e2e)\/|[._](?:test|spec)\.\w+$/;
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

function sourceChangingCommits(dir) {
  const log = git(dir, [
    "log",
    "--first-parent",
    "--min-parents=1",
    "-m",
    "--raw",
    "--no-renames",
    "--format=%x00%H",
    "-500",
  ]);
  const changesSource = (line) => SOURCE.test(line) && !TEST.test(line.split("\t").at(-1));
  const commits = log.split("\0").map((entry) => entry.split("\n"));
  const changing = commits.filter(([, ...lines]) => lines.some(changesSource));
  return changing.slice(0, Number(options.last)).map(([commit]) => commit);
}

function succeeded(run) {
  if (run.status !== 0) throw new Error(`A timed command failed:\n${run.stderr}`);
  return run;
}

function report(dir, base, head, ...flags) {
  const command = ["report", "--base", base, "--head", head, "--format", "json", ...flags];
  const args = ["--import", PHASES, resolve(options.cli), ...command];
  const run = succeeded(measure(process.execPath, args, { cwd: dir, stdio: ["ignore", "pipe", "pipe", "pipe"] }));
  return { ...run, phases: JSON.parse(run.output[3]), score: JSON.parse(run.stdout).score };
}

function peer(dir, commit) {
  git(dir, ["checkout", "--quiet", "--force", commit]);
  git(dir, ["clean", "--quiet", "-fdx"]);
  return succeeded(measure("sh", ["-c", options.peer], { cwd: dir, env: { ...process.env, BASE: `${commit}^` } }));
}

function enlarged(dir, commit, withCopies) {
  process.env.GIT_COMMITTER_DATE = git(dir, ["log", "-1", "--format=%cI", commit]);
  const base = git(dir, ["commit-tree", "-m", "Add copies", "-p", `${commit}^`, withCopies(`${commit}^`)]);
  return report(dir, base, git(dir, ["commit-tree", "-m", "The change", "-p", base, withCopies(commit)]));
}

/** One row for each commit, with a run of each kind. */
function timeClone(argument) {
  const [, clone, named] = /^(.+?)(?:@([0-9a-f,]+))?$/.exec(argument);
  const name = basename(resolve(clone));
  const dir = scratchClone(resolve(clone));
  const commits = named?.split(",") ?? sourceChangingCommits(dir);
  if (commits.length === 0) throw new Error(`No recent commit of ${clone} changes source.`);
  const withCopies = options.copies && addCopies(dir, commits[0], Number(options.copies) - 1);
  const rows = commits.map((commit) => {
    const runs = {
      Faultline: report(dir, `${commit}^`, commit),
      ...(options.exhaustive && { Exhaustive: report(dir, `${commit}^`, commit, "--exhaustive") }),
      ...(options.peer && { Peer: peer(dir, commit) }),
      ...(withCopies && { Copies: enlarged(dir, commit, withCopies) }),
    };
    const cells = Object.entries(runs).map(
      ([kind, { seconds, cpuSeconds, megabytes }]) =>
        `${kind} ${seconds.toFixed(2)} s (${cpuSeconds.toFixed(2)} CPU) ${megabytes.toFixed(0)} MB`,
    );
    console.log(`${name} ${commit.slice(0, 10)}  score ${runs.Faultline.score}  ${cells.join("  ")}`);
    return runs;
  });
  return { name, rows };
}

function spread(values, digits, unit = "") {
  const [middle, least, most] = [median(values), Math.min(...values), Math.max(...values)].map((it) =>
    it.toFixed(digits),
  );
  return values.length > 1 ? `${middle}${unit} (${least}–${most})` : `${middle}${unit}`;
}

function printTable(heading, lines) {
  const table = [heading, heading.map(() => "---"), ...lines];
  console.log(`\n${table.map((cells) => `| ${cells.join(" | ")} |`).join("\n")}`);
}

const timesAsFast = (rows) => rows.map(({ Peer, Faultline }) => Peer.seconds / Faultline.seconds);

const geometricMean = (values) => Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

const clones = (positionals.length > 0 ? positionals : ["."]).map(timeClone);
const kinds = Object.keys(clones[0].rows[0]);

printTable(
  ["Median (range)", ...kinds.flatMap((kind) => [kind, "Memory"]), ...(options.peer ? ["Times as fast"] : [])],
  clones.map(({ name, rows }) => [
    name,
    ...kinds.flatMap((kind) => [
      spread(
        rows.map((row) => row[kind].seconds),
        1,
        " s",
      ),
      `${median(rows.map((row) => row[kind].megabytes)).toFixed(0)} MB`,
    ]),
    ...(options.peer ? [spread(timesAsFast(rows), 1)] : []),
  ]),
);
if (options.peer) {
  const mean = geometricMean(clones.map(({ rows }) => median(timesAsFast(rows))));
  console.log(`\nGeometric mean of the median times as fast as the peer: ${mean.toFixed(1)}`);
}

const phases = [...new Set(clones.flatMap(({ rows }) => rows.flatMap((row) => Object.keys(row.Faultline.phases))))];
printTable(
  ["Median ms by phase", ...phases],
  clones.map(({ name, rows }) => [
    name,
    ...phases.map((phase) => median(rows.map((row) => row.Faultline.phases[phase] ?? 0)).toFixed(0)),
  ]),
);
