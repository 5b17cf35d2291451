// Compares a call graph with what a language's own toolchain resolves.
//
//   node bench/accuracy/run.js CLONE --language NAME [--cli PATH] [--graph FILE] [--errors] [--possible] [--fresh]
//
//   --language  The name of a file in oracles/.
//   --cli       The bundle whose `graph` command is measured; dist/cli.js by default.
//   --graph     Another tool's graph instead, in the JSON form of `faultline graph`.
//   --errors    Lists the false and the missed triples, each with a site.
//   --possible  Counts the missed triples outside tests that a report, by the working tree, has as possible callers.
//   --fresh     Asks the oracle again. Its answer is kept in the temporary folder, by commit.
//
// The unit is a triple: calling file, defining file, and the name of a function or method. The two
// files differ, and both are among those that the oracle analysed. The same rules hold for every
// language and every tool:
//
// - A triple is expected when the toolchain binds a call to that definition. For a call on an
//   interface or a base class, that is the declared method. Tests count; a second row leaves them out.
// - A triple is claimed by a `call` edge to a function or a method. An edge to a variable claims only
//   a triple that is expected, since tools differ on whether `const f = () => {}` is a function.
// - Constructors are left out, since tools and languages name them differently.
// - `dispatch`, `reference` and `inherit` edges are left out, and so are possible callers. A tool that
//   files such an edge as a call is not faulted where the oracle tolerates it: a function that is
//   named without being called, or an implementation of the method that is called.
// - A trace names the implementation that ran, and its oracle exports `isTrace`. A `dispatch` edge then claims
//   a triple that is expected, and no other. A call that the trace did not see counts as unresolved.
// - Where the toolchain cannot resolve a call, nothing is expected, and an edge from that line to that
//   name is left out.
//
// An oracle exports `analyse(clone)`, which gives `{ toolchain, files, sites }`, and may export
// `isConstructor(symbol)` and `isCaller(path)`. Paths are relative to the clone. Each site is
//
//   { file, line, startLine?, name, targets?: [{ file, name }], tolerated?: [{ file, name }] }
//
// where `name` is as written on `line`, and `startLine` is where a call that spans lines begins.
// `targets` is absent when the call is unresolved, and empty when it leads to no function of the clone.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { compare, isTestFile } from "./compare.js";

const ORACLES = fileURLToPath(new URL("oracles", import.meta.url));

function git(clone, ...args) {
  return execFileSync("git", ["-C", clone, ...args], { encoding: "utf8" }).trim();
}

/** Changes with the commit and with any file of the oracle. A clone with local edits has no key. */
function cacheKey(clone, language) {
  if (git(clone, "status", "--porcelain") !== "") return undefined;
  const hash = createHash("sha256").update(git(clone, "rev-parse", "HEAD"));
  for (const file of readdirSync(ORACLES).sort()) {
    if (file.toLowerCase().startsWith(language)) hash.update(readFileSync(join(ORACLES, file)));
  }
  return `${language}-${hash.digest("hex").slice(0, 20)}.json`;
}

async function askOracle(oracle, clone, { language, fresh }) {
  const key = cacheKey(clone, language);
  const folder = join(tmpdir(), "faultline-oracles");
  if (key && !fresh && existsSync(join(folder, key))) return JSON.parse(readFileSync(join(folder, key), "utf8"));
  const answer = await oracle.analyse(clone);
  if (key) {
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, key), JSON.stringify(answer));
  }
  return answer;
}

function ownGraph(clone, cli) {
  const folder = mkdtempSync(join(tmpdir(), "faultline-graph-"));
  const output = join(folder, "graph.json");
  try {
    execFileSync(process.execPath, [cli, "graph", "--repo", clone, "--format", "json", "--output", output]);
    return readFileSync(output, "utf8");
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function describeScore(label, { correct, wrong, missed }) {
  const ratio = (errors) => {
    const total = correct.length + errors.length;
    return `${total === 0 ? "none" : (correct.length / total).toFixed(3)} (${correct.length}/${total})`;
  };
  return `${label.padEnd(14)} precision ${ratio(wrong)}  recall ${ratio(missed)}`;
}

function describeErrors(label, triples) {
  return triples.map(({ from, line, to, name }) => `${label} ${from}:${line} -> ${to} ${name}`).sort();
}

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    language: { type: "string" },
    cli: { type: "string", default: fileURLToPath(new URL("../../dist/cli.js", import.meta.url)) },
    graph: { type: "string" },
    errors: { type: "boolean" },
    possible: { type: "boolean" },
    fresh: { type: "boolean" },
  },
});
const languages = readdirSync(ORACLES).flatMap((file) => /^([^.]+)\.js$/.exec(file)?.[1] ?? []);
if (positionals.length !== 1 || !languages.includes(options.language)) {
  console.error(
    `Usage: run.js CLONE --language ${languages.join("|")} [--cli PATH] [--graph FILE] [--errors] [--possible] [--fresh]`,
  );
  process.exit(2);
}

const clone = resolve(positionals[0]);
const oracle = await import(pathToFileURL(join(ORACLES, `${options.language}.js`)));
const answer = await askOracle(oracle, clone, options);
const graph = JSON.parse(options.graph ? readFileSync(options.graph, "utf8") : ownGraph(clone, options.cli));
const isCaller = oracle.isCaller ?? (() => true);
const score = (counts) => compare(graph, answer, { ...oracle, include: (file) => isCaller(file) && counts(file) });
const whole = score(() => true);
const withoutTests = score((file) => !isTestFile(file));
const unresolved = answer.sites.filter((site) => !site.targets).length;

console.log(`${basename(clone)} at ${git(clone, "rev-parse", "--short", "HEAD")}, against ${answer.toolchain}`);
console.log(`${answer.files.length} files; ${unresolved} calls unresolved; ${whole.leftOut} claimed triples left out`);
console.log(describeScore("All files", whole));
console.log(describeScore("Without tests", withoutTests));
if (options.possible) {
  const { describePossible } = await import("./possible-callers.js");
  console.log(await describePossible(clone, withoutTests));
}
if (options.errors)
  console.log([...describeErrors("false", whole.wrong), ...describeErrors("missed", whole.missed)].join("\n"));
