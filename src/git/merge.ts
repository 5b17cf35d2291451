import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Repository } from "./repository.js";

/** The blob ids of one file. */
export interface Versions {
  ancestor: string;
  ours: string;
  theirs: string;
  result: string;
}

/**
 * Whether git merges `ours` and `theirs` into exactly `result`, without a conflict.
 * It never does for a binary file, or one too large to read.
 */
export async function mergesInto(repository: Repository, versions: Versions, scratch: string): Promise<boolean> {
  const blobs = await repository.readBlobs(Object.values(versions));
  const folder = await mkdtemp(join(scratch, "merge-"));
  try {
    const sides = ["ours", "ancestor", "theirs"] as const;
    for (const side of sides) {
      const contents = blobs.get(versions[side]);
      if (!Buffer.isBuffer(contents)) return false;
      await writeFile(join(folder, side), contents);
    }
    const merge = await repository.git.attempt(["merge-file", "-p", ...sides.map((side) => join(folder, side))]);
    const result = blobs.get(versions.result);
    return merge.exitCode === 0 && Buffer.isBuffer(result) && result.equals(merge.stdout);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
