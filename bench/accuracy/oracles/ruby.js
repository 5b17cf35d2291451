// Traces the project's own tests, so unlike the other oracles it runs the clone's code. It needs Ruby 3.1 or later
// and the project's gems. $RUBY_TESTS is a pattern for the test files, which Minitest or Test::Unit must run on exit.
//
// A call is expected only when its name stands on its line, which leaves out operators, `send` with a computed
// name and what Ruby calls unasked. A call that no test made is unresolved.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { trackedFiles } from "../tracked-files.js";

const TRACER = fileURLToPath(new URL("ruby_calls.rb", import.meta.url));
const LOAD_TESTS = "Dir[ENV.fetch('RUBY_TESTS')].sort.each { |path| require File.expand_path(path) }";

function trace(clone) {
  const folder = mkdtempSync(join(tmpdir(), "faultline-trace-"));
  const output = join(folder, "calls.json");
  const env = { RUBY_TESTS: "test/**/{*_test,test_*}.rb", ...process.env, TRACE_ROOT: clone, TRACE_OUTPUT: output };
  try {
    // A failing test has made its calls all the same.
    const { error } = spawnSync("ruby", ["-Ilib", "-Itest", "-r", TRACER, "-e", LOAD_TESTS], { cwd: clone, env, stdio: ["ignore", 2, 2] });
    if (error) throw error;
    return JSON.parse(readFileSync(output, "utf8"));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The names of the methods that a line may call. */
function namesOn(line) {
  const words = line.match(/[a-z_]\w*[?!]?/gi) ?? [];
  const setters = line.match(/(?<=\.)\w+(?=\s*(?:\|\||[-+])?=[^=~>])/g) ?? [];
  return new Set([...words, ...setters.map((name) => `${name}=`)]);
}

export function analyse(clone) {
  const { version, sites: traced } = trace(clone);
  const files = trackedFiles(clone, ".rb");
  const byPlace = new Map(traced.map((site) => [`${site.file}:${site.line}:${site.name}`, site]));
  const sites = files.flatMap((file) => {
    const lines = readFileSync(join(clone, file), "utf8").split("\n");
    return lines.flatMap((text, index) =>
      [...namesOn(text)].map((name) => {
        const site = byPlace.get(`${file}:${index + 1}:${name}`);
        const named = (paths) => paths?.map((path) => ({ file: path, name }));
        return { file, line: index + 1, name, targets: named(site?.targets), tolerated: named(site?.overridden) };
      }),
    );
  });
  // An edge from a line that lacks the name, as that of `super` does, is judged by what ran there.
  const unnamed = traced.map(({ file, line, name, targets, overridden }) => {
    const tolerated = [...targets, ...overridden].map((path) => ({ file: path, name }));
    return { file, line, name, targets: [], tolerated };
  });
  return { toolchain: `a trace on Ruby ${version}`, files, sites: [...sites, ...unnamed] };
}

export function isConstructor({ name }) {
  return name === "initialize";
}

export const seesDispatch = true;
