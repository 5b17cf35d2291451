// Deletes one guard at a time from real handlers, in memory, and says whether the change is held.
// deletions.json gives `FILE:LINES`, and after it the text to cut when the rest of the line stays.
//
//   node bench/guards/recall.js FOLDER [NAME...]     FOLDER holds the clones, named OWNER+NAME
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { findingsOf, product } from "./findings.js";

const [folder, ...wanted] = process.argv.slice(2);
if (!folder) throw new Error("Name the folder of the clones: node bench/guards/recall.js FOLDER");

function without(text, first, last, part) {
  const lines = text.split("\n");
  if (part && !lines[first - 1].includes(part)) throw new Error(`Line ${first} does not hold ${part}`);
  lines.splice(first - 1, last - first + 1, ...(part ? [lines[first - 1].replace(part, "")] : []));
  return Buffer.from(lines.join("\n"));
}

async function withDeletion(change, deletion) {
  const [, path, first, last = first, part] = /^(.+?):(\d+)(?:-(\d+))?(?: (.+))?$/.exec(deletion);
  const { head } = change;
  const bytes = without((await head.read([path])).get(path).toString(), Number(first), Number(last), part);
  const files = new Map(head.files).set(path, createHash("sha1").update(bytes).digest("hex"));
  const read = async (paths) =>
    new Map([...(await head.read(paths)), ...(paths.includes(path) ? [[path, bytes]] : [])]);
  return { ...change, head: { ...head, commit: null, files, read }, files: [{ path, status: "modified" }] };
}

const all = Object.entries(JSON.parse(readFileSync(new URL("deletions.json", import.meta.url), "utf8")));
const results = [];
for (const [source, deletions] of all) {
  if (wanted.length > 0 && !wanted.some((word) => source.includes(word))) continue;
  const [name, commit] = source.split("@");
  const repository = await product.Repository.open(join(folder, name.replace("/", "+")));
  const unchanged = await product.openChange(repository, { base: commit, head: commit });
  const sources = new product.SourceCache();
  for (const deletion of deletions) {
    const findings = await findingsOf(await withDeletion(unchanged, deletion), sources);
    results.push(findings.some((finding) => finding.startsWith("high")));
    console.log([`${results.at(-1) ? "held  " : "MISSED"} ${name} ${deletion}`, ...findings].join("\n  "));
  }
}
console.log(`${results.filter(Boolean).length} of ${results.length} held`);
