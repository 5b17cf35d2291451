import { readFileSync } from "node:fs";
import { git } from "../support/process.js";

/** The commits that stand for a clone's latest changes, newest first. */
export function latestChanges(clone, count, noMerges = false) {
  const line = noMerges ? "--no-merges" : "--first-parent";
  return git(clone, ["rev-list", line, "--min-parents=1", `-${count}`, "HEAD"]).split("\n");
}

/** What `bench/checks.js --findings` wrote. */
export function readFindings(file) {
  const lines = readFileSync(file, "utf8").split("\n").filter(Boolean);
  return lines.map((line) => JSON.parse(line));
}
