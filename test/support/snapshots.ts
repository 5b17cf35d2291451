import { changedFiles } from "../../src/git/changed-files.js";
import { Repository } from "../../src/git/repository.js";
import { type Files, TestRepository } from "./repository.js";

/** The snapshot of a real commit that holds these files. */
export async function snapshotOf(files: Files) {
  const { dir } = new TestRepository(files);
  const repository = await Repository.open(dir);
  return repository.snapshot(await repository.resolveCommit("main", "Head"));
}

/** A branch that applies `change` to `start`, while `landed` reaches the base branch after the fork. */
export async function sidesOf(start: Files, change: Files, landed: Files = {}) {
  const test = new TestRepository();
  const fork = test.commit("Start the project", start);
  const tip = test.commit("Land another change", landed);
  test.git("checkout", "--quiet", fork);
  const proposed = test.commit("Propose a change", change);
  const repository = await Repository.open(test.dir);
  const [base, mergeBase, head] = await Promise.all([tip, fork, proposed].map((commit) => repository.snapshot(commit)));
  return { base, mergeBase, head, files: await changedFiles(mergeBase, head) };
}

/** The same text as editors on other systems save it. */
export function savedForms(text: string) {
  return {
    "a byte-order mark": Buffer.from(`\ufeff${text}`),
    CRLF: Buffer.from(text.replaceAll("\n", "\r\n")),
    "UTF-16": Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le"),
    "big-endian UTF-16": Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
    "no-break spaces": Buffer.from(text.replaceAll(" ", "\u00a0")),
    "trailing spaces": Buffer.from(text.replaceAll("\n", "  \n")),
  };
}
