// Makes seeded edits in a clone, and compares "would break" with the errors that a toolchain reports.
// An edit breaks when the toolchain has an error that the clone did not have. Go's complaint about an import
// or a variable that is no longer used does not count: no reference fails there.
//
//   node bench/breaks/seeded.js CLONE --language typescript|go|java [--folder SOURCE] [--edits 15] [--answers FILE]
//
// Source outside --folder is deleted from a scratch copy, since tests mostly need dependencies to compile.
// --answers keeps the toolchain's errors for the next run.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { trackedFiles } from "../accuracy/tracked-files.js";
import { git, scratchClone } from "../support/process.js";
import { seededEdits } from "./edits.js";
import { breaksOf, product } from "./findings.js";
import { TOOLCHAINS } from "./toolchains.js";

const UNUSED = /(?:imported|declared)(?: as \w+)? and not used/;

const text = (fallback) => ({ type: "string", ...(fallback !== undefined && { default: fallback }) });
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { language: text(), folder: text(""), edits: text("15"), answers: text() },
});
const toolchain = TOOLCHAINS[values.language];
if (!positionals[0] || !toolchain)
  throw new Error("Usage: node bench/breaks/seeded.js CLONE --language typescript|go|java");

const folder = scratchClone(positionals[0]);
const isKept = (path) => path.startsWith(values.folder) && !path.endsWith("module-info.java");
const others = trackedFiles(folder, toolchain.extension).filter((path) => !isKept(path));
if (others.length > 0) git(folder, ["rm", "--quiet", "--pathspec-from-file=-"], others.join("\n"));
git(folder, ["commit", "--quiet", "--allow-empty", "--message", "Keep the source"]);
const paths = trackedFiles(folder, toolchain.extension);

const sources = new product.SourceCache();
const unchanged = await product.openChange(await product.Repository.open(folder), { base: "HEAD", head: "HEAD" });
const { kinds } = await product.classifyFiles(unchanged, sources);
const files = await product.loadFiles(
  sources,
  unchanged.head,
  paths.filter((path) => kinds.of(path) === "source"),
);

function changeWith({ path, text: edited }, id) {
  const { head } = unchanged;
  const read = async (wanted) => new Map([...(await head.read(wanted)), [path, Buffer.from(edited)]]);
  const snapshot = { ...head, files: new Map([...head.files, [path, id]]), read };
  return { ...unchanged, head: snapshot, files: [{ path, status: "modified" }] };
}

const compiler = toolchain.open(folder, paths);
const known = new Set(await compiler.errors());
async function errorsWith({ path, text: edited }) {
  writeFileSync(join(folder, path), edited);
  const errors = await compiler.errors();
  git(folder, ["checkout", "--quiet", "--", path]);
  return errors.filter((error) => !known.has(error) && !UNUSED.test(error));
}

const answers = values.answers && existsSync(values.answers) ? JSON.parse(readFileSync(values.answers, "utf8")) : {};
const tally = {};
for (const edit of seededEdits(files, values.language, Number(values.edits))) {
  const id = `${edit.kind} ${edit.name} ${edit.path}:${edit.line}`;
  answers[id] ??= await errorsWith(edit);
  const [finding] = (await breaksOf(changeWith(edit, id), sources)).filter(({ level }) => level === "high");
  const [error] = answers[id];
  const outcome = finding ? (error ? "found" : "false") : error ? "missed" : "harmless";
  tally[edit.kind] ??= { found: 0, false: 0, missed: 0, harmless: 0 };
  tally[edit.kind][outcome]++;
  if (outcome === "missed") console.log(`missed: ${id}\n  ${error}`);
  if (outcome === "false") console.log(`false: ${id}\n  ${finding.file}:${finding.line} ${finding.message}`);
}
compiler.close?.();
if (values.answers) writeFileSync(values.answers, JSON.stringify(answers));
console.log(JSON.stringify({ errorsBefore: known.size, ...tally }));
