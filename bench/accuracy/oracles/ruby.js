// Traces the project's own tests, so unlike the other oracles it runs the clone's code. It needs Ruby 3.1 or later
// and the project's gems. $RUBY_TESTS has patterns for the test files, which Minitest or Test::Unit must run on exit.
// Tracing is slow, and with $RUBY_EVERY set to 10 only every tenth test of each Minitest class runs.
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
const LOAD_TESTS = `
  Dir[*ENV.fetch("RUBY_TESTS").split].sort.each { |path| require File.expand_path(path) }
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
  const byPlace = new Map(traced.map((site) => [`${site.file}:${site.line}:${site.name}`, site]));
  const texts = new Map(files.map((file) => [file, readFileSync(join(clone, file), "utf8")]));
  // Only a name that follows `def` or is a symbol somewhere can be a method of the clone.
  const defined = new Set([...texts.values()].flatMap((text) => text.match(/(?<=\bdef (?:\w+\.)?|:)\w+/g) ?? []));
  const sites = files.flatMap((file) => {
    const lines = texts.get(file).split("\n");
    return lines.flatMap((text, index) =>
      [...namesOn(text)].flatMap((name) => {
        const site = byPlace.get(`${file}:${index + 1}:${name}`);
        if (!site && !defined.has(name.replace(/\W$/, ""))) return [];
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
