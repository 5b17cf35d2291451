// Checks that the direct callers found on demand are those of the whole graph, for every symbol of a
// clone outside its tests, or for an even sample of them.
//
//   node bench/on-demand.js CLONE [--sample N] [--cli PATH]
import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import initSqlJs from "sql.js";
import { DIST_CLI, startServer } from "./support/process.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { sample: { type: "string", default: "Infinity" }, cli: { type: "string", default: DIST_CLI } },
});
const dir = resolve(positionals[0] ?? ".");

const file = execFileSync(process.execPath, [values.cli, "graph", "--format", "sqlite", "--repo", dir], {
  maxBuffer: 2 ** 31,
  stdio: "pipe",
});
const graph = new (await initSqlJs()).Database(file);
const column = (sql, parameters) => graph.exec(sql, parameters)[0]?.values.flat() ?? [];
const all = column("SELECT id FROM symbols WHERE NOT is_test ORDER BY id");
const count = Math.min(all.length, Number(values.sample));
const symbols = Array.from({ length: count }, (_, position) => all[Math.floor((position * all.length) / count)]);

const server = await startServer(values.cli, dir);
let [callers, differing] = [0, 0];
for (const id of symbols) {
  const sql =
    "SELECT DISTINCT id FROM edges JOIN symbols ON id = from_id WHERE to_id = ? AND id <> to_id AND NOT is_test";
  const whole = new Set(column(sql, [id]));
  const onDemand = new Set();
  for (let offset = 0; offset !== null; ) {
    const page = await server.call("trace_path", {
      function_name: id,
      direction: "inbound",
      depth: 1,
      limit: 5000,
      offset,
    });
    for (const { qualified_name: caller, hop } of page.results) if (hop === 1) onDemand.add(caller);
    offset = page.next_offset;
  }
  const missed = [...whole].filter((caller) => !onDemand.has(caller));
  const extra = [...onDemand].filter((caller) => !whole.has(caller));
  callers += whole.size;
  if (missed.length + extra.length === 0) continue;
  differing++;
  console.log(id, { missed, extra });
}
server.stop();
console.log(`${symbols.length} symbols, ${callers} callers, ${differing} symbols that differ`);
process.exitCode = differing > 0 ? 1 : 0;
