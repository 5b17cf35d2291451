// Runs the clone's own tests under a trace. Needs PHP with Xdebug, and PHPUnit 9 on PHP's include path or in
// the clone's `vendor`. $PHP_TESTS names the folder of tests, and $PHP_AUTOLOADERS those of the dependencies on
// the include path, separated by colons.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { trackedFiles } from "../tracked-files.js";

const SCRIPT = fileURLToPath(new URL("php_calls.php", import.meta.url));

const SETTINGS = ["xdebug.mode=trace", "xdebug.use_compression=0", "xdebug.collect_params=0", "memory_limit=2G"];

export const isTrace = true;

export function isConstructor({ name }) {
  return name === "__construct";
}

/** For each line and name, the functions that ran, as `Class::name`. A trace can be gigabytes, so it is piped. */
async function traceTests(clone, folder) {
  const pipe = join(folder, "trace");
  execFileSync("mkfifo", [pipe]);
  const distinct = spawn("awk", ["-F\t", '$3 == "0" && !seen[$6 FS $9 FS $10]++ { print $6 FS $9 FS $10 }', pipe]);
  const options = { cwd: clone, stdio: ["ignore", 2, 2] };
  const php = spawn("php", [...SETTINGS.flatMap((setting) => ["-d", setting]), SCRIPT, folder], options);
  const closed = once(php, "close");
  const ran = new Map();
  for await (const line of createInterface({ input: distinct.stdout })) {
    const [written, file, number] = line.split("\t");
    const callee = written.replace("->", "::");
    const key = `${relative(clone, file)}:${number}:${/(?:::)?\w*$/.exec(callee)[0].toLowerCase()}`;
    ran.set(key, [...(ran.get(key) ?? []), callee.toLowerCase()]);
  }
  await closed;
  return ran;
}

/** A call that no test runs is unresolved. One that runs an override tolerates the methods that it overrides. */
export async function analyse(clone) {
  const files = trackedFiles(clone, ".php");
  const folder = mkdtempSync(join(tmpdir(), "faultline-php-"));
  try {
    writeFileSync(join(folder, "files.json"), JSON.stringify(files));
    const ran = await traceTests(clone, folder);
    const { toolchain, calls, functions } = JSON.parse(readFileSync(join(folder, "answer.json"), "utf8"));
    const placed = ({ file, name }) => ({ file: relative(clone, file), name });
    const sites = calls
      .filter((call) => !isConstructor(call))
      .map(({ file, line, startLine, endLine, name, isMethod }) => {
        const lines = Array.from({ length: endLine - startLine + 1 }, (_, step) => startLine + step);
        const keyAt = (at) => `${file}:${at}:${isMethod ? "::" : ""}${name.toLowerCase()}`;
        const callees = ran.get(keyAt(line)) ?? lines.map((at) => ran.get(keyAt(at))).find(Boolean);
        const known = callees?.flatMap((callee) => functions[callee] ?? []);
        const tolerated = known?.flatMap(({ overrides }) => overrides.map(placed));
        return { file, line, name, targets: known?.map(placed), tolerated };
      });
    return { toolchain, files, sites };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
