// Times `analyze_impact` on a running server: the first answer, a repeated one, and one after an edit.
// Then it watches the server's memory through a long day: each of the last commits in turn becomes the
// uncommitted work on its parent, and is asked about with every kind of tool.
//
//   node bench/tools.js CLONE [--commits N] [--cli PATH]
//
// The symbols are the most called function and others spread evenly down that ranking.
import { appendFileSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { DIST_CLI, git, median, scratchClone, startServer } from "./support/process.js";

const SYMBOLS = 10;
const REPEATS = 5;
const COMMITS_PER_READING = 10;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { commits: { type: "string", default: "100" }, cli: { type: "string", default: DIST_CLI } },
});
const dir = scratchClone(resolve(positionals[0] ?? "."));

const chooser = await startServer(values.cli, dir);
const { high_impact_functions: ranking } = await chooser.call("impact_stats", { limit: 5000 });
chooser.stop();

const server = await startServer(values.cli, dir);
async function milliseconds(id) {
  const start = performance.now();
  await server.call("analyze_impact", { function_name: id });
  return performance.now() - start;
}

const rows = [];
for (let position = 0; position < SYMBOLS; position++) {
  const { qualified_name: id, file } = ranking[Math.floor((position * ranking.length) / SYMBOLS)];
  const first = await milliseconds(id);
  const [repeated, edited] = [[], []];
  for (let turn = 0; turn < REPEATS; turn++) repeated.push(await milliseconds(id));
  for (let turn = 0; turn < REPEATS; turn++) {
    appendFileSync(join(dir, file), "\n");
    edited.push(await milliseconds(id));
  }
  rows.push({ id: id.split("/").at(-1), first, repeated: median(repeated), edited: median(edited) });
}

console.table(
  rows.map(({ id, ...times }) => ({
    id,
    ...Object.fromEntries(Object.entries(times).map(([key, ms]) => [key, Math.round(ms)])),
  })),
);
for (const key of ["first", "repeated", "edited"]) {
  const times = rows.map((row) => row[key]);
  console.log(`${key}: median ${median(times).toFixed(0)} ms, at most ${Math.max(...times).toFixed(0)} ms`);
}

function megabytes(field) {
  const status = readFileSync(`/proc/${server.pid}/status`, "utf8");
  return Math.round(new RegExp(`${field}:\\s*(\\d+)`).exec(status)[1] / 1024);
}

const commits = git(dir, ["rev-list", "--first-parent", "--reverse", `--max-count=${values.commits}`, "HEAD"]);
const branch = git(dir, ["branch", "--show-current"]);
for (const [position, commit] of commits.split("\n").filter(Boolean).entries()) {
  git(dir, ["reset", "--quiet", "--hard", commit]);
  git(dir, ["reset", "--quiet", `${commit}^`]);
  git(dir, ["update-ref", `refs/remotes/origin/${branch}`, "HEAD"]);
  await server.call("review_changes", {});
  const { high_impact_functions: called } = await server.call("impact_stats", { limit: 500 });
  const { qualified_name: id, file } = called[position % called.length];
  await server.call("analyze_impact", { function_name: id });
  await server.call("analyze_file_impact", { file_path: file });
  if ((position + 1) % COMMITS_PER_READING === 0)
    console.log(`after ${position + 1} commits: ${megabytes("VmRSS")} MB`);
}
console.log(`peak memory: ${megabytes("VmHWM")} MB`);
server.stop();
