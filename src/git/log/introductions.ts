import { posix } from "node:path";
import type { Git } from "../process/git.js";
import { type FileEdit, readFileEdits } from "./commits.js";

/**
 * For each of `paths`, all that the change which added it to the current branch did. A merge stands for its whole branch.
 * A path that came with the first commit, or with a shallow clone's oldest, is left out.
 */
export async function readIntroductions(git: Git, paths: readonly string[]): Promise<Map<string, FileEdit[]>> {
  const wanted = new Set(paths);
  const folders = new Set(paths.map((path) => posix.dirname(path)));
  if (folders.size === 0) return new Map();
  const listing = await git.run([
    "rev-list",
    "--first-parent",
    "--format=%P",
    "--ignore-missing",
    "HEAD",
    "--",
    ...folders,
  ]);
  const pairs = [...listing.matchAll(/^commit (\w+)\n(?!commit )(\w+)/gm)].map(([, commit = "", parent = ""]) => ({
    commit,
    parent,
  }));
  const introductions = new Map<string, FileEdit[]>();
  for (const edits of await readFileEdits(git, pairs)) {
    for (const { path, before } of edits) if (before === undefined && wanted.has(path)) introductions.set(path, edits);
  }
  return introductions;
}
