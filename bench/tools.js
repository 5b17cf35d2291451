// Times `analyze_impact` on a running server: the first answer, a repeated one, and one after an edit.
//
//   node bench/tools.js CLONE [--cli PATH]
//
// The symbols are the most called function and others spread evenly down that ranking.
import { appendFileSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { DIST_CLI, median, scratchClone, startServer } from "./support/process.js";

const SYMBOLS = 10;
const REPEATS = 5;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { cli: { type: "string", default: DIST_CLI } },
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
const peak = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, "utf8"))?.[1];
server.stop();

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
if (peak) console.log(`peak memory: ${Math.round(peak / 1024)} MB`);
