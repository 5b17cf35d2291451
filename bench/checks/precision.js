// Says how many findings are true and worth a reviewer's minute, by check, from the labels in labels.json.
//
//   node bench/checks/precision.js FINDINGS... [--sample N]
//
// One label covers the findings of one rule at one level in one change, which share a line of the comment.
// Every high line counts, and the first N medium lines of each application in a fixed random order.
// Lines without a label are listed, to be read against their diffs.
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { shuffled } from "../support/sampling.js";
import { readFindings } from "./changes.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { sample: { type: "string", default: "20" } },
});
if (positionals.length === 0) throw new Error("Name what bench/checks.js wrote: node bench/checks/precision.js FILE");

// A label is "commit level check/rule verdict reason". The verdict is `true`, `false`, or `idle`: true and not worth a minute.
const applications = JSON.parse(readFileSync(new URL("labels.json", import.meta.url), "utf8"));
const labels = Object.values(applications).flatMap((application) =>
  application.labels.map((label) => label.split(" ")),
);
const verdicts = new Map(labels.map(([commit, level, rule, verdict]) => [`${commit} ${level} ${rule}`, verdict]));

const keyOf = ({ commit, level, check, rule }) => `${commit.slice(0, 9)} ${level} ${check}/${rule}`;

function linesIn(file) {
  const lines = [...new Map(readFindings(file).map((finding) => [keyOf(finding), finding])).values()];
  const medium = lines.filter(({ level }) => level === "medium");
  const sample = shuffled(medium, keyOf).slice(0, Number(values.sample));
  return [...lines.filter(({ level }) => level !== "medium"), ...sample];
}

function tally(lines) {
  const good = lines.filter((line) => verdicts.get(keyOf(line)) === "true");
  return lines.length > 0 ? `${good.length} of ${lines.length}` : "none";
}

function showRow(name, lines) {
  const medium = lines.filter(({ level }) => level === "medium");
  console.log(`${name}: high ${tally(lines.filter((line) => !medium.includes(line)))}, medium ${tally(medium)}`);
}

const lines = positionals.flatMap(linesIn);
for (const field of ["repository", "check"]) {
  for (const name of new Set(lines.map((line) => line[field]).sort())) {
    showRow(
      name,
      lines.filter((line) => line[field] === name),
    );
  }
}
showRow("All", lines);
for (const line of lines.filter((each) => !verdicts.has(keyOf(each)))) {
  console.log(`No label: ${line.repository} ${keyOf(line)}`);
  process.exitCode = 1;
}
