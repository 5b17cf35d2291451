import { execFileSync } from "node:child_process";
import { git } from "./process.js";

/**
 * Writes altered copies of a commit's files into a repository, and returns a function that gives any
 * commit's tree with those copies beside its own files. A trailing run of blank lines, of another
 * length in each copy, keeps any two copies from sharing a blob.
 */
export function addCopies(dir, commit, copies) {
  const entries = git(dir, ["ls-tree", "-r", "-z", commit])
    .split("\0")
    .map((entry) => /^100\d+ blob (\w+)\t(.*)$/s.exec(entry))
    .filter(Boolean);
  const input = `${entries.map(([, blob]) => blob).join("\n")}\n`;
  const batch = execFileSync("git", ["-C", dir, "cat-file", "--batch"], { input, maxBuffer: 2 ** 31 });
  const stream = ["commit refs/heads/copies\ncommitter Benchmark <benchmark@example.com> 0 +0000\ndata 0\n"];
  let position = 0;
  for (const [, , path] of entries) {
    const start = batch.indexOf("\n", position) + 1;
    const size = Number(batch.toString("utf8", position, start).split(" ")[2]);
    for (let copy = 1; copy <= copies; copy++) {
      const header = `M 100644 inline ${JSON.stringify(`copy${copy}/${path}`)}\ndata ${size + copy}\n`;
      stream.push(header, batch.subarray(start, start + size), "\n".repeat(copy + 1));
    }
    position = start + size + 1;
  }
  // Without deltas, since a delta against the previous copy would make the copies unfairly cheap to read.
  git(dir, ["fast-import", "--quiet", "--depth=0"], Buffer.concat(stream.map((part) => Buffer.from(part))));
  const folders = git(dir, ["ls-tree", "copies"]);
  return (original) => git(dir, ["mktree"], `${git(dir, ["ls-tree", original])}\n${folders}\n`);
}
