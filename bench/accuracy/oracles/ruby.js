// Traces the project's own tests, so unlike the other oracles it runs the clone's code. It needs Ruby 3.1 or later
// and the project's gems. $RUBY_TESTS has patterns for the test files, which Minitest or Test::Unit must run on exit.
// Tracing is slow, and with $RUBY_EVERY set to 10 only every tenth test of each Minitest class runs.
//
// A call is expected only when its name stands on its line, which leaves out operators, `send` with a computed
// name and what Ruby calls unasked. A call of an association or a scope is left out,
// since Rails writes those methods in its own files, and the trace cannot tell them from a library's.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { trackedFiles } from "../tracked-files.js";

const TRACER = fileURLToPath(new URL("ruby_calls.rb", import.meta.url));
const GENERATED = /(?<=^\s*(?:has_many|has_one|belongs_to|has_and_belongs_to_many|scope)[ (]+:)\w+/gm;
const LOAD_TESTS = `
  Dir[*ENV.fetch("RUBY_TESTS").split].each { |path| require File.expand_path(path) }
  step = ENV["RUBY_EVERY"]&.to_i
  sample = Module.new { define_method(:runnable_methods) { super().sort.each_slice(step).map(&:first) } }
  Minitest::Test.singleton_class.prepend(sample) if step`;

function trace(clone) {
  const folder = mkdtempSync(join(tmpdir(), "faultline-trace-"));
  const output = join(folder, "calls.json");
  const env = { RUBY_TESTS: "test/**/{*_test,test_*}.rb", ...process.env, TRACE_ROOT: clone, TRACE_OUTPUT: output };
  try {
    // A failing test has made its calls all the same.
    const { error } = spawnSync("ruby", ["-Ilib", "-Itest", "-r", TRACER, "-e", LOAD_TESTS], {
      cwd: clone,
      env,
      stdio: ["ignore", 2, 2],
    });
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
  const files = [...trackedFiles(clone, ".rb"), ...trackedFiles(clone, ".erb")];
  const lines = new Map(files.map((file) => [file, readFileSync(join(clone, file), "utf8").split("\n")]));
  const generated = new Set([...lines.values()].flat().flatMap((line) => line.match(GENERATED) ?? []));
  const sites = traced
    .filter(({ name, targets }) => targets.length > 0 || !generated.has(name))
    .map(({ file, line, name, targets, overridden }) => {
      const named = (paths) => paths.map((path) => ({ file: path, name }));
      const isWritten = namesOn(lines.get(file)?.[line - 1] ?? "").has(name);
      return {
        file,
        line,
        name,
        targets: named(isWritten ? targets : []),
        tolerated: named([...targets, ...overridden]),
      };
    });
  return { toolchain: `a trace on Ruby ${version}`, files, sites };
}

export function isConstructor({ name }) {
  return name === "initialize";
}

export const isTrace = true;
