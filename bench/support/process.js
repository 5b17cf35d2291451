import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const DIST_CLI = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));

const IDENTITY = ["-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.com"];

export function git(dir, args, input) {
  return execFileSync("git", ["-C", dir, ...IDENTITY, ...args], { input, encoding: "utf8", maxBuffer: 2 ** 30 }).trim();
}

let scratchRoot;

/** A folder that is removed when the benchmark ends. */
export function scratchFolder() {
  if (!scratchRoot) {
    scratchRoot = mkdtempSync(join(tmpdir(), "faultline-bench-"));
    process.once("exit", () => rmSync(scratchRoot, { recursive: true, force: true }));
  }
  return mkdtempSync(join(scratchRoot, "scratch-"));
}

export function scratchClone(clone) {
  const folder = scratchFolder();
  git(folder, ["clone", "--quiet", "--shared", clone, "."]);
  return folder;
}

let usageFile;

/** Runs a whole process under GNU time. The memory is that of its largest process. */
export function measure(command, args, options = {}) {
  usageFile ??= join(scratchFolder(), "usage");
  const start = performance.now();
  const run = spawnSync("time", ["-f", "%U %S %M", "-o", usageFile, command, ...args], {
    encoding: "utf8",
    maxBuffer: 2 ** 30,
    ...options,
  });
  const seconds = (performance.now() - start) / 1000;
  if (run.error) throw new Error(`${command} could not be run under GNU time`, { cause: run.error });
  const [user, system, kilobytes] = readFileSync(usageFile, "utf8").trim().split("\n").at(-1).split(" ").map(Number);
  return { ...run, seconds, cpuSeconds: user + system, megabytes: kilobytes / 1024 };
}

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Starts `faultline mcp --http` on loopback. */
export async function startServer(cli, dir) {
  const server = spawn(process.execPath, [cli, "mcp", "--http", "0", "--repo", dir]);
  const [banner] = await once(server.stderr, "data");
  const [address] = /http:\S+\/rpc/.exec(String(banner)) ?? [];
  if (!address) throw new Error(String(banner));
  return {
    pid: server.pid,
    stop: () => server.kill(),
    async call(method, params) {
      const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method, params });
      const { result, error } = await (await fetch(address, { method: "POST", body })).json();
      if (error) throw new Error(error.message);
      return result;
    },
  };
}
